linkdoctor_test(diagnosis
  SOURCES data_test.cpp engine_test.cpp faulty_files_test.cpp fixtures.cpp
          library_table_test.cpp property_test.cpp repair_test.cpp report_test.cpp
          snippets_test.cpp
  USES diagnosis
  PRIVATE nlohmann_json::nlohmann_json)
