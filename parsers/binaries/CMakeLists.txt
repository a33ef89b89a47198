linkdoctor_library(binaries SOURCES listing.cpp listing_dumpbin.cpp listing_nm.cpp text_file.cpp
                   USES common PRIVATE linkdoctor_llvm_object)

if(NOT LINKDOCTOR_WITH_LLVM)
  target_sources(linkdoctor_binaries PRIVATE without_llvm.cpp)
  return()
endif()

target_sources(
  linkdoctor_binaries
  PRIVATE archive.cpp archive_file.cpp binary.cpp bitcode.cpp codeview.cpp coff.cpp coff_file.cpp
          decompress.cpp dwarf.cpp dwarf_unit.cpp elf.cpp elf_bindings.cpp elf_dynamic.cpp
          elf_file.cpp fatbin.cpp
          gcc_lto.cpp import_library.cpp mach_o.cpp offered_symbols.cpp pe.cpp source_lines.cpp)

# nvcc compresses GPU code with zstd or LZ4, and debug sections may use zlib or zstd.
function(linkdoctor_use_decompressor name library header)
  if(LINKDOCTOR_STATIC_DEPENDENCIES)
    set(archive lib${library}.a)
  endif()
  find_library(LINKDOCTOR_${name}_LIBRARY NAMES ${archive} ${library})
  find_path(LINKDOCTOR_${name}_INCLUDE_DIR ${header})
  if(LINKDOCTOR_${name}_LIBRARY AND LINKDOCTOR_${name}_INCLUDE_DIR)
    target_link_libraries(linkdoctor_binaries PRIVATE ${LINKDOCTOR_${name}_LIBRARY})
    target_include_directories(linkdoctor_binaries SYSTEM PRIVATE ${LINKDOCTOR_${name}_INCLUDE_DIR})
    target_compile_definitions(linkdoctor_binaries PRIVATE LINKDOCTOR_WITH_${name})
  else()
    message(WARNING "Without lib${library}, GPU code and debug sections that it compressed "
                    "will not be read.")
  endif()
endfunction()

linkdoctor_use_decompressor(ZSTD zstd zstd.h)
linkdoctor_use_decompressor(LZ4 lz4 lz4.h)
linkdoctor_use_decompressor(ZLIB z zlib.h)
