linkdoctor_library(symbols
  SOURCES declaration.cpp demangle.cpp difference.cpp expansion.cpp identifiers.cpp
          msvc_expansion.cpp symbol.cpp
  USES common
  PRIVATE linkdoctor_llvm_demangle)
