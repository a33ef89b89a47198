linkdoctor_library(build_files SOURCES edges.cpp USES common)
