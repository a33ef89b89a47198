"""A failure gets the same findings in every language that GCC, binutils, make and glibc speak."""

import json
import os
import shlex
import subprocess

import pytest
from translated_messages import LINES, languages

# Each has its own gaps: Korean, for one, translates only the C library.
SPOKEN = ("de", "es", "fr", "ja", "ko", "ru", "sv", "uk", "zh_CN")

SOURCES = {
    "main.c": "int main(void) { return 0; }",
    "main.f90": "module ledger\nend module",
    "ledger.h": "int tally(void);",
    "includes.c": '#include "absent.h"',
    "modern.cpp": "#error This header requires C++17",
    "kernel.cpp": "int lane() { return threadIdx.x; }",
    "Makefile": "main.o:\n\t@killed/cc1",
}
SIGNALS = {"killed": 9, "file-size": 25, "cpu-time": 24, "terminated": 15, "crashed": 11}

# A command, and the rule that explains its failure.
FAILURES = {
    "gcc -c includes.c": "header-not-found",
    "gcc -c absent.c": "source-file-missing",
    "g++ -c modern.cpp": "newer-standard-required",
    "g++ -c kernel.cpp": "cuda-code-in-host-compiler",
    "gcc -c main.c -fabsent": "unknown-option",
    "gcc main.c -labsent": "library-not-found",
    "gcc main.c -Wl,-m,absent": "linker-for-other-target",
    "gcc -c main.c -o obj/main.o": "output-blocked",
    "gcc -c main.c -o killed": "output-blocked",
    "gcc -c main.c -MMD -o obj/main.o": "output-blocked",
    "gcc -S main.c -o obj/main.s": "output-blocked",
    "gcc -E main.c -o obj/main.i": "output-blocked",
    "gcc ledger.h -o obj/ledger.h.gch": "output-blocked",
    "gcc main.c -o obj/app": "output-blocked",
    "gcc main.c -Wl,-Map=obj/app.map": "output-blocked",
    "gfortran -c main.f90 -Jobj": "output-blocked",
    "clang -c main.c -o obj/main.o": "output-blocked",
    "clang -c main.c -MD -MF obj/main.d": "output-blocked",
    "gcc -Bkilled -c main.c": "tool-killed",
    "gcc -Bfile-size -c main.c": "file-size-limit",
    "gcc -Bcpu-time -c main.c": "cpu-time-limit",
    "gcc -Bterminated -c main.c": "tool-interrupted",
    "gcc -Bcrashed -c main.c": "tool-crashed",
    "gcc -Bkilled -lm": "tool-killed",
    "gcc -Bfile-size -lm": "file-size-limit",
    "gcc -Bcrashed -lm": "tool-crashed",
    "make -B": "tool-killed",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    for name, text in SOURCES.items():
        (folder / name).write_text(text + "\n")
    # Stand-ins for the compiler proper and the linker, which die of a signal.
    for name, signal in SIGNALS.items():
        (folder / name).mkdir()
        for tool in ("cc1", "ld"):
            (folder / name / tool).write_text(f"#!/bin/sh\nulimit -c 0\nkill -{signal} $$\n")
            (folder / name / tool).chmod(0o755)
    return folder


def findings(linkdoctor, log):
    explained = subprocess.run(
        [linkdoctor, "explain", "--format", "json", "-"], input=log, capture_output=True
    )
    assert explained.returncode in (0, 1), explained.stderr
    return [
        [finding[key] for key in ("rule", "cause", "confidence", "error_count", "fixes")]
        for finding in json.loads(explained.stdout)["findings"]
    ]


def assert_all_read_as_english(linkdoctor, english_log, logs):
    translated = set(logs) - {english_log}
    if not translated:
        pytest.skip("no translation of this failure is installed")
    english = findings(linkdoctor, english_log)
    different = {
        log.decode(errors="replace"): found
        for log in translated
        if (found := findings(linkdoctor, log)) != english
    }
    assert different == {}, f"English gives {english}"


@pytest.mark.parametrize("command", FAILURES)
def test_a_real_failure_reads_as_in_english(linkdoctor, require, project, command):
    words = shlex.split(command)
    require(words[0])

    def output(language):
        failed = subprocess.run(
            words,
            cwd=project,
            env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": language},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert failed.returncode != 0
        return failed.stdout

    english_log = output("en")
    assert [finding[0] for finding in findings(linkdoctor, english_log)] == [FAILURES[command]]
    if words[0] != "clang":  # It speaks only English.
        assert_all_read_as_english(linkdoctor, english_log, map(output, SPOKEN))


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.printed("C"))
def test_every_translation_of_a_line_reads_as_in_english(linkdoctor, line):
    logs = [line.printed(language).encode() + b"\n" for language in languages(*line.domains())]
    assert_all_read_as_english(linkdoctor, line.printed("C").encode() + b"\n", logs)


def test_a_translated_reason_is_found_deep_in_a_large_log(linkdoctor):
    noise = "".join(f"copying page{number}.html to the site\n" for number in range(200_000))
    error = "ledger.c:1:10: fatal error: ledger.h: 그런 파일이나 디렉터리가 없습니다\n"
    found = findings(linkdoctor, (noise + error + noise).encode())
    assert [finding[1] for finding in found] == ["missing-header"]
