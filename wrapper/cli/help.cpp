#include "wrapper/cli/help.h"

#include <utility>

namespace linkdoctor {
namespace {

constexpr std::pair<std::string_view, std::string_view> subcommand_texts[] = {
    {"explain", R"(Usage: linkdoctor explain [OPTIONS] [LOG...]

Finds the causes of the link and CUDA errors in saved logs, and the fixes. "-" or no LOG reads
standard input. A log may be packed: gzip, xz, bzip2, zstd, zip or tar. Nothing in it is ever run.

  linkdoctor explain build.log
  make 2>&1 | linkdoctor explain --inspect

Exit status: 0 if there is nothing to report, 1 if there is, 2 for bad usage or unreadable input.
)"},
    {"which", R"(Usage: linkdoctor which [OPTIONS] SYMBOL...

Finds the libraries that define each symbol, and says how to link them. A name may be mangled or
readable.

  linkdoctor which cudnnCreate
  linkdoctor which -L build/lib 'geometry::area(double)'

Exit status: 0 if found, 1 if not, 2 for bad usage.
)"},
    {"exports", R"(Usage: linkdoctor exports [OPTIONS] LIBRARY --objects FILE... --users FILE...

Lists the symbols that need an export macro: the users need them, the library's objects define
them, and LIBRARY (a DLL, import library or .so) does not export them. Saved dumpbin and nm
listings work in place of binaries.

  linkdoctor exports core.dll --objects core/*.obj --users app/*.obj
  linkdoctor exports libcore.so --objects libcore.a --users link.log --emit version-script

Exit status: 0 if nothing is missing, 1 if something is, 2 for bad usage or unreadable input.
)"},
    {"check", R"(Usage: linkdoctor check [OPTIONS] MODULE...

Says whether a .so, .pyd, DLL or program will load, and if not, why. It is neither loaded nor run.

  linkdoctor check build/app --tree
  linkdoctor check --python venv/bin/python ops.cpython-311-x86_64-linux-gnu.so

Exit status: 0 if it will load, 1 if not, 2 for bad usage or unreadable input.
)"},
    {"rules", R"(Usage: linkdoctor rules [OPTIONS] [RULE | CAUSE | CODE]

Lists the rules, or explains one rule, one cause or one error code.

  linkdoctor rules known-library
  linkdoctor rules LNK2019

Exit status: 0, or 2 for bad usage, an unknown name or a faulty rule file.
)"},
};

}  // namespace

std::string_view general_help() {
  return R"(Finds the cause of a failed link or CUDA build, and the fix.

Usage:
  linkdoctor [OPTIONS] [--] COMMAND...   run a linker, a compiler or a whole build
  linkdoctor explain [LOG...]            diagnose saved logs
  linkdoctor which SYMBOL...             find the libraries that define a symbol
  linkdoctor exports LIBRARY ...         list the symbols that need an export macro
  linkdoctor check MODULE...             say whether a library or program will load
  linkdoctor rules [RULE | CODE]         list the rules, or explain one

A wrapped COMMAND keeps its output and exit status. If it fails, the diagnosis follows on standard
error. LINKDOCTOR_DISABLE=1 turns that off. Each subcommand has its own --help.

  linkdoctor g++ main.o -o app
  linkdoctor cmake --build build
  linkdoctor pip install .

Where a build takes only one word, use linkdoctor-link, linkdoctor-nvcc, linkdoctor-g++ and so on.
They run the tool in LINKDOCTOR_TOOL, or else the next one of that name on PATH.
)";
}

std::string_view subcommand_help(std::string_view name) {
  for (const auto& [subcommand, text] : subcommand_texts) {
    if (subcommand == name) return text;
  }
  return {};
}

}  // namespace linkdoctor
