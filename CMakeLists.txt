cmake_minimum_required(VERSION 3.22)
project(linkdoctor VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Finds the cause of a failed link or CUDA build, and the fix")

option(LINKDOCTOR_WITH_LLVM "Read objects and libraries with LLVM" ON)
option(LINKDOCTOR_BUILD_TESTS "Build the unit tests" ON)
option(LINKDOCTOR_STATIC_DEPENDENCIES "Prefer static dependencies, which start faster" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Llvm.cmake)
include(cmake/Targets.cmake)

add_subdirectory(common)
add_subdirectory(parsers)
add_subdirectory(diagnosis)
add_subdirectory(wrapper)
include(cmake/Install.cmake)

if(LINKDOCTOR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
