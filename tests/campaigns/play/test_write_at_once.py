from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier, Semaphore

import pytest
from django.db import connection

from guidepost.environment import THREADS
from rules.core.table import Table
from tests.cast import Cast, Person
from tests.tools.reading import assert_ledger_balances

WRITERS = 20


@pytest.mark.django_db(transaction=True)
def test_twenty_writers_at_once_lose_and_duplicate_nothing():
    cast = Cast()
    cast.guide.do("award-tags", amount=12)
    fight = cast.start()
    foe = cast.foe(fight, "Minion 1")
    cast.guide.do("correct", fight, target=foe, number="max_hp", value=50)
    together = Barrier(WRITERS, timeout=60)
    threads = Semaphore(THREADS)  # as in a worker, whose connections are counted by them

    def write(tab, laptop):
        together.wait()
        with threads, closing(connection):
            return [
                tab.send("damage", target=cast.bram, amount=1).status_code,
                tab.send("give-minor-tags", amount=1, to=cast.bram).status_code,
                tab.send("spend-point", hero=cast.bram, pool="force", key="oneandthesame").status_code,
                laptop.send("damage", fight=fight, target=foe, amount=2).status_code,
            ]

    tabs = [Person(cast.campaign, cast.owner.user) for _ in range(WRITERS)]
    laptops = [Person(cast.campaign, cast.guide.user) for _ in range(WRITERS)]
    with ThreadPoolExecutor(WRITERS) as pool:
        statuses = sorted(pool.map(write, tabs, laptops))
    assert statuses == [[200, 200, 200, 200]] * 12 + [[200, 422, 200, 200]] * 8
    assert cast.scene(fight).foes[foe].hp == 10
    assert (cast.hero(cast.bram).hp, cast.hero(cast.bram).force) == (3, 5)
    assert list(cast.campaign.tags.values_list("holder__name", flat=True)) == ["Bram"] * 12
    assert_ledger_balances(cast)


@pytest.mark.django_db(transaction=True)
def test_the_rules_run_with_no_lock_and_again_under_it_if_a_write_comes_between(monkeypatch):
    cast, submit, locked = Cast(), Table.submit, []

    def watched(table, *args):
        locked.append(connection.in_atomic_block)
        if len(locked) == 1:
            cast.guide.do("damage", target=cast.bram, amount=2)
        submit(table, *args)

    monkeypatch.setattr(Table, "submit", watched)
    cast.owner.do("damage", target=cast.bram, amount=1)
    assert (locked, cast.hero(cast.bram).hp) == ([False, False, True], 20)
