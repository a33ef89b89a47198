"""Each way of installing gives a linkdoctor that works with the checkout gone."""

import re
import shutil
import sys
import tarfile
from pathlib import Path

import pytest
from builds import (
    MISSING_LIBRARY,
    USES_ZLIB,
    assert_diagnosed_once,
    path_with,
    run,
    succeed,
    write,
)

REPOSITORY = Path(__file__).resolve().parents[2]
SUBCOMMANDS = ["explain", "which", "exports", "check", "rules"]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
OFFLINE = ["--no-build-isolation", "--no-index", "--no-deps"]

# A compiler launcher. Compiling everything again would take minutes for each way of installing, so
# an object that the build under test has is taken from there. Everything else is really done.
REUSE_OBJECTS = """#!/bin/sh
for word; do
  case $previous in -o) object=$word ;; -MF) dependencies=$word ;; esac
  previous=$word
done
test -f "{build}/$object" || exec "$@"
cp "{build}/$object" "$object" && echo "$object:" >"${{dependencies:-/dev/null}}"
"""


class Checkout:
    """A copy of the sources, to build from and then remove."""

    def __init__(self, folder, linkdoctor):
        self.path = folder / "checkout"
        generated = shutil.ignore_patterns("build", "build-*", "dist", ".*", "__pycache__")
        shutil.copytree(REPOSITORY, self.path, ignore=generated)
        write(folder, {"reuse": REUSE_OBJECTS.format(build=Path(linkdoctor).parents[1])})
        self.options = {"cwd": self.path, "CMAKE_CXX_COMPILER_LAUNCHER": folder / "reuse"}

    def run(self, *command):
        succeed(*command, **self.options)

    def remove(self):
        shutil.rmtree(self.path)


@pytest.fixture
def checkout(tmp_path, linkdoctor, require):
    require("ninja")  # It names objects from the top of the build folder, as REUSE_OBJECTS needs.
    return Checkout(tmp_path, linkdoctor)


def assert_works(prefix, folder):
    project = "cmake_minimum_required(VERSION 3.22)\nproject(demo CXX)\n"
    project += "find_package(LinkDoctor REQUIRED)\nlinkdoctor_enable()\nadd_executable(app a.cpp)\n"
    write(folder, {"log": MISSING_LIBRARY, "a.cpp": USES_ZLIB, "CMakeLists.txt": project})
    options = {"cwd": folder, "PATH": path_with(prefix / "bin")}
    assert_diagnosed_once(run(prefix / "bin/linkdoctor", "explain", "log", **options), "nothing")
    assert_diagnosed_once(run(prefix / "bin/linkdoctor", "g++", "a.cpp", **options), "-lz")
    assert_diagnosed_once(run(prefix / "bin/linkdoctor-g++", "a.cpp", **options), "-lz")
    succeed("cmake", "-B", "build", **options)
    assert_diagnosed_once(run("cmake", "--build", "build", **options), "zlibVersion")
    assert (prefix / "share/man/man1/linkdoctor.1").is_file()
    assert (prefix / "share/bash-completion/completions/linkdoctor").is_file()


def test_cmake_install_and_cpack(checkout, tmp_path):
    checkout.run("cmake", "-G", "Ninja", "-B", "build", "-DLINKDOCTOR_BUILD_TESTS=OFF")
    checkout.run("cmake", "--build", "build", "--target", "linkdoctor")
    checkout.run("cmake", "--install", "build", "--prefix", tmp_path / "installed")
    checkout.run("cpack", "--config", "build/CPackConfig.cmake", "-B", tmp_path / "packed")
    checkout.remove()
    with tarfile.open(next((tmp_path / "packed").glob("*.tar.gz"))) as archive:
        assert all(not Path(member.linkname).is_absolute() for member in archive)
    succeed("tar", "-xf", archive.name, cwd=tmp_path)
    moved = (tmp_path / "installed").rename(tmp_path / "moved elsewhere")
    for number, prefix in enumerate([moved, next(tmp_path.glob("linkdoctor-*"))]):
        folder = tmp_path / f"user{number}"
        assert_works(prefix, folder)
        done = run("g++", "a.cpp", f"-B{prefix}/libexec/linkdoctor", cwd=folder)
        assert_diagnosed_once(done, "-lz")


def test_wheel(checkout, tmp_path):
    pytest.importorskip("scikit_build_core")
    checkout.run(*PIP, "wheel", *OFFLINE, "-w", tmp_path, ".")
    checkout.remove()
    prefix = tmp_path / "venv"
    succeed(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", prefix)
    python = prefix / "bin/python"
    succeed(*PIP, "--python", python, "install", *OFFLINE, next(tmp_path.glob("*-py3-none-*.whl")))
    assert_works(prefix, tmp_path / "user")
    found = succeed(
        python, "-c", "import linkdoctor; print(linkdoctor.find_program())", cwd=tmp_path
    )
    assert found == f"{prefix}/bin/linkdoctor\n"
    assert any(prefix.glob("lib/*/site-packages/linkdoctor/py.typed"))


def test_pip_from_git(checkout, require, tmp_path):
    require("git")
    pytest.importorskip("scikit_build_core")
    checkout.run("git", "init", "--quiet")
    checkout.run("git", "add", ".")
    checkout.run(
        "git", "-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-qm", "."
    )
    prefix = tmp_path / "prefix"
    checkout.run(*PIP, "install", *OFFLINE, "-I", "--prefix", prefix, f"git+file://{checkout.path}")
    checkout.remove()
    assert_works(prefix, tmp_path / "user")


def share_folder(linkdoctor):
    return Path(linkdoctor).parents[1] / "share"


@pytest.fixture
def complete(linkdoctor):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _linkdoctor'
    script += '; echo "${COMPREPLY[@]}"'
    file = share_folder(linkdoctor) / "bash-completion/completions/linkdoctor"
    return lambda *words: succeed("bash", "-c", script, file, "linkdoctor", *words).split()


@pytest.mark.parametrize("subcommand", SUBCOMMANDS)
def test_manual_and_completion_know_every_option(linkdoctor, complete, subcommand):
    listed = succeed(linkdoctor, subcommand, "--help").split("\nOptions", 1)[1]
    options = set(re.findall(r"--[a-z]+", listed))
    assert set(complete(subcommand, "--")) == options
    manual = (share_folder(linkdoctor) / "man/man1/linkdoctor.1").read_text().replace("\\-", "-")
    for word in [subcommand, *options, *re.findall(r"LINKDOCTOR_\w+", listed)]:
        assert word in manual


def test_completion_of_values_and_subcommands(complete):
    assert complete("--lang", "z") == ["zh-CN"]
    assert complete("exports", "--emit", "v") == ["version-script"]
    assert "explain" in complete("--report", "check", "--color", "never", "expl")
    assert complete("--format", "=", "json", "check", "--t") == ["--tree"]
    assert complete("g++", "--t") == []
