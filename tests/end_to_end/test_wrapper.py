"""Whatever holds for a bare command holds for the wrapped one, and a failure is explained once."""

import fcntl
import json
import os
import pty
import select
import shutil
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path

import pytest
from builds import (
    FAIL,
    MISSING_LIBRARY,
    USES_ZLIB,
    assert_diagnosed_once,
    diagnoses,
    path_with,
    reports,
    run,
    succeed,
    write,
)

FAILING_TOOL = f"#!/bin/sh\n{FAIL}\n"
MISSES_ITS_ARGUMENT = '#!/bin/sh\necho "ld: cannot find -l$1"; exit 1\n'
TELLS_ITS_PATH = '#!/bin/sh\necho "$0" "$@"\n'


@pytest.fixture
def wrap(linkdoctor):
    def run_script(script, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        command = [linkdoctor, "bash", "-c", script, "bash", *arguments]
        return subprocess.run(command, timeout=60, check=False, **options)

    return run_script


def on_terminal(command, **variables):
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 30, 91, 0, 0))
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    subprocess.run(command, stdout=slave, stderr=slave, env=env, timeout=60, check=False)
    shown = b""
    while select.select([master], [], [], 0.2)[0]:
        shown += os.read(master, 65536)
    os.close(slave)
    os.close(master)
    return shown


def stand_in(linkdoctor, path):
    path.parent.mkdir(exist_ok=True)
    path.symlink_to(linkdoctor)
    return path


@pytest.mark.parametrize("status", [0, 1, 96, 127, 255])
def test_status_and_bytes_are_the_childs(wrap, status):
    done = wrap(rf"printf 'a\r\n\xb0\x00'; printf '\xff' >&2; exit {status}")
    assert (done.returncode, done.stdout, done.stderr) == (status, b"a\r\n\xb0\x00", b"\xff")


def test_arguments_input_and_descriptors_arrive(wrap):
    words = [b"", b'"a b"', b"--help", b"\xb0\xa1"]
    read, written = os.pipe()
    script = rf'printf "%s\0" "$@"; cat; echo token >&{written}'
    done = wrap(script, *words, input=b"input", pass_fds=[written])
    assert done.stdout == b"\0".join([*words, b"input"])
    assert os.read(read, 100) == b"token\n"


def test_the_child_gets_no_descriptor_or_signal_setting_of_ours(linkdoctor):
    def like_nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])

    for command in (["ls", "/proc/self/fd"], ["grep", "^Sig[BIC]", "/proc/self/status"]):
        bare = subprocess.check_output(command, preexec_fn=like_nohup)
        assert subprocess.check_output([linkdoctor, *command], preexec_fn=like_nohup) == bare


def test_streams_to_one_file_keep_their_order(wrap):
    done = wrap("for i in {1..300}; do echo o; echo e >&2; done", stderr=subprocess.STDOUT)
    assert done.stdout == b"o\ne\n" * 300


