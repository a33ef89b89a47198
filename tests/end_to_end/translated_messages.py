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
FIXED = {"P": "/usr/bin/ld", "F": "", "X": "", "<": "'", ">": "'", "'": "'", "%": "%"}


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
        try:
            return DIRECTIVE.sub(fill, template).strip("\n")
        except IndexError:
            if template == self.msgid:
                raise
            return self.printed("C")  # A faulty translation, with more directives than arguments.

    def domains(self):
        inner = [a.domains() for a in self.arguments if isinstance(a, Text)]
        return {self.domain}.union(*inner) - {"none"}


plain, ld, bfd, gold, gcc, gas, make, bash, libc = (
    partial(Text, domain) for domain in "none ld bfd gold gcc gas make bash libc".split()
)
MISSING = libc("No such file or directory")
DENIED = libc("Permission denied")
FULL = libc("No space left on device")
FPIC = "; recompile with -fPIC"
PLACE = "main.c:(.text+0x5)"


def from_bfd(*message):
    return plain("%P: %s", bfd(*message))


def from_gold(*message, severity="%s: error: "):
    return plain("%s%s", gold(severity, "/usr/bin/ld.gold"), gold(*message))


def from_gas(*message, count=None):
    return plain("ledger.s: %s%s", gas("Fatal error: "), gas(*message, count=count))


def from_gcc(lead, severity, message):
    return plain("%s: %s%s", lead, gcc(severity), message)


def error(*message, lead="ledger.cpp:3:7"):
    return from_gcc(lead, "error: ", gcc(*message))


def fatal(lead, *message):
    return from_gcc(lead, "fatal error: ", gcc(*message))


def bad_input(reason):
    return ld("%F%P: %pB: error adding symbols: %E\n", "libledger.a", bfd(reason))


def not_pic(adjective, output, undefined=""):
    msgid = "%pB: relocation %s against %s%s`%s' can not be used when making %s%s"
    advice = bfd(FPIC)
    return from_bfd(
        msgid, "main.o", "R_X86_64_32", undefined, adjective, "tally", bfd(output), advice
    )


def overflow(*message):
    return plain("%s:%s", PLACE, ld(*message))


def not_shared(words, *arguments, advice=""):
    msgid = f"%pB: {words} can not be used when making a shared object{advice}"
    return from_bfd(msgid, "main.o", *arguments)


