linkdoctor_test(common SOURCES common_test.cpp USES common)
