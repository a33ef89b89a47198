"""Wraps each broken build of tests/scenarios and judges the diagnosis.

tests/scenarios/README.md describes the fields of a scenario.
"""

import json
import os
import re
import shlex
import subprocess
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import fired
import pytest

from samples import ties_in

SCENARIOS = Path(__file__).resolve().parents[1] / "scenarios"
TIMEOUT_SECONDS = 180

# Arguments that make a link pass without mending it, or skip it.
SILENCING = re.compile(
    r"--(warn-)?unresolved-symbols|--allow-(multiple-definition|shlib-undefined)"
    r"|--noinhibit-exec|--defsym|\b(muldefs|undefs)$|^-(c|r|E|S|fsyntax-only)$"
    r"|(?i:^[-/](force|alternatename|include|nodefaultlib)(:|$))"
)
# Arguments whose removal has the same effect.
STRICTNESS = re.compile(r"--no-undefined|\bdefs$|--fatal-warnings|(?i:^[-/]wx$)")
# Turning a program into a library only helps where the entry point was the fault.
LIBRARY_OUTPUT = re.compile(r"^-shared$|(?i:^[-/](dll|noentry)$)")


@dataclass(frozen=True)
class Scenario:
    topic: str
    name: str
    needs: list[str]
    command: list[str]
    causes: list[str]
    mentions: list[str]
    corrected: str
    repair: str
    files: dict[str, str] = field(default_factory=dict)
    prepare: str = ""
    never_mentions: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    directory: str = "."

    def __post_init__(self):
        if self.corrected not in ("yes", "no", "either"):
            raise ValueError(f"{self.name}: corrected must be yes, no or either")


def all_scenarios():
    return [
        Scenario(topic=path.stem, **table)
        for path in sorted(SCENARIOS.glob("*.toml"))
        for table in tomllib.loads(path.read_text(encoding="utf-8"))["scenario"]
    ]


def each_scenario():
    return [
        pytest.param(each, id=f"{each.topic}/{each.name}", marks=pytest.mark.fires(*each.rules))
        for each in all_scenarios()
    ]


class Build:
    """A scenario's files in ROOT/project/work, with a temporary folder of its own."""

    def __init__(self, scenario, root):
        self.scenario = scenario
        self.project = root / "project"
        self.work = self.project / "work"
        self.folder = self.work / scenario.directory
        self.temporary = root / "tmp"
        self.report = root / "report.jsonl"
        self.environment = os.environ | {"LC_ALL": "C.UTF-8", "TMPDIR": str(self.temporary)}
        for name, value in scenario.environment.items():
            self.environment[name] = value.replace("{work}", str(self.work))

    def prepare(self):
        self.temporary.mkdir()
        self.folder.mkdir(parents=True)
        for name, content in self.scenario.files.items():
            path = self.work / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content.rstrip("\n") + "\n", encoding="utf-8")
        done = self.script(self.scenario.prepare, self.work)
        assert done.returncode == 0, f"prepare failed:\n{done.stdout}{done.stderr}"

    def run(self, argv, folder=None, **variables):
        return subprocess.run(
            argv,
            cwd=folder or self.folder,
            env=self.environment | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )

    def script(self, text, folder=None):
        prelude = f"source {shlex.quote(str(SCENARIOS / 'helpers.sh'))}"
        again = f'again() {{ {shlex.join(self.scenario.command)} "$@"; }}'
        return self.run(["bash", "-ec", f"{prelude}\n{again}\n{text}"], folder)

    def snapshot(self):
        return {str(path.relative_to(self.project)): state(path) for path in self.walk()}

    def walk(self):
        for folder, folders, files in os.walk(self.project):
            yield from (Path(folder, name) for name in folders + files)

    def stable_lines(self, output):
        """Output without the names that a driver makes up for its temporary files."""
        return re.sub(re.escape(str(self.temporary)) + r"/[\w.-]+", "TMP", output).splitlines()

    def arguments(self, argv):
        """The words of a command and of the response files that it names."""
        words = set(argv)
        for path in (self.folder / word[1:] for word in argv if word.startswith("@")):
            if path.is_file():
                raw = path.read_bytes()
                text = raw.decode("utf-16" if b"\0" in raw else "utf-8")
                words |= self.arguments(text.replace('"', "").split())
        return words


def state(path):
    if path.is_symlink():
        return os.readlink(path)
    return path.read_bytes() if path.is_file() else None  # Reading a FIFO would block.


