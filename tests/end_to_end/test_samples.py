"""Every log under samples/ gives the report that stands beside it."""

import json
import os

import fired
import pytest

from samples import (
    SAMPLES,
    explain,
    sample_logs,
    snapshot,
    ties_in,
    traces,
    wording,
    write_near_misses,
)

TOPICS = sorted({log.parent.name for log in sample_logs()})


@pytest.fixture(scope="module")
def reports(linkdoctor):
    return explain(linkdoctor, sample_logs())


@pytest.mark.parametrize("log", sample_logs(), ids=lambda log: f"{log.parent.name}/{log.stem}")
def test_a_sample_gives_its_findings(log, reports):
    def outline(findings):
        return [(each["rule"], each["error_count"]) for each in findings]

    expected = json.loads(log.with_suffix(".json").read_text(encoding="utf-8"))["findings"]
    fired.note(reports[log])
    assert outline(reports[log]) == outline(expected)
    for finding, wanted in zip(reports[log], expected, strict=True):
        for text in wanted.get("mentions", []):
            assert text in wording(finding)
        for text in wanted.get("omits", []):
            assert text not in wording(finding)


@pytest.mark.parametrize("topic", TOPICS)
def test_the_advice_is_as_recorded(topic, reports):
    record = SAMPLES / topic / "reports.txt"
    text = "\n".join(
        f"== {log.name}\n{snapshot(findings)}"
        for log, findings in reports.items()
        if log.parent.name == topic
    )
    if os.environ.get("RECORD_SAMPLES"):
        record.write_text(text, encoding="utf-8")
    assert text == record.read_text(encoding="utf-8"), "if that is meant, set RECORD_SAMPLES=1"


def test_no_near_miss_is_taken(linkdoctor, tmp_path):
    near_misses = write_near_misses(tmp_path)
    reports = explain(linkdoctor, list(near_misses))
    faults = [
        f"{log.stem}: {fault}"
        for log, near_miss in near_misses.items()
        for fault in near_miss.faults(reports[log])
    ]
    assert near_misses
    assert faults == []


def test_no_two_rules_tie(linkdoctor, tmp_path):
    logs = [*sample_logs(), *write_near_misses(tmp_path)]
    ties = {log.name: ties_in(trace) for log, trace in traces(linkdoctor, logs).items()}
    assert ties.keys() >= {log.name for log in logs}
    assert {name: pairs for name, pairs in ties.items() if pairs} == {}


def test_a_tie_is_seen(linkdoctor, tmp_path):
    rival = (
        "cause = 'link-order'\nmessage = 'undefined-symbol'\nlevel = 'library'\nsummary.en = 'x'"
    )
    (tmp_path / "mine.toml").write_text(f"format = 1\n[[rule]]\nid = 'rival'\n{rival}")
    log = SAMPLES / "libraries/cudnn-not-linked.log"
    assert "known-library, rival" in ties_in(traces(linkdoctor, [log], f"--rules={tmp_path}")[log])
