"""Tiny projects, and what the tests of the wrapper and of each route ask of a build."""

import json
import os
import re
import subprocess
from pathlib import Path

# Calls zlib without its header, so only the link can fail: it needs -lz.
USES_ZLIB = 'extern "C" const char* zlibVersion();\nint main() { return !zlibVersion(); }\n'
MISSING_LIBRARY = "ld: cannot find -lnothing: No such file or directory"
FAIL = f"echo '{MISSING_LIBRARY}' >&2; exit 3"


def write(folder, files):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        if text.startswith("#!"):
            path.chmod(0o755)


def run(*command, cwd=None, **variables):
    """Runs a command with more variables. Both of its streams are in `stdout`."""
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=900,
        check=False,
    )


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def path_with(*folders):
    return os.pathsep.join([*map(str, folders), os.environ["PATH"]])


def diagnoses(output):
    """The text from each diagnosis' first line on."""
    return re.split(r"(?=linkdoctor: \d[\d,]* (?:error|warning))", output)[1:]


def reports(path):
    lines = path.read_text().splitlines() if path.exists() else []
    return [json.loads(line) for line in lines]


def assert_diagnosed_once(done, mention):
    assert done.returncode != 0, done.stdout
    found = diagnoses(done.stdout)
    assert len(found) == 1, done.stdout
    assert mention in found[0], done.stdout
    assert "[unknown" not in found[0], done.stdout
