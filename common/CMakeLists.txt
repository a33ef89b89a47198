linkdoctor_library(common
  SOURCES data_file.cpp glob.cpp packed_data.cpp parallel.cpp paths.cpp pattern.cpp strings.cpp
          trace.cpp version.cpp
  PRIVATE linkdoctor_re2 Threads::Threads)
# Header-only, so that no shared library is loaded for it.
target_include_directories(linkdoctor_common SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

# A cross build could not run it, and parses its built-in files at start instead.
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(pack_data_file pack_data_file.cpp)
  target_link_libraries(pack_data_file PRIVATE linkdoctor_common)
endif()
