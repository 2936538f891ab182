"""A made-up next step, which marks all that it is given."""

import json
import tracemalloc

import pytest
from django.apps import apps
from django.db import models

from campaigns import upgrades
from campaigns.models import Entry
from campaigns.upgrades import COLUMNS, SCHEMA, Step, upgrade_database, upgraded
from tests.library.archives.conftest import _own_uploads, lived_in  # noqa: F401

NEXT = SCHEMA + 1
MARKING = Step(
    event=lambda event: event | {"seen": "event"},
    command=lambda system, command: command | {"seen": f"{system} command"},
    waiting=lambda system, waiting: waiting | {"seen": f"{system} waiting"},
    record=lambda system, kind, fields: fields | {"seen": f"{system} {kind}"},
)


@pytest.fixture(autouse=True)
def _next_step(monkeypatch):
    monkeypatch.setitem(upgrades.STEPS, NEXT, MARKING)


def test_every_json_column_is_upgraded():
    found = {
        (model._meta.db_table, field.name)
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, models.JSONField)
    }
    found.remove(("campaigns_user", "hints_seen"))  # only names, and one that is unknown is passed over
    found.remove(("campaigns_membership", "standing_answers"))  # likewise
    assert found == {(table, name) for table, (_, columns) in COLUMNS.items() for name in columns}


def test_a_step_reaches_into_history_and_the_questions_that_an_undo_withdrew():
    changes = [{"key": "hero:a", "before": None, "after": {"hp": 1}}]
    assert upgraded(changes, "changes", "game", SCHEMA, NEXT) == [
        {"key": "hero:a", "before": None, "after": {"hp": 1, "seen": "game hero"}}
    ]
    for_redo = {"played_by": {"a": 1}, "withdrawn": [{"author": 2, "data": {"command": {}, "events": [{}]}}]}
    data = {"command": {"seen": "game command"}, "events": [{"seen": "event"}], "seen": "game waiting"}
    assert upgraded(for_redo, "for_redo", "game", SCHEMA, NEXT) == {
        "played_by": {"a": 1},
        "withdrawn": [{"author": 2, "data": data}],
    }


def test_steps_run_in_order_from_a_values_own_schema(monkeypatch):
    monkeypatch.setitem(upgrades.STEPS, NEXT + 1, Step(event=lambda event: {"was": event}))
    assert upgraded([{}], "events", "game", SCHEMA, NEXT + 1) == [{"was": {"seen": "event"}}]
    assert upgraded([{}], "events", "game", NEXT, NEXT + 1) == [{"was": {}}]


def test_a_migration_upgrades_every_row_once(lived_in, monkeypatch):  # noqa: F811
    monkeypatch.setattr(upgrades.tables, "BATCH", 2)
    upgrade_database(apps, NEXT)
    monkeypatch.setitem(upgrades.STEPS, NEXT, None)
    upgrade_database(apps, NEXT)
    by_table = {model._meta.db_table: model for model in apps.get_models()}
    for table, (_, columns) in COLUMNS.items():
        name, holds = next(iter(columns.items()))
        values = by_table[table].objects.values_list(name, flat=True)
        if holds == "events":
            assert {event["seen"] for events in values for event in events} == {"event"}
            continue
        marks = {value["seen"] for value in values}
        assert marks == {f"easyplay {holds}"}, table
    versioned = [model for model in apps.get_models() if hasattr(model, "schema")]
    assert {row.schema for model in versioned for row in model.objects.all()} == {NEXT}


def test_a_migration_holds_only_a_part_of_a_long_history(cast, monkeypatch):
    monkeypatch.setattr(upgrades.tables, "BATCH", 10)
    events = [{"text": "x" * 20_000}]
    Entry.objects.bulk_create(Entry(campaign=cast.campaign, command={}, events=events) for _ in range(400))
    tracemalloc.start()
    try:
        upgrade_database(apps, NEXT)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 400 * len(json.dumps(events)) / 3
