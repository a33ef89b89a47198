"""Every log under samples/ gives the report that stands beside it."""

import json
import os

import pytest

from samples import (
    SAMPLES,
    explain,
    sample_logs,
    snapshot,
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
