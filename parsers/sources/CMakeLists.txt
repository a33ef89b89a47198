linkdoctor_library(sources SOURCES declarator.cpp matching.cpp outline.cpp tokens.cpp
                   USES common symbols)
