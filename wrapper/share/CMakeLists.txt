linkdoctor_library(documents SOURCES bash_completion.cpp man_page.cpp option_table.cpp USES usage)

# A cross build could not run the tool, and does without the man page and the completion.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_executable(write_document write_document.cpp)
target_link_libraries(write_document PRIVATE linkdoctor_documents)

set(man_folder ${PROJECT_BINARY_DIR}/share/man/man1)
set(bash_folder ${PROJECT_BINARY_DIR}/share/bash-completion/completions)
set(template ${CMAKE_CURRENT_SOURCE_DIR}/linkdoctor.bash.in)
add_custom_command(
  OUTPUT ${man_folder}/linkdoctor.1 ${bash_folder}/linkdoctor
  COMMAND ${CMAKE_COMMAND} -E make_directory ${man_folder} ${bash_folder}
  COMMAND write_document man ${man_folder}/linkdoctor.1
  COMMAND write_document bash ${template} ${bash_folder}/linkdoctor
  DEPENDS write_document ${template}
  COMMENT "Writing the man page and the completion"
  VERBATIM)
add_custom_target(documents DEPENDS ${man_folder}/linkdoctor.1 ${bash_folder}/linkdoctor)
# Whoever builds only the program, as pip does, can still install.
add_dependencies(linkdoctor documents)

add_custom_target(update_reference
  COMMAND write_document table ${PROJECT_SOURCE_DIR}/docs/reference.md VERBATIM)
