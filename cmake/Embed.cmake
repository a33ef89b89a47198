# Writes OUTPUT, a C++ file whose FUNCTION returns the bytes of FILES. With a PACKER, each TOML file
# also comes parsed (see common/packed_data.h).

# Adds an array to `arrays`, and sets `view` to an expression for its bytes.
function(embed_bytes file name)
  file(READ ${file} hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  # Numbers, because MSVC limits a string literal to 64 KB.
  string(REGEX REPLACE "(................................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," hex "${hex}")
  set(arrays "${arrays}const unsigned char ${name}[] = {${hex}0};\n" PARENT_SCOPE)
  set(view "{reinterpret_cast<const char*>(${name}), ${size}}" PARENT_SCOPE)
endfunction()

set(arrays "")
set(entries "")
set(index 0)
foreach(file IN LISTS FILES)
  embed_bytes(${file} text${index})
  string(APPEND entries "      {\"${file}\", ${view}")
  if(PACKER AND file MATCHES "\\.toml$")
    execute_process(COMMAND ${PACKER} ${file} ${OUTPUT}.packed COMMAND_ERROR_IS_FATAL ANY)
    embed_bytes(${OUTPUT}.packed packed${index})
    string(APPEND entries ", true, ${view}")
  endif()
  string(APPEND entries "},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE ${OUTPUT} "#include \"common/data_file.h\"
namespace linkdoctor {
namespace {
${arrays}}
std::vector<DataFile> ${FUNCTION}() {
  return {
${entries}  };
}
}
")
