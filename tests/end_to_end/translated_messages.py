"""Lines of GCC, binutils, make and glibc, printed from their own message catalogs.

Most of these failures are hard to bring about, so the lines are put together as the tools do it.
"""

import gettext
import re
from functools import cache, partial
from pathlib import Path

LOCALES = Path("/usr/share/locale")
# Debian puts GCC's version in its domain's name.
FILES = {"gcc": "gcc*.mo"}
DIRECTIVE = re.compile(r"%(?:(\d)\$)?([q#+lz]*)(p[ABTS]|.)")
FIXED = {"P": "/usr/bin/ld", "F": "", "X": "", "<": "'", ">": "'", "%": "%"}


@cache
def catalog(domain, language):
    for path in (LOCALES / language / "LC_MESSAGES").glob(FILES.get(domain, f"{domain}.mo")):
        with path.open("rb") as file:
            return gettext.GNUTranslations(file)
    return gettext.NullTranslations()


def languages(*domains):
    patterns = [FILES.get(domain, f"{domain}.mo") for domain in domains]
    return sorted(
        {
            path.parents[1].name
            for name in patterns
            for path in LOCALES.glob(f"*/LC_MESSAGES/{name}")
        }
    )


class Text:
    """A msgid and its arguments, which may be Texts too. That of %m is the last."""

    def __init__(self, domain, msgid, *arguments, count=None):
        self.domain, self.msgid, self.arguments, self.count = domain, msgid, arguments, count

    def printed(self, language):
        values = [a.printed(language) if isinstance(a, Text) else a for a in self.arguments]
        places = iter(range(99))

        def fill(directive):
            place, flags, letter = directive.groups()
            if letter in FIXED:
                return FIXED[letter]
            value = values[-1 if letter == "m" else int(place) - 1 if place else next(places)]
            return f"'{value}'" if "q" in flags else value

        translations = catalog(self.domain, language)
        if self.count is None:
            template = translations.gettext(self.msgid)
        else:
            template = translations.ngettext(self.msgid, self.msgid, self.count)
        return DIRECTIVE.sub(fill, template).strip("\n")

    def domains(self):
        inner = [a.domains() for a in self.arguments if isinstance(a, Text)]
        return {self.domain}.union(*inner) - {"none"}


plain, ld, bfd, gold, gcc, gas, make, bash, libc = (
    partial(Text, domain) for domain in "none ld bfd gold gcc gas make bash libc".split()
)
MISSING = libc("No such file or directory")
DENIED = libc("Permission denied")
FULL = libc("No space left on device")
PLACE = "main.c:(.text+0x5)"


def from_bfd(*message):
    return plain("%P: %s", bfd(*message))


def from_gold(*message, severity="%s: error: "):
    return plain("%s%s", gold(severity, "/usr/bin/ld.gold"), gold(*message))


def from_gcc(lead, severity, message):
    return plain("%s: %s%s", lead, gcc(severity), message)


def error(*message, lead="ledger.cpp:3:7"):
    return from_gcc(lead, "error: ", gcc(*message))


def fatal(lead, *message):
    return from_gcc(lead, "fatal error: ", gcc(*message))


def bad_input(reason):
    return ld("%F%P: %pB: error adding symbols: %E\n", "libledger.a", bfd(reason))


def not_pic(adjective, output):
    msgid = "%pB: relocation %s against %s%s`%s' can not be used when making %s%s"
    advice = bfd("; recompile with -fPIC")
    return from_bfd(msgid, "main.o", "R_X86_64_32", "", adjective, "tally", bfd(output), advice)


def overflow(*message):
    return plain("%s:%s", PLACE, ld(*message))


def loading(reason):
    return plain("ImportError: %s: %s", "/opt/libledger.so", libc(reason))


