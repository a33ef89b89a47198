linkdoctor_test(build_files SOURCES edges_test.cpp USES build_files)
