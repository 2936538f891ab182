import gc
import os
import random
from functools import cache
from pathlib import Path

import pytest

from campaigns.stack import roomy

pytest.register_assert_rewrite(
    "tests.rules.easyplay.battles",
    "tests.rules.easyplay.random_play",
    "tests.tools.reading",
    "tests.tools.forms",
)

pytest_plugins = ["tests.fixtures"]

SLOW = ("evenings", "browser", "hosting", "limits", "guidepost")
QUICK_SEEDS = 3
# These start browsers and servers. They wait for --thorough,
THOROUGH = "browser guidepost/hosting guidepost/test_command_line.py"
# but for a first evening, a crash and an upgrade.
ALWAYS = """
    browser/evenings/test_first_evening.py guidepost/hosting/test_crashes.py
    guidepost/hosting/test_play_on_after_an_upgrade.py
"""
# These try the rules and the pages, through queries that others try on both databases. So they run `once`.
ONE_DATABASE = """
    browser characters combat places rules campaigns/pictures campaigns/test_printouts.py
    campaigns/absence/test_standing_answers.py campaigns/admin/test_admin_edit.py
    campaigns/admin/test_admin_fields.py campaigns/computer/test_be_coached.py
    campaigns/computer/test_hand_over_the_foes.py campaigns/live/test_fragments.py
    campaigns/live/test_random_secrets.py campaigns/outbox/test_random_posts.py
    campaigns/play/test_close_an_offer.py campaigns/play/test_command_access.py
    campaigns/play/test_roll_dice.py campaigns/play/test_send_a_command.py campaigns/play/test_type_a_roll.py
    guidepost/test_compression.py guidepost/test_demo_campaign.py guidepost/test_error_pages.py
    guidepost/test_follow_every_link.py guidepost/test_slow_and_cut_requests.py guidepost/test_url_access.py
    journal/test_a_large_journal.py journal/test_hide_text.py journal/test_paste_from_elsewhere.py
    journal/test_run_a_page.py library/archives/test_claim_a_seat.py library/archives/test_former_heroes.py
    library/archives/test_hero_files.py library/archives/test_pictures_in_archives.py
    library/archives/test_places_in_archives.py library/homebrew library/packs/test_pages.py
    library/test_go_on_to_the_next_adventure.py library/test_play_a_generated_adventure.py
"""
# But these have queries of their own, text from a file, or JSON, which PostgreSQL reorders.
BOTH_DATABASES = """
    characters/test_bring_a_hero_back.py
    combat/test_follow_the_log.py combat/test_query_counts.py combat/test_run_an_encounter.py
    library/homebrew/test_every_system.py places/files places/test_keep_a_place.py places/test_meet_foes.py
    rules/quickstart/test_random_fights.py
"""


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run all, as CI does")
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
    if not config.getoption("thorough") and config.args_source is not pytest.Config.ArgsSource.ARGS:
        config.hook.pytest_deselected(items=list(filter(_is_thorough, items)))
        items[:] = [item for item in items if not _is_thorough(item)]
    for item in items:
        item.setup, item.runtest = roomy(item.setup), roomy(item.runtest)  # as a server's requests are
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        elif not ({"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker("django_db")):
            item.add_marker("once")
        if _is_in(item.path, ONE_DATABASE) and not _is_in(item.path, BOTH_DATABASES):
            item.add_marker("once")
    yield
    items.sort(key=_place)
    gc.freeze()


@cache
def _is_in(file, paths):
    return any(file.is_relative_to(Path(__file__).parent / each) for each in paths.split())


def _is_thorough(item):
    """Marked or listed so, or a later round of a property test."""
    is_random = item.path.name.startswith("test_random_") and hasattr(item, "callspec")
    is_later = is_random and item.callspec.params.get("seed", 0) >= QUICK_SEEDS
    is_slow = _is_in(item.path, THOROUGH) and not _is_in(item.path, ALWAYS)
    return is_later or is_slow or item.get_closest_marker("thorough") is not None


def _place(item):
    """The slow folders go first, so that the workers finish together and each starts Chromium once."""
    folder = item.path.parent.name
    return SLOW.index(folder) if folder in SLOW else len(SLOW), item.path


def _seed(name):
    """All that `secrets` gives in this process: dice, keys and adventures. TEST_SEED tries others."""
    random._urandom = random.Random(name + os.environ.get("TEST_SEED", "")).randbytes


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    _seed(f"{request.node.nodeid} {fixturedef.argname}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    _seed(item.nodeid)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr[2]}"
    return report
