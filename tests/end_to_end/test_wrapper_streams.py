"""Wherever a command's streams lead, it does wrapped what it does bare."""

import os
import pty
import resource
import select
import signal
import subprocess
import sys
import time

import pytest
from builds import MISSING_LIBRARY, USES_ZLIB, diagnoses, run, write


@pytest.fixture
def both_ways(linkdoctor, tmp_path):
    """Runs a script with $L empty and then linkdoctor, and gives each run's status and `out`."""
    write(tmp_path, {"a.c": "#include <stdio.h>\nint main(void) { return 0; }\n"})

    def run_both(script):
        results = []
        for prefix in ("", linkdoctor):
            (tmp_path / "out").write_bytes(b"before\n")
            status = run("bash", "-c", script, cwd=tmp_path, L=prefix).returncode
            results.append((status, (tmp_path / "out").read_bytes()))
        return results

    return run_both


@pytest.mark.parametrize(
    "script",
    [
        "$L gcc -E a.c >/dev/full",
        "$L sh -c 'echo text' >/dev/full",
        "$L sh -c 'echo text' 1<out",
        "ulimit -f 1; $L gcc -E a.c >out",
        "ulimit -f 1; trap '' XFSZ; $L gcc -E a.c >out 2>&1",
        "ulimit -f 1; $L head -c 5000 /dev/zero >>out",
    ],
)
def test_output_that_cannot_be_written_fails_the_command(both_ways, script):
    bare, wrapped = both_ways(script)
    assert bare[0] != 0
    assert wrapped == bare


@pytest.mark.parametrize(
    "command",
    [
        "import os; os.write(1, b'....body'); os.lseek(1, 0, 0); os.write(1, b'head')",
        "import os; os.write(1, b'too long'); os.ftruncate(1, 3); os.fsync(1)",
        "import os, stat; assert stat.S_ISREG(os.fstat(1).st_mode)",
    ],
)
@pytest.mark.parametrize("redirection", [">out", ">>out", ">out 2>&1"])
def test_a_file_stays_a_file(both_ways, command, redirection):
    bare, wrapped = both_ways(f'$L {sys.executable} -c "{command}" {redirection}')
    assert bare[0] == 0
    assert wrapped == bare


@pytest.mark.parametrize("redirection", [">out", "2>out", ">out 2>&1", ">>out 2>&1"])
@pytest.mark.parametrize("launcher", ["", "sh -c '\"$@\"' sh"])
def test_errors_in_a_file_are_diagnosed(linkdoctor, tmp_path, launcher, redirection):
    write(tmp_path, {"a.cpp": USES_ZLIB, "out": f"{MISSING_LIBRARY}\n"})
    done = run("sh", "-c", f"{linkdoctor} {launcher} g++ a.cpp {redirection}", cwd=tmp_path)
    (diagnosis,) = diagnoses(done.stdout + (tmp_path / "out").read_text())
    assert "-lz" in diagnosis
    assert "nothing" not in diagnosis


def test_a_size_limit_is_the_childs_signal(linkdoctor, tmp_path):
    with (tmp_path / "out").open("wb") as out:
        done = subprocess.run(
            [linkdoctor, "head", "-c", "5000", "/dev/zero"],
            stdout=out,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            check=False,
        )
    assert done.returncode == -signal.SIGXFSZ


def type_at(command, prompt, keys):
    """Types once the prompt shows. Gives what the terminal showed, and the status."""
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvpe(command[0], command, os.environ | {"TERM": "xterm", "LESS": ""})
    shown, deadline = b"", time.monotonic() + 30
    while time.monotonic() < deadline:
        if not select.select([terminal], [], [], 0.1)[0]:
            continue
        try:
            shown += os.read(terminal, 65536)
        except OSError:  # Everything on the terminal has ended.
            break
        if keys and prompt in shown:
            os.write(terminal, keys)
            keys = b""
    else:
        os.kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    os.close(terminal)
    return shown, status


def test_a_curses_program_gets_its_keys(linkdoctor):
    program = "import curses, sys; sys.exit(curses.wrapper(lambda s: s.addstr('GO') or s.getch()))"
    assert type_at([linkdoctor, sys.executable, "-c", program], b"GO", b"q")[1] == ord("q")


def test_a_pager_gets_its_keys(linkdoctor, require):
    require("less")
    assert type_at([linkdoctor, "sh", "-c", "seq 1000 | less -PWAITING"], b"WAITING", b"q")[1] == 0


def test_a_password_is_not_echoed(linkdoctor):
    script = "stty -echo <&1; echo Word:; read -r word; echo ${#word}"
    shown, status = type_at([linkdoctor, "bash", "-c", script], b"Word:", b"sesame\n")
    assert (shown.split(), status) == ([b"Word:", b"6"], 0)
