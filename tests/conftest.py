import gc
import os

import pytest

pytest.register_assert_rewrite(
    "tests.rules.easyplay.battles",
    "tests.rules.easyplay.random_play",
    "tests.tools.reading",
    "tests.tools.forms",
)

pytest_plugins = ["tests.fixtures"]

SLOW = ("evenings", "browser", "hosting", "limits", "guidepost")
QUICK_SEEDS = 6


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run what only CI does")
    parser.addoption(
        "--kills",
        type=int,
        default=3,
        help="how often the crash test kills a server",
    )


def pytest_configure():
    gc.set_threshold(50_000)  # as the server has it


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, as a worker often waits on a browser or a server."""
    return (yield) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("thorough"):
        config.hook.pytest_deselected(items=list(filter(_is_thorough, items)))
        items[:] = [item for item in items if not _is_thorough(item)]
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        elif not ({"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker("django_db")):
            item.add_marker("once")
    yield
    items.sort(key=_place)
    gc.freeze()


def _is_thorough(item):
    """Marked so, or a later round of a property test."""
    is_random = item.path.name.startswith("test_random_") and hasattr(item, "callspec")
    is_later = is_random and item.callspec.params.get("seed", 0) >= QUICK_SEEDS
    return is_later or item.get_closest_marker("thorough") is not None


def _place(item):
    """The slow folders go first, so that the workers finish together and each starts Chromium once."""
    folder = item.path.parent.name
    return SLOW.index(folder) if folder in SLOW else len(SLOW), item.path


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr[2]}"
    return report