LINES = [
    # GNU ld
    ld("%X%P: %C: undefined reference to `%pT'\n", PLACE, "tally"),
    ld("%X%P: required symbol `%s' not defined\n", "tally"),
    ld("%X%P: cannot export %s: symbol not defined\n", "tally"),
    ld("%X%P: cannot export %s: symbol not found\n", "tally"),
    from_bfd("%pB: undefined reference to symbol '%s'", "main.o", "pthread_create"),
    from_bfd("%pB: hidden symbol `%s' in %pB is referenced by DSO", "app", "tally", "ledger.o"),
    from_bfd("%pB: hidden symbol `%s' isn't defined", "app", "tally"),
    from_bfd("%s: undefined version: %s", "tally", "LEDGER_2"),
    from_bfd(".rsrc merge failure: multiple non-default manifests"),
    from_bfd(
        "%s: TLS definition in %pB section %pA mismatches non-TLS reference in %pB",
        *("tally", "ledger.o", ".tbss", "main.o"),
    ),
    ld("%P: cannot find %s: %E\n", "-lledger", MISSING),
    ld("%P: cannot find %s inside %s\n", "/lib/libc.so.6", "/sysroot"),
    ld("%F%P: cannot open linker script file %s: %E\n", "flash.ld", MISSING),
    ld("%F%P: attempted static link of dynamic object `%s'\n", "libledger.so"),
    ld(
        "%X%P: %s architecture of input file `%pB' is incompatible with %s output\n",
        *("i386", "ledger.o", "i386:x86-64"),
    ),
    from_bfd("%pB: file class %s incompatible with %s", "ledger.o", "ELFCLASS32", "ELFCLASS64"),
    from_bfd("error: %pB uses VFP register arguments, %pB does not", "app", "ledger.o"),
    bad_input("file in wrong format"),
    bad_input("DSO missing from command line"),
    bad_input("archive has no index; run ranlib to add one"),
    bad_input("malformed archive"),
    bad_input("memory exhausted"),
    ld("%F%P: %pB: file not recognized: %E\n", "ledger.o", bfd("file truncated")),
    ld("%F%P: %pB: file not recognized: %E\n", "ledger.dll", bfd("file format not recognized")),
    ld("%F%P: %pB: member %pB in archive is not an object\n", "libz.a", "libz.a(notes.o)"),
    bfd("%F%P: %pB(%s): error opening thin archive member: %E\n", "libz.a", "ledger.o", MISSING),
    from_bfd("%pB: unknown type [%#x] section `%s'", "ledger.o", "0x13", ".relr.dyn"),
    from_bfd("%pB: unsupported relocation type %#x", "ledger.o", "0x2a"),
    not_pic(bfd("symbol "), "a shared object"),
    not_pic("", "a shared object"),
    not_pic(bfd("symbol "), "a PIE object"),
    not_pic("", "a PIE object"),
    overflow(" relocation truncated to fit: %s against `%pT'", "R_X86_64_PC32", "tally"),
    *(
        ld("%X%P: region `%s' overflowed by %lu byte\n", "FLASH", str(size), count=size)
        for size in (1, 4, 512)
    ),
    ld("%X%P: %pB section `%s' will not fit in region `%s'\n", "app.elf", ".text", "FLASH"),
    ld("%X%P: error: export ordinal too large: %d\n", "70000"),
    ld("%F%P: cannot open output file %s: %E\n", "obj/app", MISSING),
    ld("%F%P: cannot open output file %s: %E\n", "obj/app", DENIED),
    ld("%F%P: cannot open map file %s: %E\n", "obj/app.map", MISSING),
    ld("%F%P: cannot open dependency file %s: %E\n", "obj/app.d", MISSING),
    ld("%X%P: can't open .lib file: %s\n", "obj/ledger.dll.a"),
    ld("%P: can't open output def file %s\n", "obj/ledger.def"),
    ld("%F%P: final link failed: %E\n", FULL),
    ld("%F%P: final link failed: %E\n", libc("File too large")),
    ld("%F%P: final link failed: %E\n", bfd("memory exhausted")),
    ld("%P: unrecognized option '%s'\n", "--ledger"),
    ld("%P: unrecognised emulation mode: %s\n", "armelf"),
    ld("%F%P: -r and %s may not be used together\n", "-pie"),
    ld("%F%P: %s: error loading plugin: %s\n", "/usr/lib/LLVMgold.so", "?"),
    # What GNU ld adds to an error, which must not become a finding of its own
    ld("%F%P: final link failed: %E\n", bfd("bad value")),
    ld("%F%P: failed to set dynamic section sizes: %E\n", bfd("bad value")),
    ld("%X%P: failed to merge target specific data of file %pB\n", "ledger.o"),
    ld("%F%P: use the --help option for usage information\n"),
    ld("%P: link errors found, deleting executable `%s'\n", "app"),
    ld("%P: note to link with %s use -l:%s or rename it to lib%s\n", "./z.a", "z.a", "z.a"),
    from_bfd(
        "NOTE: This behaviour is deprecated and will be removed in a future version of the linker"
    ),
    # gold
    from_gold("cannot find %s%s", "-l", "ledger"),
    from_gold("cannot open %s: %s", "ledger.o", MISSING),
    from_gold("cannot open map file %s: %s", "obj/app.map", MISSING),
    from_gold("%s: open: %s", "obj/app", MISSING, severity="%s: fatal error: "),
    from_gold("%s: incompatible target", "ledger.o"),
    from_gold("%s: unsupported ELF machine number %d", "ledger.o", "183"),
    from_gold("%s: not an object or archive", "ledger.o"),
    from_gold("%s: file is empty", "ledger.o"),
    from_gold("%s: no archive symbol table (run ranlib)", "libledger.a"),
    from_gold("cannot mix -static with dynamic object %s", "libledger.so"),
    from_gold("symbol %s has undefined version %s", "tally", "LEDGER_2"),
    from_gold("symbol '%s' used as both __thread and non-__thread", "tally"),
    from_gold("requires unsupported dynamic reloc; recompile with -fPIC"),
    from_gold("relocation overflow: reference to '%s'", "tally"),
    from_gold("unrecognized emulation %s", "armelf"),
    plain("/usr/bin/ld.gold: %s: %s", "--ledger", gold("unknown option")),
    # GCC, collect2 and the assembler
    error("ld returned %d exit status", "1", lead="collect2"),
    fatal("collect2", "%s terminated with signal %d [%s]%s", "ld", "9", libc("Killed"), ""),
    fatal("collect2", "%s terminated with signal %d [%s]%s", "ld", "6", libc("Aborted"), ""),
    fatal("g++", "%s signal terminated program %s", libc("Killed"), "cc1plus"),
    fatal("collect2", "cannot find %qs", "ld"),
    fatal("g++", "cannot execute %qs: %s: %m", "cc1plus", "execvp", MISSING),
    error("unrecognized command-line option %qs", "-fledger", lead="gcc"),
    error("unrecognized command-line option %<-%s%>", "fledger", lead="gcc"),
    error(
        "unrecognized command-line option %<-%s%>; did you mean %<-%s%>?",
        "fpik",
        "fpic",
        lead="gcc",
    ),
    error("%s: %m", "ledger.o", MISSING, lead="gcc"),
    fatal("ledger.c:1:10", "%s: %m", "ledger.h", MISSING),
    fatal("cc1", "%s: %m", "ledger.c", MISSING),
    fatal("ledger.c:1:1", "opening dependency file %s: %m", "obj/ledger.d", MISSING),
    fatal("cc1", "opening output file %s: %m", "obj/ledger.i", MISSING),
    fatal("cc1", "cannot open %qs for writing: %m", "obj/ledger.s", MISSING),
    fatal("ledger.c", "cannot open %s for writing: %m", "obj/ledger.su", MISSING),
    fatal("ledger.h:1", "cannot create precompiled header %s: %m", "obj/ledger.h.gch", MISSING),
    error("could not open dump file %qs: %m", "obj/ledger.dump", MISSING),
    fatal("ledger.c:9:1", "error writing to %s: %m", "/tmp/cc1.s", FULL),
    fatal("ledger.c:9:1", "error closing %s: %m", "/tmp/cc1.s", FULL),
    fatal("ledger.c:9", "when writing output to %s: %m", "ledger.i", FULL),
    plain("f951: %s: %s", gcc("Fatal Error"), gcc("opening output file %qs: %s", "o/a.i", MISSING)),
    plain(
        "%s: %s",
        gcc("Fatal Error"),
        gcc("Cannot open module file %qs for writing at %C: %s", "obj/m.mod0", "(1)", MISSING),
    ),
    plain("%s%s", gas("Fatal error: "), gas("can't create %s: %s", "obj/ledger.o", MISSING)),
    error("#error %s", "This header requires C++17"),
    error("static assertion failed: %s", "This header requires C++17"),
    error("function %q+D definition is marked dllimport", "int tally()"),
    error("%qD was not declared in this scope", "threadIdx"),
    error("%qD was not declared in this scope; did you mean %qs?", "threadIdx", "thread"),
    error("%qE undeclared (first use in this function)", "threadIdx"),
    error("%qE does not name a type", "__global__"),
    error("%q#T has no member named %qE", "struct cudaDeviceProp", "clockRate"),
    error("%q#T has no member named %qE; did you mean %qE?", "cudaDeviceProp", "clockRate", "name"),
    error("%qT has no member named %qE", "struct cudaDeviceProp", "clockRate"),
    error("%qD is not a member of %qT", "destroy", "nvinfer1::IRuntime"),
    error("%qD is not a member of %qT; did you mean %qs?", "destroy", "nvinfer1::IRuntime", "drop"),
    error("cannot call member function %qD without object", "void _Rep::_M_set_sharable()"),
    error(
        "wrong number of template arguments (%d, should be %d)",
        *("3", "2"),
        lead="/usr/include/c++/6/tuple:626:362",
    ),
    error("parameter packs not expanded with %<...%>:", lead="/usr/include/std_function.h:435:145"),
    fatal(
        "lto1",
        "bytecode stream in file %qs generated with LTO version %d.%d "
        "instead of the expected %d.%d",
        *("ledger.o", "11", "2", "12", "0"),
    ),
    # make and the shell
    plain("make: %s", make("%s[%s: %s] Error %d%s", "*** ", "Makefile:2", "ledger.o", "1", "")),
    plain(
        "make: *** %s%s",
        make("%sNo rule to make target '%s', needed by '%s'%s", "", "/usr/lib/libz.so", "app", ""),
        make(".  Stop.\n"),
    ),
    plain("make: %s: %s", "nvcc", MISSING),
    plain("bash: %s", bash("%s: command not found", "nvcc")),
    plain("make: *** [Makefile:2: ledger.o] %s", libc("Killed")),
    # dlerror
    plain("ImportError: %s: %s: %s", "libz.so.1", libc("cannot open shared object file"), MISSING),
    loading("invalid ELF header"),
    loading("file too short"),
    loading("wrong ELF class: ELFCLASS32"),
    loading("cannot enable executable stack as shared object requires"),
    loading("failed to map segment from shared object"),
    loading("cannot allocate memory in static TLS block"),
]
