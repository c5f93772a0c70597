"""Settings and fixtures for the whole suite."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.helpers")

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

NO_SHARED = "the public game records in ../shared are absent"


@pytest.fixture(scope="session")
def shared():
    """The folder of public game records, which lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip(NO_SHARED)
    return folder


def forbid_skip(report):
    """With EUCHRE_NO_SKIPS=1, a missing package must not quietly turn tests off."""
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and os.environ.get("EUCHRE_NO_SKIPS") == "1":
        _, _, reason = report.longrepr
        if "../shared" not in reason and "Firefox" not in reason:
            report.outcome = "failed"
            report.longrepr = f"EUCHRE_NO_SKIPS=1 forbids this skip. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return forbid_skip((yield))