def unwritable(reason):
    msgid = "can't write %ld byte to section %s of %s: '%s'"
    return [
        from_gas(msgid, str(size), ".text", "ledger.o", reason, count=size) for size in (1, 4, 512)
    ]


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
    ld("%X%P: %pB: undefined reference to `%pT'\n", "main.o", "tally"),
    ld("%F%P:%pS: undefined symbol `%s' referenced in expression\n", "flash.ld:7", "tally"),
    from_bfd("%pB: local symbol `%s' in %pB is referenced by DSO", "app", "tally", "ledger.o"),
    from_bfd("%pB: internal symbol `%s' in %pB is referenced by DSO", "app", "tally", "ledger.o"),
    from_bfd("%pB: protected symbol `%s' isn't defined", "app", "tally"),
    from_bfd("%pB: internal symbol `%s' isn't defined", "app", "tally"),
    ld("%X%P: %C: multiple definition of `%pT'", PLACE, "tally"),
    plain(
        "%s%s",
        ld("%X%P: %C: multiple definition of `%pT'", PLACE, "tally"),
        ld("; %D: first defined here", "ledger.o:ledger.c:(.text+0x0)"),
    ),
    from_bfd(".rsrc merge failure: duplicate leaf: %s", "type: 10 (VERSION) name: 1 lang: 409"),
    bfd(
        "%X`%s' referenced in section `%pA' of %pB: defined in discarded section `%pA' of %pB\n",
        *("tally", ".data", "main.o", ".text.exit", "ledger.o"),
    ),
    from_bfd(
        "%s: TLS definition in %pB section %pA mismatches non-TLS definition in %pB section %pA",
        *("tally", "ledger.o", ".tbss", "main.o", ".bss"),
    ),
    from_bfd(
        "%s: TLS reference in %pB mismatches non-TLS definition in %pB section %pA",
        *("tally", "ledger.o", "main.o", ".bss"),
    ),
    from_bfd(
        "%s: TLS reference in %pB mismatches non-TLS reference in %pB",
        "tally",
        "ledger.o",
        "main.o",
    ),
    from_bfd("%pB: version node not found for symbol %s", "app", "tally@LEDGER_2"),
    from_bfd("%pB: version node not found for symbol %s", "app", "tally@@LEDGER_2"),
    ld("%P: cannot find %s\n", "-lledger"),
    ld("%P: cannot find %s (%s): %E\n", "libledger.a", "/opt/libledger.a", MISSING),
    from_bfd("%pB: compiled for a 64 bit system and target is 32 bit", "ledger.o"),
    from_bfd("%pB: compiled for a big endian system and target is little endian", "ledger.o"),
    from_bfd("%pB: compiled for a little endian system and target is big endian", "ledger.o"),
    from_bfd(
        "%pB: can't link %s modules with %s modules", "ledger.o", "soft-float", "double-float"
    ),
    from_bfd("%pB uses hard float, %pB uses soft float", "app", "ledger.o"),
    bad_input("file truncated"),
    ld("%F%P: %pB: could not read symbols: %E\n", "libledger.a", bfd("malformed archive")),
    from_bfd(
        "%pB: unable to initialize decompress status for section %s", "ledger.o", ".debug_info"
    ),
    from_bfd("%pB: unrecognized relocation type %#x in section `%pA'", "ledger.o", "0x2a", ".text"),
    from_bfd("%pB: unsupported relocation type %s", "ledger.o", "R_X86_64_PC32_BND"),
    bfd("%X%P: attempted static link of dynamic object `%pB'\n", "libledger.so"),
    not_pic(bfd("symbol "), "a shared object", bfd("undefined ")),
    not_pic(bfd("symbol "), "a PIE object", bfd("undefined ")),
    not_pic(bfd("protected symbol "), "a shared object"),
    not_pic(bfd("hidden symbol "), "a shared object"),
    not_pic(bfd("hidden symbol "), "a shared object", bfd("undefined ")),
    not_pic(bfd("hidden symbol "), "a PIE object", bfd("undefined ")),
    not_shared("relocation %s against `%s'", "R_ARM_REL32", "tally"),
    not_shared("relocation %s against `%s'", "R_ARM_MOVW_ABS_NC", "tally", advice=FPIC),
    not_shared(
        "relocation %s against symbol `%s' which may bind externally",
        *("R_AARCH64_ADR_PREL_PG_HI21", "tally"),
        advice=FPIC,
    ),
    not_shared("relocation %s", "R_PARISC_DPREL21L", advice=FPIC),
    not_shared("relocation R_386_GOTOFF against undefined %s `%s'", bfd("symbol"), "tally"),
    not_shared("relocation R_X86_64_GOTOFF64 against undefined %s `%s'", bfd("symbol"), "tally"),
    bfd("%H: unresolvable %s relocation against symbol `%s'\n", PLACE, "R_PPC64_REL24", "tally"),
    bfd("%P%X: read-only segment has dynamic relocations\n"),
    overflow(
        " relocation truncated to fit: %s against undefined symbol `%pT'", "R_X86_64_PC32", "tally"
    ),
    overflow(
        " relocation truncated to fit: %s against symbol `%pT' defined in %pA section in %pB",
        *("R_X86_64_PC32", "tally", ".bss", "ledger.o"),
    ),
    from_bfd("%F%pB: PC-relative offset overflow in PLT entry for `%s'\n", "app", "tally"),
    from_bfd("%F%pB: PC-relative offset overflow in GOT PLT entry for `%s'\n", "app", "tally"),
    from_bfd(
        " failed to convert GOTPCREL relocation against '%s'; relink with --no-relax\n", "tally"
    ),
    ld(
        "%X%P: address 0x%v of %pB section `%s' is not within region `%s'\n",
        *("8000", "app.elf", ".text", "FLASH"),
    ),
    from_bfd("reopening %pB: %s", "obj/app", DENIED),
    from_bfd("reopening %pB: %s\n", "obj/app", DENIED),
    ld("%F%P: final link failed: %E\n", libc("Disk quota exceeded")),
    ld("%F%P: %s: final close failed: %E\n", "app", FULL),
    ld("%F%P: %pB: final close failed: %E\n", "app", FULL),
    ld("%F%P: failed to set dynamic section sizes: %E\n", bfd("memory exhausted")),
    bfd("%P%X: can not read symbols: %E\n", bfd("memory exhausted")),
    ld("%F%P: unrecognised option: %s\n", "-plugin-opt"),
    ld("%F%P: -F may not be used without -shared\n"),
    ld("%F%P: -f may not be used without -shared\n"),
    ld("%F%P: --no-define-common may not be used without -shared\n"),
    bfd("%P%F: --relax and -r may not be used together\n"),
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
    bad_input("bad value"),
    overflow(" additional relocation overflows omitted from the output\n"),
    ld("%X%P: %D: more undefined references to `%pT' follow\n", PLACE, "tally"),
    # GNU ld's warnings, which explain the error after them
    ld("%P: warning: cannot find entry symbol %s; defaulting to %V\n", "_start", "00401000"),
    ld("%P: warning: cannot find entry symbol %s; not setting start address\n", "_start"),
    *(
        plain(
            "%s\n%s", warning, ld("%X%P: %pB: undefined reference to `%pT'\n", "libz.so", "tally")
        )
        for warning in (
            ld(
                "%P: warning: %s, needed by %pB, not found (try using -rpath or -rpath-link)\n",
                *("libledger.so.1", "libz.so"),
            ),
            ld(
                "%P: warning: %s, needed by %pB, may conflict with %s\n",
                *("libledger.so.1", "libz.so", "libledger.so.2"),
            ),
            from_bfd("%pB: plugin needed to handle lto object", "ledger.o"),
        )
    ),
    plain(
        "%s\n%s",
        ld("%P: skipping incompatible %s when searching for %s\n", "/opt/libledger.a", "-lledger"),
        ld("%P: cannot find %s: %E\n", "-lledger", MISSING),
    ),
    plain(
        "%s\n%s",
        from_bfd("%pB: relocations in generic ELF (EM: %d)", "libledger.a", "183"),
        bad_input("file in wrong format"),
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
    gold("%s: %s: error: undefined reference to '%s'\n", "/usr/bin/ld.gold", PLACE, "tally"),
    gold(
        "%s: %s: error: undefined reference to '%s', version '%s'\n",
        *("/usr/bin/ld.gold", PLACE, "tally", "LEDGER_2"),
    ),
    gold("%s: %s: undefined reference to '%s'\n", PLACE, gold("error"), "tally"),
    gold(
        "%s: %s: undefined reference to '%s', version '%s'\n",
        *(PLACE, gold("error"), "tally", "LEDGER_2"),
    ),
    from_gold("multiple definition of '%s'", "tally"),
    from_gold("%s symbol '%s' is not defined locally", gold("hidden"), "tally"),
    from_gold(
        "%s symbol '%s' in %s is referenced by DSO %s",
        gold("hidden"),
        "tally",
        "ledger.o",
        "libz.so",
    ),
    from_gold(
        'relocation refers to global symbol "%s", which is defined in a discarded section', "tally"
    ),
    from_gold(
        'relocation refers to local symbol "%s" [%u], which is defined in a discarded section',
        *("tally", "7"),
    ),
    from_gold("%s: malformed archive header at %zu", "libledger.a", "68"),
    from_gold("%s: malformed archive header name at %zu", "libledger.a", "68"),
    from_gold("%s: malformed archive header size at %zu", "libledger.a", "68"),
    from_gold("%s: member at %zu is not an ELF object", "libledger.a", "68"),
    from_gold(
        "%s: file too short: read only %lld of %lld bytes at %lld", "ledger.o", "9", "64", "0"
    ),
    from_gold("%s: file too short: read only %zd of %zd bytes at %lld", "ledger.o", "9", "64", "0"),
    from_gold(
        "%s: attempt to map %lld bytes at offset %lld exceeds size of file; "
        "the file may be corrupt",
        *("ledger.o", "64", "512"),
    ),
    from_gold("%s: unsupported reloc %u against local symbol", "ledger.o", "42"),
    from_gold("%s: unsupported reloc %u against global symbol %s", "ledger.o", "42", "tally"),
    from_gold(
        "requires dynamic %s reloc against '%s' which may overflow at runtime" + FPIC,
        *("R_X86_64_PC32", "tally"),
    ),
    from_gold("requires dynamic R_X86_64_32 reloc which may overflow at runtime" + FPIC),
    from_gold("requires unsupported dynamic reloc %u; recompile with -fPIC", "11"),
    from_gold("requires unsupported dynamic reloc %s; recompile with -fPIC", "R_ARM_REL32"),
    from_gold("relocation overflow: reference to '%s' defined in %s", "tally", "ledger.o"),
    from_gold("relocation overflow: reference to local symbol %u in %s", "7", "ledger.o"),
    from_gold("relocation overflow in %s", "R_ARM_THM_CALL"),
    from_gold("section %s overflows end of region %s", ".text", "FLASH"),
    from_gold("%s: %s", "obj/app", FULL, severity="%s: fatal error: "),
    from_gold("-f/--auxiliary may not be used without -shared", severity="%s: fatal error: "),
    from_gold("unable to parse version script file %s", "ledger.map", severity="%s: fatal error: "),
    plain("/usr/bin/ld.gold: %s: %s", "ledger", gold("unknown -z option")),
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
    *unwritable(FULL),
    *unwritable(bfd("file too big")),
    from_gas("can't close %s: %s", "ledger.o", bfd("file too big")),
    plain("as: %s", bfd("%pB: too many sections (%d)", "ledger.o", "40000")),
    error("%s: linker input file not found: %m", "ledger.o", MISSING, lead="gcc"),
    error("bad value %qs for %<-march=%> switch", "ledger", lead="cc1"),
    error("bad value %qs for %<-mtune=%> switch", "ledger", lead="cc1"),
    error("bad value %qs for %<-mcpu%> switch", "ledger", lead="cc1"),
    error("unrecognized command-line option %<-fdump-%s%>", "ledger", lead="cc1"),
    fatal(
        "lto1",
        "bytecode stream in file %qs generated with GCC compiler older than 10.0",
        "ledger.o",
    ),
    fatal("lto-wrapper", "%s returned %d exit status", "gcc", "1"),
    error("variable %q+D definition is marked dllimport", "int tally"),
    error("definition of static data member %q+D of dllimport%'d class", "Ledger::tally"),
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
    loading("wrong ELF class: ELFCLASS64"),
    loading("ELF load command address/offset not page-aligned"),
]
