linkdoctor_library(text
  SOURCES code_page_guess.cpp decode.cpp escapes.cpp literal_set.cpp margins.cpp rows.cpp run_on.cpp
          sieve.cpp utf16.cpp utf8.cpp wraps.cpp
  USES common
  PRIVATE linkdoctor_uchardet)
if(WIN32)
  target_sources(linkdoctor_text PRIVATE code_page-win32.cpp)
else()
  target_sources(linkdoctor_text PRIVATE code_page-posix.cpp)
  target_link_libraries(linkdoctor_text PRIVATE Iconv::Iconv)
endif()
