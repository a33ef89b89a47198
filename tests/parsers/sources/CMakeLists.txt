linkdoctor_test(sources SOURCES matching_test.cpp outline_test.cpp USES sources)
