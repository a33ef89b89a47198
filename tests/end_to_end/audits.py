"""What the tests of exports, check and which share."""

import json
import os
import re
import subprocess

import fired
from builds import write

LANGUAGES = {"en": "[a-z]", "ko": "[가-힣]", "zh-CN": "[一-鿿]"}
FORMATS = ["text", "json", "markdown", "github"]


class Project:
    """A folder to build in, and to ask linkdoctor about."""

    def __init__(self, linkdoctor, folder):
        self.linkdoctor = linkdoctor
        self.folder = folder
        folder.mkdir(exist_ok=True)
        (folder / ".git").mkdir()  # The search for files stops at a project's root.

    def write(self, files):
        write(self.folder, files)

    def run(self, command, **variables):
        return subprocess.run(
            command,
            shell=isinstance(command, str),
            cwd=self.folder,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )

    def build(self, *commands):
        for command in commands:
            done = self.run(command)
            assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"

    def ask(self, *words, **variables):
        return self.run([self.linkdoctor, *map(str, words)], **variables)

    def report(self, subcommand, *words, **variables):
        done = self.ask(subcommand, "--format", "json", *words, **variables)
        assert done.returncode in (0, 1), done.stderr
        report = json.loads(done.stdout)
        assert done.returncode == bool(report["findings"])
        fired.note(report["findings"])
        return report

    def refuses(self, words, reason):
        done = self.ask(*words)
        assert (done.returncode, done.stdout) == (2, "")
        assert reason in done.stderr

    def speaks_every_way(self, subcommand, *words, mention):
        for language, letters in LANGUAGES.items():
            for form in FORMATS:
                done = self.ask(subcommand, "--lang", language, "--format", form, *words)
                assert (done.returncode, done.stderr) == (1, ""), (language, form)
                assert mention in done.stdout
                assert re.search(letters, done.stdout), done.stdout
                assert not re.search(
                    r"\{[a-z._|]+\}|(exports|check|which)-[a-z]+\b(?!\.)", done.stdout
                )
                if form == "github":
                    assert all(line.startswith("::") for line in done.stdout.splitlines())


def rules(report):
    return [finding["rule"] for finding in report["findings"]]


def causes(report):
    return [finding["cause"] for finding in report["findings"]]


def said(part):
    """All the text of a report or a finding."""
    if isinstance(part, dict):
        return said(list(part.values()))
    return "\n".join(map(said, part)) if isinstance(part, list) else str(part)
