import os

import pytest

pytest.register_assert_rewrite(
    "tests.rules.battles", "tests.rules.random_play", "tests.play.reading", "tests.site.tools"
)


def pytest_addoption(parser):
    parser.addoption(
        "--kills", type=int, default=3, help="how often tests/hosting/test_crashes.py kills a server"
    )


@pytest.fixture(scope="session", autouse=True)
def _bytecode(tmp_path_factory):
    """Where bytecode is turned off, each server that a test starts would spend most of its time compiling."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.getbasetemp() / "bytecode")


@pytest.fixture
def cast(db):
    from tests.cast import Cast

    return Cast()


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server will roll next. Rolling with none left is an error."""
    faces = []
    monkeypatch.setattr("campaigns.dice.randbelow", lambda sides: faces.pop(0) - 1)
    return faces


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr[2]}"
    return report
