// These tables say whether an option takes the next word, which could otherwise pass for an input,
// and whether a command that has it may be run again in a trial. An option is harmless only if it
// is listed so, or is of a harmless family. Some are listed as unknown just for their value.
//
// The first match wins, so a long name must stand before any starred name that it begins with:
// nvcc's -lib before -l*.
#include "parsers/commands/gnu_options.h"

#include <array>
#include <optional>
#include <span>

namespace linkdoctor {
namespace {

using Kind = ArgumentKind;

// `names` is a list with spaces. A name that ends in * takes a value with no "=" between.
struct Group {
  OptionValue value;
  Kind kind;
  std::string_view names;
};

constexpr auto none = OptionValue::none;
constexpr auto joined = OptionValue::joined;
constexpr auto required = OptionValue::required;

constexpr std::array driver_options = {
    Group{none, Kind::harmless,
          "-c -S -w -v -s -pipe -shared -static -pie -no-pie -static-pie -rdynamic -pthread -ansi "
          "-pedantic -pedantic-errors -nostdlib -nostdlib++ -nostartfiles -nodefaultlibs -nostdinc "
          "-nostdinc++ -static-libgcc -static-libstdc++ -static-libgfortran -static-libasan "
          "-shared-libgcc -MD -MMD -MP -dynamiclib -bundle -pg -cpp -no-canonical-prefixes "
          "-Qunused-arguments -pass-exit-codes -dead_strip"},
    Group{required, Kind::harmless,
          "-isystem* -idirafter* -iquote* -isysroot* -include -imacros --sysroot -target --target "
          "-arch -framework -undefined -install_name -MT* -MQ* --param --gcc-toolchain"},
    Group{joined, Kind::harmless,
          "-std --std -stdlib -rtlib -fuse-ld -flto -fvisibility -fsanitize -fno-sanitize "
          "-fsanitize-recover -fno-sanitize-recover -fopenmp -fdiagnostics-color -fmessage-length "
          "-fdebug-prefix-map -ffile-prefix-map -fmacro-prefix-map -fcf-protection -ffp-contract "
          "-ftemplate-depth -fconstexpr-depth -fmax-errors -ferror-limit -fabi-version "
          "-finput-charset -fexec-charset -ftls-model -fms-compatibility-version -flto-partition"},
    Group{required, Kind::side_output, "-MF* -MJ*"},
    Group{required, Kind::unknown,
          "-Xclang -Xassembler -Xpreprocessor -mllvm -wrapper -dumpbase -dumpdir -J* -aux-info "
          "--serialize-diagnostics -specs"},
    Group{required, Kind::output, "--output -o*"},
    Group{required, Kind::library, "-l*"},
    Group{required, Kind::library_directory, "-L*"},
    Group{required, Kind::include_directory, "-I*"},
    Group{required, Kind::harmless, "-D* -U* -B* -F* -T* -x* -u -e -z"},
    Group{joined, Kind::harmless, "-O*"},
};

// Long names have one dash here; the linkers take them with one or two.
constexpr std::array linker_options = {
    Group{none, Kind::harmless,
          "-shared -static -pie -no-pie -s -S -x -X -E -g -n -N -q -v -Bstatic -Bdynamic -dn -dy "
          "-Bsymbolic -Bsymbolic-functions -as-needed -no-as-needed -start-group -end-group -( -) "
          "-whole-archive -no-whole-archive -push-state -pop-state -gc-sections -no-gc-sections "
          "-no-undefined -no-undefined-version -allow-shlib-undefined -no-allow-shlib-undefined "
          "-export-dynamic -eh-frame-hdr -enable-new-dtags -disable-new-dtags -strip-all "
          "-strip-debug -fatal-warnings -no-fatal-warnings -warn-common -no-demangle -demangle "
          "-relax -no-relax -nostdlib -export-all-symbols -enable-auto-import -disable-auto-import "
          "-enable-auto-image-base -dynamicbase -nxcompat -high-entropy-va -no-insert-timestamp "
          "-kill-at -large-address-aware -dll -copy-dt-needed-entries -no-copy-dt-needed-entries "
          "-print-gc-sections -print-memory-usage -cref -gdb-index -no-keep-memory -warn-backrefs "
          "-dead_strip -search_paths_first -headerpad_max_install_names -enable-stdcall-fixup "
          "-no_pie -no_compact_unwind -all_load -force_load -bind_at_load -dead_strip_dylibs -ObjC "
          "-flat_namespace -no_warn_duplicate_libraries"},
    Group{joined, Kind::harmless,
          "-build-id -hash-style -icf -sort-common -threads -color-diagnostics -error-limit "
          "-compress-debug-sections -pack-dyn-relocs"},
    Group{
        required, Kind::harmless,
        "-rpath -rpath-link -soname -sysroot -dynamic-linker -version-script -dynamic-list -entry "
        "-script -undefined -wrap -exclude-libs -subsystem -stack -heap -image-base -arch "
        "-major-image-version -minor-image-version -framework -install_name -trace-symbol"},
    Group{required, Kind::side_output, "-Map -map -out-implib -output-def -dependency-file -pdb"},
    Group{required, Kind::unknown, "-plugin -plugin-opt -mllvm -defsym -oformat"},
    Group{required, Kind::output, "-output -o"},
    Group{required, Kind::library, "-library"},
    Group{required, Kind::library_directory, "-library-path -L*"},
    Group{required, Kind::harmless, "-z* -melf* -mi386* -m -O* -T* -R -h -e -u -y"},
};

// All of nvcc's own options must be here, or one would be taken for the host compiler's option of
// the same look. A test holds the list against `nvcc --help`.
constexpr std::array nvcc_options = {
    Group{
        none, Kind::harmless,
        "-c --compile -dc --device-c -dw --device-w -dlink --device-link -ptx --ptx -cubin --cubin "
        "-fatbin --fatbin -shared --shared -g --debug -G --device-debug -w --disable-warnings -v "
        "--verbose -m64 --m64 -MD -MMD -MP --generate-dependency-targets -lineinfo "
        "--generate-line-info -use_fast_math --use_fast_math -expt-relaxed-constexpr "
        "--expt-relaxed-constexpr -extended-lambda --extended-lambda -expt-extended-lambda "
        "--expt-extended-lambda -dlto --dlink-time-opt -forward-unknown-to-host-compiler "
        "--forward-unknown-to-host-compiler -forward-unknown-to-host-linker "
        "--forward-unknown-to-host-linker -forward-unknown-opts --forward-unknown-opts -pthread "
        "-fPIC -allow-unsupported-compiler --allow-unsupported-compiler "
        "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -Wno-deprecated-declarations "
        "--Wno-deprecated-declarations -Wreorder --Wreorder -Wdefault-stream-launch "
        "--Wdefault-stream-launch -Wmissing-launch-bounds --Wmissing-launch-bounds "
        "-Wext-lambda-captures-this --Wext-lambda-captures-this "
        "--generate-dependencies-with-compile "
        "-nodlink --no-device-link -Wall -Wextra -use-local-env --use-local-env -pg --profile "
        "-noeh --no-exceptions -restrict --restrict -res-usage --resource-usage -src-in-ptx "
        "--source-in-ptx -extra-device-vectorization --extra-device-vectorization -no-compress "
        "--no-compress -err-no --display-error-number -no-err-no --no-display-error-number"},
    Group{
        required, Kind::harmless,
        "-arch --gpu-architecture -code --gpu-code -gencode --generate-code -rdc -std --std -x --x "
        "--relocatable-device-code -ccbin --compiler-bindir -cudart --cudart -cudadevrt "
        "--cudadevrt -isystem --system-include -include --pre-include -maxrregcount "
        "--maxrregcount -Werror --Werror -diag-suppress --diag-suppress -diag-error --diag-error "
        "-diag-warn --diag-warn -MT --dependency-target-name -t --threads -default-stream "
        "--default-stream -fmad --fmad -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -m "
        "--machine --define-macro --undefine-macro --optimize -Ofc --Ofast-compile -dopt --dopt "
        "-ftemplate-depth --ftemplate-depth -ftemplate-backtrace-limit --ftemplate-backtrace-limit "
        "-frandom-seed --frandom-seed -split-compile --split-compile -compress-mode "
        "--compress-mode -static-global-template-stub --static-global-template-stub "
        "-device-entity-has-hidden-visibility --device-entity-has-hidden-visibility"},
    Group{required, Kind::side_output, "-MF --dependency-output"},
    Group{
        required, Kind::unknown,
        "-Xptxas --ptxas-options -Xnvlink --nvlink-options -Xcudafe -Xfatbin -Xarchive "
        "--archive-options -keep-dir --keep-dir -odir --output-directory -optf --options-file "
        "-fdevice-time-trace --fdevice-time-trace -time --time -arbin --archiver-binary -ldir "
        "--libdevice-directory -target-dir --target-directory -opt-info --optimization-info "
        "-split-compile-extended --split-compile-extended -run-args --run-args -idp "
        "--input-drive-prefix -ddp --dependency-drive-prefix -dp --drive-prefix -e --entries -hls "
        "--host-linker-script -brief-diag --brief-diagnostics -jtd --jump-table-density "
        "-device-stack-protector --device-stack-protector -sanitize --sanitize"},
    Group{none, Kind::unknown,
          "-lib -link -lto -ltoir -optix-ir -objtemp -fdevice-syntax-only -force-cl-env-setup"},
    Group{required, Kind::output, "--output-file -o"},
    Group{required, Kind::library, "--library -l*"},
    Group{required, Kind::library_directory, "--library-path -L*"},
    Group{required, Kind::include_directory, "--include-path -I*"},
    Group{required, Kind::harmless, "-D* -U* -O*"},
};

std::optional<KnownOption> find_in(std::span<const Group> groups, std::string_view word) {
  for (const Group& group : groups) {
    for (std::string_view rest = group.names; !rest.empty();) {
      std::string_view name = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
      const bool is_prefix = strip_suffix(name, "*");
      if (!word.starts_with(name)) continue;
      if (word.size() == name.size()) return KnownOption{name, group.value, group.kind};
      if (group.value == none || (!is_prefix && word[name.size()] != '=')) continue;
      return KnownOption{name, joined, group.kind, name.size() + (is_prefix ? 0 : 1)};
    }
  }
  return std::nullopt;
}

// The open-ended families: warnings, machine and debug options, and switches of code generation.
bool is_harmless_family(std::string_view word) {
  if (starts_with_any(word, {"-Wa,", "-Wp,"}))
    return is_one_of(word, {"-Wa,-mbig-obj", "-Wa,--noexecstack"}) ||
           (word.starts_with("-Wp,-D") && !contains(word.substr(4), ","));
  if (starts_with_any(word, {"-W", "-m"})) return !word.starts_with("-module");
  if (word.starts_with("-g")) return !starts_with_any(word, {"-gen", "-gsplit"});
  return word.starts_with("-f") && !contains(word, "=") &&
         !starts_with_any(
             word, {"-fdump",   "-fprofile",       "-ftest-coverage", "-fstack-usage", "-fopt-",
                    "-fsave",   "-ftime-trace",    "-fmodule",        "-fcallgraph",   "-fplugin",
                    "-fdeps",   "-fcompare-debug", "-frepo",          "-fcoverage",    "-filelist",
                    "-fdevice", "-fproc-stat",     "-fcs-profile",    "-fthinlto",     "-fcrash"});
}

KnownOption look_up_linker_option(std::string_view word) {
  const size_t extra_dash = word.starts_with("--") ? 1 : 0;
  std::optional<KnownOption> known = find_in(linker_options, word.substr(extra_dash));
  // "--mystery" is not -m with a value.
  if (known && (extra_dash == 0 || known->name.size() > 2)) {
    if (known->value_offset > 0) known->value_offset += extra_dash;
    return *known;
  }
  // Last, since -library and -large-address-aware begin alike.
  if (word == "-l") return {"-l", required, Kind::library};
  if (word.starts_with("-l")) return {"-l", joined, Kind::library, 2};
  return {word};
}

}  // namespace

KnownOption look_up_gnu_option(std::string_view word, Tool tool) {
  if (tool == Tool::gnu_linker) return look_up_linker_option(word);
  if (tool == Tool::nvcc) {
    if (const auto known = find_in(nvcc_options, word)) return *known;
    // nvcc refuses a host compiler's option, or passes it on.
    const KnownOption host = look_up_gnu_option(word, Tool::gnu_driver);
    return host.kind == Kind::harmless && host.value != required ? host : KnownOption{word};
  }
  if (const auto known = find_in(driver_options, word)) return *known;
  return {word, none, is_harmless_family(word) ? Kind::harmless : Kind::unknown};
}

}  // namespace linkdoctor
