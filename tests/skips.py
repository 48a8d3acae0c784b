"""A pytest plugin: say loudly what was skipped, and with TENK_NO_SKIPS=1 fail it instead."""

import os
from collections import Counter

import pytest


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _judge((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _judge((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    yield
    reasons = Counter(map(_reason, terminalreporter.stats.get("skipped", [])))
    if reasons:
        terminalreporter.section("NOT EVERYTHING WAS TESTED", sep="!", yellow=True, bold=True)
        for reason, count in reasons.most_common():
            terminalreporter.line(f"{count} skipped: {reason}", yellow=True, bold=True)


def _judge(report):
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and os.environ.get("TENK_NO_SKIPS") == "1":
        report.outcome = "failed"
        report.longrepr = f"TENK_NO_SKIPS=1 allows no skip: {_reason(report)}"
    return report


def _reason(report):
    _file, _line, reason = report.longrepr
    return reason.removeprefix("Skipped: ")
