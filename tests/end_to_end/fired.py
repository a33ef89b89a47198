"""A pytest plugin: a run of all the tests fails if some built-in rule was never seen to fire.

Tests hand it the findings that linkdoctor really gave. A test that may be skipped for want of a
tool names its rules with the mark `fires`, and a skip then excuses them.
"""

import json
import subprocess

import pytest

_in_this_test: set[str] = set()
_in_all_tests: set[str] = set()


def note(findings):
    _in_this_test.update(finding["rule"] for finding in findings)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped:
        _in_this_test.update(rule for mark in item.iter_markers("fires") for rule in mark.args)
    # A report's properties reach the main process when the tests run in several.
    report.user_properties.append(("fired", sorted(_in_this_test)))
    _in_this_test.clear()
    return report


def pytest_runtest_logreport(report):
    _in_all_tests.update(dict(report.user_properties).get("fired", []))


def check_session(session, program):
    config, options = session.config, session.config.option
    is_whole = config.args_source != config.ArgsSource.ARGS and not (
        options.keyword or options.markexpr or options.lf or options.collectonly
    )
    if not is_whole or session.exitstatus != 0 or hasattr(config, "workerinput"):
        return
    listed = subprocess.run([program, "rules", "--format=json"], capture_output=True, check=True)
    unfired = {each["rule"] for each in json.loads(listed.stdout)["rules"]} - _in_all_tests
    if unfired:
        print(f"\nno sample or scenario fires: {' '.join(sorted(unfired))}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
