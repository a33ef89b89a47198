if(WIN32)
  linkdoctor_library(process
    SOURCES captured-win32.cpp handle-win32.cpp launch-win32.cpp signals-win32.cpp
            transparent-win32.cpp windows_command_line.cpp
    PRIVATE Boost::filesystem Threads::Threads ws2_32)
else()
  linkdoctor_library(process
    SOURCES captured-posix.cpp descriptor-posix.cpp destination-posix.cpp launch-posix.cpp
            signals-posix.cpp terminal-posix.cpp transparent-posix.cpp windows_command_line.cpp
    PRIVATE Boost::filesystem Threads::Threads)
endif()