def test_a_terminal_keeps_its_size_and_line_ends(linkdoctor):
    assert on_terminal([linkdoctor, "sh", "-c", "stty size <&2"]) == b"30 91\r\n"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_an_interruption_reaches_the_child_and_gets_no_diagnosis(linkdoctor, number):
    script = f"trap 'exit 7' TERM INT HUP; echo '{MISSING_LIBRARY}'; while :; do sleep .05; done"
    with subprocess.Popen(
        [linkdoctor, "bash", "-c", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.communicate(timeout=30) == (b"", b"")
        assert process.returncode == 7


def test_a_killed_child_is_diagnosed_and_we_die_alike(wrap):
    done = wrap(f"echo '{MISSING_LIBRARY}'; kill -KILL $$")
    assert done.returncode == -signal.SIGKILL
    assert b"nothing" in done.stderr


def test_killing_the_wrapper_kills_the_child(linkdoctor, tmp_path):
    script = f"echo ready; sleep 1; touch {tmp_path}/survived"
    with subprocess.Popen([linkdoctor, "sh", "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    time.sleep(1.5)
    assert not (tmp_path / "survived").exists()


def test_a_grandchild_is_not_waited_for_but_still_heard(linkdoctor):
    command = [linkdoctor, "bash", "-c", "(read -r word; echo $word) <&0 &"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.wait(timeout=30) == 0
        assert process.communicate(b"late\n", timeout=30)[0] == b"late\n"


def test_a_closed_reader_ends_the_child(linkdoctor):
    assert succeed("bash", "-c", '"$0" yes | head -1; echo $PIPESTATUS', linkdoctor) == "y\n141\n"


def test_programs_are_found_as_by_a_shell(linkdoctor, tmp_path):
    write(tmp_path, {"true": "#!/bin/sh\nexit 9\n", "plain": "exit 4\n", "data": ""})
    (tmp_path / "plain").chmod(0o755)
    statuses = [
        run(linkdoctor, word, cwd=tmp_path).returncode
        for word in ("true", "./plain", "./data", "no-such-linker")
    ]
    assert statuses == [0, 4, 126, 127]


def test_only_glibc_is_loaded(linkdoctor):
    cache = Path(linkdoctor).parents[1] / "CMakeCache.txt"
    if not cache.exists() or "LINKDOCTOR_STATIC_DEPENDENCIES:BOOL=ON" not in cache.read_text():
        pytest.skip("not a build with static dependencies")
    needed = [
        line for line in succeed("readelf", "-d", linkdoctor).splitlines() if "NEEDED" in line
    ]
    assert not [
        line for line in needed if any(n in line for n in ("LLVM", "stdc++", "boost", "fmt"))
    ]


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["--"],
        ["--bogus", "true"],
        ["--lang"],
        ["--lang", "fr", "true"],
        ["--form", "json", "true"],
        ["explain", "--tree"],
        ["which"],
        ["check"],
        ["exports", "--objects", "a.o"],
        ["exports", "a.dll", "--users", "a.o"],
        ["exports", "a.dll", "--emit", "map"],
        ["rules", "a", "b"],
    ],
)
def test_bad_usage_is_explained_with_status_2(linkdoctor, words):
    done = subprocess.run([linkdoctor, *words], capture_output=True, check=False)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"linkdoctor" in done.stderr


def test_options_may_stand_on_either_side_of_a_subcommand(linkdoctor, tmp_path):
    write(tmp_path, {"log": MISSING_LIBRARY})
    before = run(linkdoctor, "--format=json", "explain", tmp_path / "log")
    after = run(
        linkdoctor, "explain", tmp_path / "log", "--format", "json", LINKDOCTOR_FORMAT="text"
    )
    assert json.loads(before.stdout)["findings"]
    assert before.stdout == after.stdout


def test_two_dashes_run_a_program_named_like_a_subcommand(linkdoctor, tmp_path):
    write(tmp_path, {"check": TELLS_ITS_PATH})
    assert succeed(linkdoctor, "--", "check", PATH=path_with(tmp_path)) == f"{tmp_path}/check\n"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "zh_CN.GBK"}, "zh-CN"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "ko:en"}, "ko"),
        ({"LANG": "C", "LANGUAGE": "ko"}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(linkdoctor, variables, language):
    unset = dict.fromkeys(["LINKDOCTOR_LANG", "LC_ALL", "LC_MESSAGES", "LANGUAGE"], "")
    chosen = run(linkdoctor, "--lang", language, "sh", "-c", FAIL).stdout
    assert run(linkdoctor, "sh", "-c", FAIL, **unset | variables).stdout == chosen
    assert chosen.isascii() == (language == "en")


def test_colour_is_for_terminals_unless_told_otherwise(linkdoctor):
    command = ["sh", "-c", FAIL]
    assert b"\x1b[" in on_terminal([linkdoctor, *command])
    assert b"\x1b[" in on_terminal([linkdoctor, linkdoctor, *command])
    assert b"\x1b[" not in on_terminal([linkdoctor, *command], NO_COLOR="1")
    assert b"\x1b[" not in on_terminal([linkdoctor, "--color", "never", *command])
    assert "\x1b[" not in run(linkdoctor, *command).stdout
    assert "\x1b[" in run(linkdoctor, "--color", *command, NO_COLOR="1").stdout


def test_verbose_logs_both_processes(linkdoctor):
    lines = run(linkdoctor, "--verbose", "sh", "-c", FAIL).stdout.splitlines()
    assert len({line.split()[0] for line in lines if line.startswith("linkdoctor[")}) == 2


def test_the_diagnosis_starts_a_line(linkdoctor):
    done = run(linkdoctor, "sh", "-c", f"printf '{MISSING_LIBRARY}'; exit 1")
    assert done.stdout.startswith(f"{MISSING_LIBRARY}\nlinkdoctor: ")


def test_disabled_it_adds_nothing(linkdoctor):
    done = run(linkdoctor, "sh", "-c", FAIL, LINKDOCTOR_DISABLE=1)
    assert (done.returncode, done.stdout) == (3, MISSING_LIBRARY + "\n")


def test_a_configure_probe_gets_no_diagnosis(linkdoctor, tmp_path):
    write(tmp_path, {"cc": FAILING_TOOL})
    done = run(linkdoctor, tmp_path / "cc", "-o", "conftest", "conftest.c")
    assert (done.returncode, done.stdout) == (3, MISSING_LIBRARY + "\n")


def test_nested_wrappers_speak_once_and_last(linkdoctor, tmp_path):
    write(tmp_path, {"sub/ld": FAILING_TOOL, "tmp/.keep": ""})
    build = f"cd sub; {linkdoctor} {linkdoctor} ./ld; echo last words; exit 2"
    done = run(linkdoctor, "--report", "r", "sh", "-c", build, cwd=tmp_path, TMPDIR="tmp")
    assert_diagnosed_once(done, "nothing")
    assert "last words" not in diagnoses(done.stdout)[0]
    assert len(reports(tmp_path / "r")) == 1
    assert os.listdir(tmp_path / "tmp") == [".keep"]


def test_each_failure_of_a_parallel_build_is_told(linkdoctor, tmp_path):
    write(tmp_path, {"ld": MISSES_ITS_ARGUMENT})
    build = f"for name in one two two; do {linkdoctor} ./ld $name & done; wait; exit 1"
    assert len(diagnoses(run(linkdoctor, "sh", "-c", build, cwd=tmp_path).stdout)) == 2


def test_a_build_that_succeeds_tells_only_of_failures_that_it_showed(linkdoctor, tmp_path):
    write(tmp_path, {"ld": FAILING_TOOL})
    inner = f"{linkdoctor} {tmp_path}/ld"
    assert succeed(linkdoctor, "sh", "-c", f"{inner} 2>/dev/null; true") == ""
    assert len(diagnoses(succeed(linkdoctor, "sh", "-c", f"{inner}; true"))) == 1


def test_the_outer_wrapper_tells_what_no_inner_one_did(linkdoctor, tmp_path):
    write(tmp_path, {"ld": MISSES_ITS_ARGUMENT})
    build = f"{linkdoctor} ./ld inner; ./ld outer"
    done = run(linkdoctor, "--report", "r", "sh", "-c", build, cwd=tmp_path)
    inner, outer = diagnoses(done.stdout)
    assert "inner" in inner
    assert "outer" in outer
    assert "inner" not in outer
    assert len(reports(tmp_path / "r")) == 2


def test_a_failed_build_is_not_blamed_on_a_silenced_probe(linkdoctor, tmp_path):
    write(tmp_path, {"ld": MISSES_ITS_ARGUMENT})
    build = f"{linkdoctor} ./ld probed >/dev/null; ./ld needed"
    done = run(linkdoctor, "--report", "r", "sh", "-c", build, cwd=tmp_path)
    assert_diagnosed_once(done, "needed")
    assert "probed" not in done.stdout + json.dumps(reports(tmp_path / "r")[0]["findings"])


@pytest.mark.parametrize(
    ("silence", "told"), [("", ["one.o", "two.o"]), ("2>/dev/null", ["two.o"])]
)
def test_two_links_that_print_the_same_line_are_told_apart(linkdoctor, tmp_path, silence, told):
    write(tmp_path, {"a.cpp": USES_ZLIB})
    succeed("sh", "-c", "g++ -c a.cpp -o one.o; cp one.o two.o", cwd=tmp_path)
    build = f"{linkdoctor} g++ one.o {silence}; g++ two.o"
    found = diagnoses(run(linkdoctor, "sh", "-c", build, cwd=tmp_path).stdout)
    assert len(found) == len(told)
    assert all(f"from {name}" in text for name, text in zip(told, found, strict=True))


@pytest.mark.parametrize("script", ['"$0" sh -c "$0 ./ld >log 2>&1"', '"$0" "$0" ./ld >log 2>&1'])
def test_a_step_that_is_logged_has_its_diagnosis_there_once(linkdoctor, tmp_path, script):
    write(tmp_path, {"ld": FAILING_TOOL})
    assert run("sh", "-c", script, linkdoctor, cwd=tmp_path).stdout == ""
    assert len(diagnoses((tmp_path / "log").read_text())) == 1


def test_a_wrapper_that_has_ended_is_not_written_to(linkdoctor):
    stale = succeed(linkdoctor, "printenv", "LINKDOCTOR_OUTER").rstrip("\n")
    assert_diagnosed_once(run(linkdoctor, "sh", "-c", FAIL, LINKDOCTOR_OUTER=stale), "nothing")


def test_verification_through_a_stand_in_is_not_diagnosed_again(linkdoctor, tmp_path):
    write(tmp_path, {"a.cpp": USES_ZLIB})
    succeed("g++", "-c", "a.cpp", cwd=tmp_path)
    tool = stand_in(linkdoctor, tmp_path / "bin/g++")
    variables = {"LINKDOCTOR_VERIFY": "always", "LINKDOCTOR_REPORT": tmp_path / "r"}
    done = run(linkdoctor, "g++", "a.o", cwd=tmp_path, PATH=path_with(tool.parent), **variables)
    assert_diagnosed_once(done, "-lz")
    (report,) = reports(tmp_path / "r")
    assert report["corrected_command"]["verified"]
    assert report["corrected_command"]["argv"][0] != str(tool)


def test_a_stand_in_skips_its_links_and_copies(linkdoctor, tmp_path):
    write(tmp_path, {"real/nvcc": TELLS_ITS_PATH, "copy/.keep": ""})
    stand_in(linkdoctor, tmp_path / "link/nvcc")
    shutil.copy(linkdoctor, tmp_path / "copy/nvcc")
    path = path_with(*(tmp_path / name for name in ("link", "copy", "real")))
    for folder in ("link", "copy"):
        output = succeed(tmp_path / folder / "nvcc", "--help", PATH=path)
        assert output == f"{tmp_path}/real/nvcc --help\n"


def test_a_stand_in_takes_the_variable_then_the_record(linkdoctor, tmp_path):
    write(tmp_path, {"a": TELLS_ITS_PATH, "b": TELLS_ITS_PATH})
    write(tmp_path, {"linkdoctor-ld.tool": f"{tmp_path}/b\n"})
    tool = stand_in(linkdoctor, tmp_path / "linkdoctor-ld")
    assert succeed(tool, LINKDOCTOR_TOOL=tmp_path / "a") == f"{tmp_path}/a\n"
    assert succeed(tool) == f"{tmp_path}/b\n"
    assert succeed(tool, LINKDOCTOR_TOOL=tool) == f"{tmp_path}/b\n"


def test_a_stand_in_without_its_tool_says_so(linkdoctor, tmp_path):
    done = run(stand_in(linkdoctor, tmp_path / "nvcc"), PATH=tmp_path)
    assert (done.returncode, done.stdout) == (127, "linkdoctor: nvcc: no such program\n")


def test_only_an_explicit_link_is_coreutils(linkdoctor, tmp_path):
    write(tmp_path, dict.fromkeys(["git/link", "git/unlink", "vc/link"], TELLS_ITS_PATH))
    path = f"{tmp_path}/git:{tmp_path}/vc"
    expected = f"{tmp_path}/vc/link /nologo\n"
    assert succeed(Path(linkdoctor).with_name("linkdoctor-link"), "/nologo", PATH=path) == expected
    assert succeed(linkdoctor, "/nologo", PATH=path) == expected
    assert succeed(linkdoctor, "link", PATH=path) == f"{tmp_path}/git/link\n"


@pytest.mark.parametrize("order", [("ours", "ccache"), ("ccache", "ours")])
def test_a_stand_in_and_ccache_do_not_loop(linkdoctor, require, tmp_path, order):
    require("ccache")
    stand_in(linkdoctor, tmp_path / "ours/g++")
    stand_in(shutil.which("ccache"), tmp_path / "ccache/g++")
    write(tmp_path, {"a.cpp": USES_ZLIB})
    path = path_with(*(tmp_path / name for name in order))
    options = {"cwd": tmp_path, "PATH": path, "CCACHE_DIR": tmp_path / "cache"}
    succeed("timeout", "30", "g++", "-c", "a.cpp", **options)
    assert_diagnosed_once(run("timeout", "30", "g++", "a.o", **options), "-lz")


def test_a_mistyped_subcommand_points_to_the_help(linkdoctor):
    done = run(linkdoctor, "explian", "build.log")
    assert done.returncode == 127
    assert "nor a subcommand; see linkdoctor --help" in done.stdout
