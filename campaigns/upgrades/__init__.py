"""Brings stored JSON up from the shape of an earlier release, for migrations, restores and imports alike.

To change a shape, add a `Step` to `STEPS`, and a migration like `0012_schema_3`. A released step is never
edited. It works on plain JSON and imports nothing from the rules, which will have moved on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import msgspec
from django.apps.registry import Apps
from django.db.models import F, QuerySet

from campaigns.upgrades import maps
from campaigns.upgrades.tables import Json, rewrite


@dataclass(frozen=True)
class Step:
    """Each function returns a new value, and is applied wherever such a value is stored."""

    event: Callable[[Json], Json] = dict
    # These are told the game first.
    command: Callable[[str, Json], Json] = lambda system, command: command
    waiting: Callable[[str, Json], Json] = lambda system, waiting: waiting  # for its questions and answers
    # Then the kind of record, as in `hero:ID`. It may get only some of the fields, as history keeps no more.
    record: Callable[[str, str, Json], Json] = lambda system, kind, fields: fields
    # What no one value can do. It is given a campaign whose values are stored and upgraded, and adds rows.
    rows: Callable[[Any], None] = lambda campaign: None


def _said(event: Json) -> Json:
    """Schema 1 kept a sentence for each event, and only the ids of those whom it named."""
    figures = {role: {"id": event[role], "name": ""} for role in ("who", "whom") if event.get(role)}
    kept = {name: value for name, value in event.items() if name not in ("who", "whom")}
    return kept | figures | {"fact": "said"}


def seat(fields: Json) -> Json:
    """An export's seat, which has no schema. Its one standing answer was once `auto_roll`."""
    kept = {name: value for name, value in fields.items() if name != "auto_roll"}
    is_on = msgspec.convert(fields.get("auto_roll", False), bool)
    return {"standing_answers": {"routine": "plain"} if is_on else {}} | kept


# By the schema that each leads to.
STEPS = {2: Step(event=_said), 3: Step(command=maps.command, record=maps.record, rows=maps.move_into_places)}
SCHEMA = max(STEPS)

# Each table with JSON columns: the way to its game, and what each column holds.
COLUMNS = {
    "campaigns_campaign": ("system", {"options": "options", "world": "world"}),
    "campaigns_entry": (
        "campaign__system",
        {"command": "command", "events": "events", "changes": "changes", "for_redo": "for_redo"},
    ),
    "campaigns_chatline": ("campaign__system", {"events": "events"}),
    "campaigns_waitingcommand": ("campaign__system", {"data": "waiting"}),
    "characters_character": ("campaign__system", {"state": "hero"}),
    "combat_encounter": ("campaign__system", {"state": "fight"}),
    "combat_combatant": ("encounter__campaign__system", {"state": "combatant"}),
    "combat_brew": ("campaign__system", {"state": "brew"}),
    "combat_beast": ("campaign__system", {"state": "beast"}),
    "combat_savedencounter": ("campaign__system", {"state": "saved"}),
    "places_place": ("campaign__system", {"state": "place"}),
    "places_resident": ("place__campaign__system", {"state": "resident"}),
    "library_installedpack": (
        "campaign__system",
        {"manifest": "pack", "earlier_manifest": "pack", "records": "records", "earlier": "records"},
    ),
}


def _stepped(step: Step, system: str, holds: str, value: Any) -> Any:
    def within(outer: Json, **inner: str) -> Json:
        present = (name for name in inner if outer.get(name) is not None)
        return outer | {name: _stepped(step, system, inner[name], outer[name]) for name in present}

    value = msgspec.convert(value, list[Json] if holds in ("events", "changes", "withdrawn") else Json)
    match holds:
        case "command":
            return step.command(system, value)
        case "events":
            return [step.event(event) for event in value]
        case "changes":
            kinds = [str(change.get("key")).partition(":")[0] for change in value]
            return [within(each, before=kind, after=kind) for each, kind in zip(value, kinds, strict=True)]
        case "records":
            return {key: _stepped(step, system, key.partition(":")[0], each) for key, each in value.items()}
        case "for_redo":
            return within(value, withdrawn="withdrawn")
        case "withdrawn":
            return [within(each, data="waiting") for each in value]
        case "waiting":
            return step.waiting(system, within(value, command="command", events="events"))
        case kind:
            return step.record(system, kind, value)


@contextmanager
def _shaped_as(schema: int) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise msgspec.ValidationError(f"It does not have the shape of schema {schema}") from error


def upgraded(value: Any, holds: str, system: str, schema: int, to: int = SCHEMA) -> Any:
    """`holds` is as in `COLUMNS`. A value that never had the shape of `schema` is a ValidationError."""
    for number in range(schema + 1, to + 1):
        with _shaped_as(schema):
            value = _stepped(STEPS[number], system, holds, value)
    return value


def upgrade_rows(campaign: Any, schema: int) -> None:
    """Once all the values of a campaign that had `schema` are `upgraded` and stored."""
    for number in range(schema + 1, campaign.schema + 1):
        with _shaped_as(schema):
            STEPS[number].rows(campaign)


def _upgrade_values(rows: QuerySet[Any], to: int) -> None:
    game, columns = COLUMNS[rows.model._meta.db_table]

    def new_values(row: Json) -> Json:
        return {
            name: upgraded(row[name], holds, row["game"], row["schema"], to)
            for name, holds in columns.items()
        }

    rewrite(rows.annotate(game=F(game)), ("schema", "game", *columns), new_values)


def upgrade_database(apps: Apps, to: int) -> None:
    """For a migration, whose transaction keeps a row from being upgraded twice."""
    campaigns = apps.get_model("campaigns.Campaign")._default_manager
    schemas = dict(campaigns.filter(schema__lt=to).values_list("pk", "schema"))
    for model in apps.get_models():
        if not any(field.name == "schema" for field in model._meta.fields):
            continue
        old = model._default_manager.filter(schema__lt=to)
        if model._meta.db_table in COLUMNS:
            _upgrade_values(old, to)
        old.update(schema=to)
    for pk, schema in schemas.items():
        upgrade_rows(campaigns.get(pk=pk), schema)
