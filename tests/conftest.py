import gc
import os

import pytest

pytest.register_assert_rewrite(
    "tests.rules.battles", "tests.rules.random_play", "tests.play.reading", "tests.site.tools"
)

SLOW = ("browser", "hosting", "limits", "site")


def pytest_addoption(parser):
    parser.addoption(
        "--kills", type=int, default=3, help="how often tests/hosting/test_crashes.py kills a server"
    )


def pytest_configure():
    gc.set_threshold(50_000)  # as the server has it


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, as a worker often waits on a browser or a server."""
    return (yield) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        elif not ({"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker("django_db")):
            item.add_marker("once")
    yield
    items.sort(key=_place)
    gc.freeze()


def _place(item):
    """The slow folders go first, so that the workers finish together and each starts Chromium once."""
    folder = item.path.parent.name
    return SLOW.index(folder) if folder in SLOW else len(SLOW), item.path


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
