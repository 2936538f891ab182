import os

import pytest

pytest.register_assert_rewrite(
    "tests.rules.battles", "tests.rules.random_play", "tests.play.reading", "tests.site.tools"
)


@pytest.fixture
def cast(db):
    from tests.cast import Cast

    return Cast()


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server will roll next. Rolling with none left is an error."""
    faces = []
    monkeypatch.setattr("campaigns.table.secrets.randbelow", lambda sides: faces.pop(0) - 1)
    return faces


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr[2]}"
    return report
