# What `cmake --install`, CPack and the wheel contain. The layout is fixed, because the CMake
# package finds the program by its place.

if(SKBUILD)
  set(bin_folder ${SKBUILD_SCRIPTS_DIR})
  set(share_folder ${SKBUILD_DATA_DIR}/share)
else()
  set(bin_folder bin)
  set(share_folder share)
endif()

install(TARGETS linkdoctor RUNTIME DESTINATION ${bin_folder})
# Dependencies that exist only as shared libraries, as in conda, are found where they were.
set_target_properties(linkdoctor PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

if(SKBUILD AND NOT WIN32)
  foreach(name IN LISTS LINKDOCTOR_STAND_INS)
    install(PROGRAMS wrapper/share/stand-in.sh DESTINATION ${bin_folder} RENAME ${name})
  endforeach()
elseif(SKBUILD)
  install(PROGRAMS $<TARGET_FILE:linkdoctor> DESTINATION ${bin_folder} RENAME linkdoctor-link.exe)
else()
  set(root "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}")
  list(TRANSFORM LINKDOCTOR_STAND_INS PREPEND ${root}/bin/ OUTPUT_VARIABLE stand_ins)
  list(TRANSFORM LINKDOCTOR_LINKER_STAND_INS PREPEND ${root}/libexec/linkdoctor/
       OUTPUT_VARIABLE linker_stand_ins)
  install(CODE "
    include(\"${PROJECT_SOURCE_DIR}/wrapper/cmake/LinkDoctorStandIns.cmake\")
    _linkdoctor_make_stand_ins(\"${root}/bin/$<TARGET_FILE_NAME:linkdoctor>\"
                               \"${stand_ins};${linker_stand_ins}\")")
endif()

install(DIRECTORY ${PROJECT_BINARY_DIR}/share/cmake DESTINATION ${share_folder})
if(TARGET documents)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man ${PROJECT_BINARY_DIR}/share/bash-completion
          DESTINATION ${share_folder})
endif()
install(DIRECTORY docs/ DESTINATION ${share_folder}/doc/linkdoctor)
install(FILES LICENSE DESTINATION ${share_folder}/doc/linkdoctor)

set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_PACKAGE_FILE_NAME
    linkdoctor-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
include(CPack)
