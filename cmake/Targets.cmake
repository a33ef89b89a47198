# How the project's libraries, embedded data and unit tests are declared.

add_library(linkdoctor_options INTERFACE)
target_include_directories(linkdoctor_options INTERFACE ${PROJECT_SOURCE_DIR})
if(MSVC)
  target_compile_options(linkdoctor_options INTERFACE /W3 /utf-8 /bigobj)
else()
  # Designated initializers leave members out on purpose.
  target_compile_options(linkdoctor_options INTERFACE -Wall -Wextra
                         -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises it falsely inside std::string.
    target_compile_options(linkdoctor_options INTERFACE -Wno-restrict)
  endif()
  # -O3 measures no faster here, and compiles slower.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

# linkdoctor_library(<name> SOURCES ... [USES <our libraries>] [PRIVATE <third-party targets>])
function(linkdoctor_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
  list(TRANSFORM arg_USES PREPEND linkdoctor_)
  add_library(linkdoctor_${name} STATIC ${arg_SOURCES})
  target_link_libraries(linkdoctor_${name} PUBLIC linkdoctor_options ${arg_USES}
                        PRIVATE ${arg_PRIVATE})
endfunction()

# linkdoctor_embed(<name> <function> <folder>) adds <function>(), which returns the folder's data
# files (see common/data_file.h), to a library.
function(linkdoctor_embed name function folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/${folder}/*.toml ${PROJECT_SOURCE_DIR}/${folder}/*.tsv)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE inputs)
  if(TARGET pack_data_file)
    set(packer $<TARGET_FILE:pack_data_file>)
  endif()
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${files}" -DOUTPUT=${output}
            -DPACKER=${packer} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DEPENDS ${inputs} ${packer} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    COMMENT "Embedding ${folder}"
    VERBATIM)
  target_sources(linkdoctor_${name} PRIVATE ${output})
endfunction()

# linkdoctor_test(<name> SOURCES ... USES <our libraries> [PRIVATE <third-party targets>])
function(linkdoctor_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
  list(TRANSFORM arg_USES PREPEND linkdoctor_)
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_USES} ${arg_PRIVATE} GTest::gmock
                        GTest::gtest_main)
  target_compile_definitions(${name}_test PRIVATE LINKDOCTOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    # Test code compiles three times faster unoptimised.
    target_compile_options(${name}_test PRIVATE -O0)
  endif()
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
