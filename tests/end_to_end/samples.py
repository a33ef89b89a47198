"""The logs under samples/, and what linkdoctor makes of them. samples/README.md has the formats."""

import json
import os
import re
import subprocess
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SAMPLES = Path(__file__).resolve().parents[2] / "samples"

Finding = dict[str, Any]


@dataclass(frozen=True)
class NearMiss:
    """A log that comes close to a rule, or to one of its fixes, and must not get it."""

    name: str
    log: str
    findings: list[str]
    omits: list[str] = field(default_factory=list)

    def faults(self, findings: list[Finding]) -> list[str]:
        got = [f"{each['rule']} {each['confidence']}" for each in findings]
        said = "\n".join(map(wording, findings))
        wrong = [] if got == self.findings else [f"expected {self.findings}, got {got}"]
        return wrong + [f"it says {text!r}" for text in self.omits if text in said]


def sample_logs() -> list[Path]:
    return sorted(SAMPLES.glob("*/*.log"))


def write_near_misses(folder: Path) -> dict[Path, NearMiss]:
    """Gives each near miss a log file of its own."""
    near_misses = {}
    for source in sorted(SAMPLES.glob("near-misses/*.toml")):
        for table in tomllib.loads(source.read_text(encoding="utf-8"))["near_miss"]:
            near_miss = NearMiss(**table)
            path = folder / f"{source.stem}.{near_miss.name}.log"
            assert path not in near_misses, f"{source.name} has {near_miss.name} twice"
            path.write_text(near_miss.log, encoding="utf-8")
            near_misses[path] = near_miss
    return near_misses


def run_explain(program: str, logs: Iterable[Path], *options: str) -> tuple[str, str]:
    # With two logs or more, each finding names its own.
    argv = [program, "explain", "--lang=en", "--format=json", *options, os.devnull, *map(str, logs)]
    done = subprocess.run(argv, capture_output=True, encoding="utf-8", check=False)
    if done.returncode > 1:
        raise ValueError(done.stderr)
    return done.stdout, done.stderr


def explain(program: str, logs: list[Path], *options: str) -> dict[Path, list[Finding]]:
    """Raises ValueError if linkdoctor refuses its input."""
    findings: dict[Path, list[Finding]] = {log: [] for log in logs}
    for finding in json.loads(run_explain(program, logs, *options)[0])["findings"]:
        findings[Path(finding.pop("log"))].append(finding)
    return findings


def contests_in(trace: str) -> list[list[str]]:
    """For each message in a --verbose trace, the rules that match it; the winner is first."""
    return [ids.split(", ") for ids in re.findall(r" line \d+: .* -> (.*)", trace)]


def ties_in(trace: str) -> list[str]:
    return re.findall(r" tie: (.*)", trace)


def traces(program: str, logs: list[Path], *options: str) -> dict[Path, str]:
    parts = re.split(r" reading (.*)\n", run_explain(program, logs, "--verbose", *options)[1])
    return {Path(name): trace for name, trace in zip(parts[1::2], parts[2::2], strict=True)}


def wording(finding: Finding) -> str:
    rows = [finding["summary"], *(f"why  {text}" for text in finding["evidence"])]
    for fix in finding["fixes"]:
        rows.append(f"fix  {fix['text']}")
        rows += [f"       {row}" for row in fix.get("snippet", "").splitlines()]
    return "\n".join(rows)


def snapshot(findings: list[Finding]) -> str:
    """What reports.txt keeps of a report."""
    return "".join(
        f"[{each['rule']}, {each['confidence']}, {each['error_count']}] {wording(each)}\n"
        for each in findings
    )