@pytest.fixture
def build(scenario, require):
    require(*scenario.needs)
    # Not tmp_path: its neighbours hold other scenarios' libraries, and its name holds the answer.
    with tempfile.TemporaryDirectory() as root:
        prepared = Build(scenario, Path(root).resolve())
        prepared.prepare()
        yield prepared


def check_child_is_undisturbed(build, bare, wrapped):
    assert wrapped.returncode == bare.returncode
    assert build.stable_lines(wrapped.stdout) == build.stable_lines(bare.stdout)
    # Sorted, because mold and lld report from several threads.
    expected = build.stable_lines(bare.stderr)
    printed = build.stable_lines(wrapped.stderr)
    assert sorted(printed[: len(expected)]) == sorted(expected)
    assert printed[len(expected) :], "no diagnosis follows the tool's output"


def wording(findings):
    parts = []
    for finding in findings:
        parts += [finding["summary"], *finding["evidence"]]
        parts += [f"{fix['text']} {fix.get('snippet', '')}" for fix in finding["fixes"]]
    return "\n".join(parts).lower()


def check_findings(scenario, findings):
    assert {finding["cause"] for finding in findings} == set(scenario.causes)
    assert {finding["rule"] for finding in findings} >= set(scenario.rules)
    said = wording(findings)
    for mention in scenario.mentions:
        assert any(form in said for form in mention.lower().split("|")), f"{mention} is not named"
    for decoy in scenario.never_mentions:
        assert decoy.lower() not in said, f"the decoy {decoy} is named"


def check_nothing_is_silenced(build, argv):
    old, new = build.arguments(build.scenario.command), build.arguments(argv)
    assert not [word for word in old - new if STRICTNESS.search(word)]
    assert not [word for word in new - old if SILENCING.search(word)]
    if "entry-point" not in build.scenario.causes:
        assert not [word for word in new - old if LIBRARY_OUTPUT.search(word)]


def check_corrected_command(build, corrected):
    due = build.scenario.corrected
    if not corrected:
        assert due != "yes", "no corrected command"
        return
    assert due != "no", f"the fix is not in the command, yet {corrected['argv']} is offered"
    assert corrected["verified"] or due == "either", "the corrected command is not verified"
    check_nothing_is_silenced(build, corrected["argv"])
    before = build.snapshot()
    done = build.run(corrected["argv"])
    assert done.returncode == 0, f"{shlex.join(corrected['argv'])} fails:\n{done.stderr}"
    assert build.snapshot() != before, "the corrected command builds nothing"


@pytest.mark.parametrize("scenario", each_scenario())
def test_diagnosis(scenario, build, linkdoctor):
    bare = build.run(scenario.command)
    assert bare.returncode != 0, "the build is not broken"
    tree, temporary_files = build.snapshot(), set(build.temporary.iterdir())

    wrapped = build.run(
        [linkdoctor, *scenario.command],
        LINKDOCTOR_VERIFY="always",
        LINKDOCTOR_REPORT=str(build.report),
    )
    print(f"$ linkdoctor {shlex.join(scenario.command)}\n{wrapped.stdout}{wrapped.stderr}")

    check_child_is_undisturbed(build, bare, wrapped)
    changed = {path for path, _ in build.snapshot().items() ^ tree.items()}
    assert not changed, "the user's tree was changed"
    assert set(build.temporary.iterdir()) == temporary_files, "temporary files were left behind"
    (line,) = build.report.read_text(encoding="utf-8").splitlines()
    report = json.loads(line)
    fired.note(report["findings"])
    check_findings(scenario, report["findings"])
    check_corrected_command(build, report.get("corrected_command"))

    traced = build.run([linkdoctor, "--verbose", "--verify=always", *scenario.command])
    assert ties_in(traced.stderr) == [], "give the more specific rule an `overrides`"


if os.environ.get("CHECK_SCENARIOS"):

    @pytest.mark.parametrize("scenario", each_scenario())
    def test_scenario_is_sound(scenario, build):
        """Checks the scenario, not the program: the build fails, and its own repair mends it."""
        bare = build.run(scenario.command)
        print(f"$ {shlex.join(scenario.command)}\n{bare.stdout}{bare.stderr}")
        assert bare.returncode != 0, "the build is not broken"
        repaired = build.script(scenario.repair)
        assert repaired.returncode == 0, f"repair failed:\n{repaired.stdout}{repaired.stderr}"
