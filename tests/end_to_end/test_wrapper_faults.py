"""Whatever goes wrong around us or in us, the child's result stands."""

import os
import resource
import shutil
import signal
import subprocess
import time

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


@pytest.fixture
def project(tmp_path):
    """A folder whose a.o needs -lz, with an empty tmp/."""
    write(tmp_path, {"a.cpp": USES_ZLIB})
    succeed("g++", "-c", "a.cpp", cwd=tmp_path)
    (tmp_path / "tmp").mkdir()
    return tmp_path


def link_whose_trial_does(script, linkdoctor, project, **variables):
    """Starts a failing link. When the corrected command is tried, `script` runs in its place."""
    trial = f'touch "$TMPDIR/output" {project}/trying; {script}'
    compiler = f'#!/bin/sh\ncase "$*" in *-lz*|*libz*) {trial};; esac\nexec g++ "$@"\n'
    write(project, {"bin/g++": compiler})
    usual = {"TMPDIR": str(project / "tmp"), "HOME": str(project), "LINKDOCTOR_VERIFY": "always"}
    return subprocess.Popen(
        [linkdoctor, project / "bin/g++", "a.o"],
        cwd=project,
        env=os.environ | usual | variables,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("script", "variables", "reason"),
    [
        ("kill -SEGV $PPID; exit", {}, "it crashed with signal 11"),
        ("sleep 60", {"LINKDOCTOR_TIMEOUT": "1"}, "it took more than 1 s (LINKDOCTOR_TIMEOUT)"),
    ],
)
def test_a_failed_diagnosis_is_one_line(linkdoctor, project, script, variables, reason):
    process = link_whose_trial_does(script, linkdoctor, project, **variables)
    errors = process.communicate(timeout=30)[1]
    assert process.returncode == 1
    assert errors.endswith(f"exit status\nlinkdoctor: no diagnosis: {reason}\n")
    assert os.listdir(project / "tmp") == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_trial_leaves_nothing(linkdoctor, project, number):
    process = link_whose_trial_does("sleep 60", linkdoctor, project)
    wait_for((project / "trying").exists)
    os.killpg(process.pid, number)
    process.communicate(timeout=30)
    assert process.returncode == -number  # A shell stops its script only if we die of the signal.
    wait_for(lambda: not os.listdir(project / "tmp"))


def test_a_slow_trial_is_given_up_by_default(linkdoctor, project):
    process = link_whose_trial_does("sleep 600", linkdoctor, project, LINKDOCTOR_VERIFY="auto")
    errors = process.communicate(timeout=60)[1]
    assert "-lz" in errors
    assert "command works" not in errors
    assert os.listdir(project / "tmp") == []


def test_the_findings_come_before_a_slow_trial_ends(linkdoctor, project):
    script = "until test -e go; do sleep .05; done"
    process = link_whose_trial_does(script, linkdoctor, project)
    while "trying the fix" not in (line := process.stderr.readline()):
        assert line
    (project / "go").touch()
    rest = process.communicate(timeout=30)[1]
    assert "corrected command works" in rest
    assert "1 cause" not in rest


@pytest.mark.parametrize("route", ["ccache gcc", "gcc", "masks/gcc"])
def test_a_trial_stays_out_of_ccache(linkdoctor, require, project, route):
    require("ccache")
    write(project, {"m.c": "double cos(double); int main(int c, char** v) { return cos(c); }\n"})
    (project / "masks").mkdir()
    (project / "masks/gcc").symlink_to(shutil.which("ccache"))
    variables = {"CCACHE_DIR": project / "cache", "PATH": path_with(project / "masks")}
    done = run(linkdoctor, "--verify", "always", *route.split(), "m.c", cwd=project, **variables)
    assert "corrected command works" in done.stdout
    assert not list((project / "cache").rglob("*[RM]"))


def test_a_trial_leaves_no_file_of_nvccs(linkdoctor, require, project):
    require("nvcc")
    command = ["nvcc", "a.o", "-o", "app", "--time", "times.csv"]
    run(*command, cwd=project)
    rows = len((project / "times.csv").read_text().splitlines())
    (project / "times.csv").unlink()
    assert "-lz" in run(linkdoctor, "--verify", "always", *command, cwd=project).stdout
    assert len((project / "times.csv").read_text().splitlines()) == rows


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_streams_stay_closed(linkdoctor, tmp_path, closing):
    probe = "for n in 0 1 2; do test -e /proc/$$/fd/$n && open=$open$n; done; echo $open >>seen"
    write(tmp_path, {"tool": f"#!/bin/bash\n{probe}\n{FAIL}\n"})
    for prefix in ("", linkdoctor):
        assert run("sh", "-c", f"{prefix} ./tool {closing}", cwd=tmp_path).returncode == 3
    bare, wrapped = (tmp_path / "seen").read_text().splitlines()
    assert wrapped == bare


def test_a_diagnosis_that_cannot_be_written_leaves_the_status(linkdoctor):
    assert run("sh", "-c", '"$0" sh -c "$1" 2>/dev/full', linkdoctor, FAIL).returncode == 3


