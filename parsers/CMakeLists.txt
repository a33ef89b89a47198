add_subdirectory(text)
add_subdirectory(messages)
add_subdirectory(binaries)
add_subdirectory(symbols)
add_subdirectory(commands)
add_subdirectory(sources)
add_subdirectory(build_files)

add_library(linkdoctor_parsers INTERFACE)
target_link_libraries(linkdoctor_parsers INTERFACE linkdoctor_messages linkdoctor_binaries
                      linkdoctor_symbols linkdoctor_commands linkdoctor_sources
                      linkdoctor_build_files)
