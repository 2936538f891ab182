import json

import pytest

from tests.guidepost.hosting.processes import eventually

pytestmark = pytest.mark.once


def steps(host):
    query = "SELECT CAST(changes AS text) FROM campaigns_entry ORDER BY id"
    return [json.loads(changes) for (changes,) in host.sql(query)]


def test_each_step_happens_once_across_workers_and_a_kill(host):
    host.seat()
    host.stage("leave_to_the_computer")
    before = len(steps(host))
    for _ in range(2):
        servers = [host.serve() for _ in range(2 if host.url else 1)]
        enough = len(steps(host)) + 15
        eventually(lambda enough=enough: len(steps(host)) > enough)
        assert [server.kill() for server in servers] == [""] * len(servers)

    # Had two steps been taken from one state, the second would not begin where the first ended.
    values = {}
    for change in (change for changes in steps(host)[before:] for change in changes):
        known = values.setdefault(change["key"], {})
        assert all(known.get(name, value) == value for name, value in (change["before"] or {}).items())
        known |= change["after"] or {}
    assert values[f"fight:{host.scene.fight}"]["round"] > 1
