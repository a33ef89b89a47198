"""The built-in rules, each time without one of their conditions."""

import copy
import json
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Table = dict[str, Any]
Route = tuple[str | int, ...]  # Keys and indexes, from a rule down to one of its parts.

STATEMENTS = ("evidence", "fix", "explains_when")


def to_toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{to_toml(k)} = {to_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(to_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def write_rules(path: Path, rules: list[Table]) -> None:
    rows = "".join(f"{to_toml(rule)},\n" for rule in rules)
    path.write_text(f"format = 1\nrule = [\n{rows}]\n", encoding="utf-8")


def conditions_in(when: Table, route: Route) -> Iterator[Route]:
    for fact, test in when.items():
        if fact == "any":
            for index, branch in enumerate(test):
                yield from conditions_in(branch, (*route, fact, index))
        else:
            yield (*route, fact)


def conditions_of(table: Table, route: Route = ()) -> Iterator[Route]:
    for key in ("when", "explains_when"):
        yield from conditions_in(table.get(key, {}), (*route, key))
    for key in ("case", "evidence", "fix"):
        for index, part in enumerate(table.get(key, [])):
            yield from conditions_of(part, (*route, key, index))


@dataclass(frozen=True, eq=False)
class Mutant:
    path: Path
    file: list[Table]
    index: int
    route: Route

    @property
    def rule(self) -> str:
        return str(self.file[self.index]["id"])

    @property
    def widens_rule(self) -> bool:
        """Whether the rule may now take more messages, and not only say more of its own."""
        return not set(self.route) & set(STATEMENTS)

    def heirs(self) -> set[str]:
        """The rule, and those that are `like` it."""
        ids = {self.rule}
        for rule in self.file:
            if rule.get("like") in ids:
                ids.add(rule["id"])
        return ids

    def rules(self) -> list[Table]:
        rules = list(self.file)
        part = rules[self.index] = copy.deepcopy(rules[self.index])
        for key in self.route[:-1]:
            part = part[key]
        del part[self.route[-1]]
        return rules

    def scout(self, name: str) -> Table:
        """A rule that matches what the mutant does, and loses to every other."""
        resolved: dict[str, Table] = {}
        for rule in self.rules():
            inherited = resolved.get(rule.get("like", ""), {})
            inherited = {key: value for key, value in inherited.items() if key != "case"}
            resolved[rule["id"]] = inherited | rule

        def bare(table: Table) -> Table:
            return {key: table[key] for key in ("message", "when") if key in table}

        rule = resolved[self.rule]
        cases = {"case": list(map(bare, rule["case"]))} if "case" in rule else {}
        weakest = {"id": name, "cause": "unknown", "priority": -1, "summary": {"en": name}}
        return bare(rule) | cases | weakest

    def __str__(self) -> str:
        steps = (str(key + 1) if isinstance(key, int) else key for key in self.route)
        return f"{self.rule}: {' '.join(steps)}"


def mutants_of(path: Path) -> Iterator[Mutant]:
    file = tomllib.loads(path.read_text(encoding="utf-8")).get("rule", [])
    for index, rule in enumerate(file):
        for route in conditions_of(rule):
            yield Mutant(path, file, index, route)
