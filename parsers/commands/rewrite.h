// Changes to a command. Each keeps the spelling of all other words, and reads the arguments anew,
// so no Argument may be held across a call.
#pragma once

#include <string>
#include <vector>

#include "parsers/commands/command.h"

namespace linkdoctor {

Strings tokens_of(const Argument& argument, const Command& command);  // Without any -Wl,

// One text for an argument, however it was parted into words: "-lz", "z.lib", "-D NAME".
std::string spelling_of(const Argument& argument, const Command& command);

void insert_words(Command& command, size_t at, const Strings& words);
void set_value(Command& command, size_t argument, const std::string& value);

// Puts `words` where the argument was, or right after the word that it shared with others.
void replace_argument(Command& command, size_t argument, const Strings& words);

// Linker options as this command's tool takes them: behind -Wl, or -Xlinker for a driver.
Strings linker_words(const Command& command, const Strings& options);

// Appends options that the tool itself reads, which for cl.exe means before /link.
void append_options(Command& command, const Strings& words);

// Appends words from linker_words().
void append_linker_options(Command& command, const Strings& words);

}  // namespace linkdoctor