def test_a_subcommand_reports_a_full_disk(linkdoctor):
    done = run("sh", "-c", '"$0" rules >/dev/full', linkdoctor)
    assert done.returncode == 2
    assert "No space left" in done.stdout


def test_files_that_cannot_grow_lose_no_diagnosis_and_get_no_half_line(linkdoctor, tmp_path):
    write(tmp_path, {"report": "{}\n"})
    done = subprocess.run(
        [linkdoctor, "--report", tmp_path / "report", linkdoctor, "sh", "-c", FAIL],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
        check=False,
    )
    assert done.returncode == 3
    assert "nothing" in diagnoses(done.stdout)[-1]
    assert "cannot append to the report" in done.stdout
    assert (tmp_path / "report").read_text() == "{}\n"
    assert os.listdir(tmp_path) == ["report"]


@pytest.mark.parametrize("folder", ["/no/such/folder", "/proc", "/dev/null"])
def test_an_unusable_temporary_folder(linkdoctor, project, folder):
    command = [linkdoctor, "--verify", "always", "ld", "-shared", "-z", "defs", "a.o"]
    done = run(*command, cwd=project, TMPDIR=folder)
    assert done.returncode == 1
    assert_diagnosed_once(done, "-lz")


def test_a_removed_working_folder(linkdoctor, tmp_path):
    done = run("sh", "-c", 'rmdir "$PWD"; exec "$0" bash -c "$1"', linkdoctor, FAIL, cwd=tmp_path)
    assert done.returncode == 3
    assert_diagnosed_once(done, "nothing")


def test_damaged_and_endless_inputs_on_the_search_path(linkdoctor, project):
    (project / "lib").mkdir()
    os.mkfifo(project / "lib/libfifo.so")
    (project / "lib/libloop.a").symlink_to("libloop.a")
    (project / "lib/again").symlink_to(".")
    (project / "lib/libcut.so").write_bytes(open(shutil.which("true"), "rb").read(700))
    (project / "lib/cut.o").write_bytes((project / "a.o").read_bytes()[:200])
    done = run(linkdoctor, "g++", "a.o", "-Llib", cwd=project)
    assert done.returncode == 1
    assert_diagnosed_once(done, "-lz")


def test_a_broken_rule_file_is_named(linkdoctor, tmp_path):
    write(tmp_path, {"mine.toml": "format = 1\n[[rule]\n"})
    assert succeed(linkdoctor, "true", LINKDOCTOR_RULES=tmp_path) == ""
    done = run(linkdoctor, "sh", "-c", FAIL, LINKDOCTOR_RULES=tmp_path)
    assert done.returncode == 3
    assert "mine.toml:2" in done.stdout


@pytest.mark.parametrize(
    "name",
    "LANG FORMAT REPORT VERIFY WARNINGS RULES ENCODING COLOR TIMEOUT OUTER PASSED TOOL".split(),
)
def test_a_bad_variable_never_stops_a_build(linkdoctor, name):
    variable = {f"LINKDOCTOR_{name}": "/no/such/value"}
    assert succeed(linkdoctor, "echo", "built", **variable) == "built\n"
    done = run(linkdoctor, "sh", "-c", FAIL, **variable)
    assert done.returncode == 3
    assert "linkdoctor: " in done.stdout


def test_a_subcommand_refuses_a_bad_variable(linkdoctor):
    done = run(linkdoctor, "rules", LINKDOCTOR_FORMAT="xml")
    assert done.returncode == 2
    assert "LINKDOCTOR_FORMAT" in done.stdout


def test_64_wrappers_share_one_report(linkdoctor, tmp_path):
    script = 'for i in {1..200}; do echo "a.o: undefined reference to \\`f$0_$i\'"; done; exit 1'
    command = [linkdoctor, "--report", tmp_path / "report", "bash", "-c", script]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen([*command, str(n)], **quiet) for n in range(64)]
    assert [process.wait(timeout=300) for process in processes] == [1] * 64
    first_symbols = {r["findings"][0]["symbols"][0]["name"] for r in reports(tmp_path / "report")}
    assert len(first_symbols) == 64


def test_a_gigabyte_of_output_takes_bounded_memory(linkdoctor):
    chatter = "yes '[1/9] Building CXX object src/CMakeFiles/app.dir/main.cpp.o' | head -n 9000000"
    script = f"{chatter}; echo '{MISSING_LIBRARY}'; {chatter}; exit 3"
    command = [linkdoctor, "sh", "-c", script]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert b"nothing" in process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 3
    assert usage.ru_maxrss < 300 * 1024


def test_a_stalled_reader_does_not_keep_us_from_being_stopped(linkdoctor):
    with subprocess.Popen([linkdoctor, "yes"], stdout=subprocess.PIPE) as process:
        process.stdout.read(1)
        time.sleep(0.2)
        process.terminate()
        assert process.wait(timeout=30) == -signal.SIGTERM
