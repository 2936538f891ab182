"""Form fields for a stored record: those that its game's struct gives a title."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django import forms
from msgspec import inspect

from campaigns.forms.fields import Squares, Text, field_for, specs_of, unwrap
from campaigns.forms.plainwords import WORDS
from rules.core.commands import Choice, Hint
from rules.core.records import Record, plain
from rules.core.scene import AnyScene, Item, Labels, Tag
from rules.homebrew.designs import Design
from rules.places.state import Place
from rules.system import System
from rules.text import namesakes

Path = tuple[Any, ...]  # ("might",), ("corrections", "speed") or ("effects", 0, "source")
Placed = Iterator[tuple[str, Path, forms.Field]]  # each with its heading


class Lines(Text):
    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


def _spec(name: str, kind: inspect.Type, title: str) -> inspect.Field:
    return inspect.Field(name, name, inspect.Metadata(unwrap(kind)[0], extra={"title": title}), False, None)


REMOVE = _spec("remove", inspect.BoolType(), "Remove it")


def _filled(value: Any) -> Any:
    """Without what was left empty, which takes its default."""
    if isinstance(value, dict):
        return {key: each for key, each in value.items() if each not in ("", None)}
    return [_filled(each) for each in value if each] if isinstance(value, list) else value


class Layout:
    """`kind` is that of the record, as in its key, or "options"."""

    def __init__(self, system: System, scene: AnyScene, kind: str, record: Record) -> None:
        placed = kind == "combatant" and "name" not in record  # a hero's place in a fight
        structs: dict[str, Any] = {"item": Item, "tag": Tag, "options": system.options_type}
        structs |= {"hero": system.hero_type, "combatant": system.foe_type, "fight": system.fight_type}
        structs |= {"place": Place, "resident": system.foe_type}
        self.struct = structs.get("hero" if placed else kind) or system.workshop.kinds[record["kind"]]
        self.kind = kind
        self.record, self.choices = record, system.choices(scene, self.struct, record)
        if issubclass(self.struct, Design):
            hints = self.struct(name=self.struct.noun).hints(scene).items()
            self.choices = {name: {c.value: c.label for c in h.choices} for name, h in hints if h.choices}
        self.figures = {hero.id: hero.name for hero in scene.everyone()}
        self.figures |= {foe.id: foe.name for foe in scene.foes.values()}
        self.secret: set[Path] = set()  # the fields that could name a hidden foe
        in_fight = getattr(self.struct, "IN_FIGHT", ())
        own = (spec for spec in specs_of(self.struct) if (spec.name in in_fight) == placed)
        self.specs = {spec.name: spec for spec in self._offered((), own)}

    def _names(self, path: Path) -> Labels | None:
        return self.choices.get(".".join(step for step in path if isinstance(step, str)))

    def _offered(self, path: Path, specs: Iterable[inspect.Field]) -> list[inspect.Field]:
        titled = (spec for spec in specs if "title" in unwrap(spec.type)[1])
        return [spec for spec in titled if self._names((*path, spec.name)) != {}]

    def read(self, name: str, value: Any) -> Any:
        """As it is stored. Raises `msgspec.ValidationError`."""
        spec = next(each for each in msgspec.structs.fields(self.struct) if each.name == name)
        if _filled(value) in ("", None, {}) and spec.default is not msgspec.NODEFAULT:
            return plain(spec.default)
        return plain(msgspec.convert(_filled(value), spec.type))

    def lists(self) -> dict[str, list[Record]]:
        """The fields that hold rows, such as a figure's conditions."""
        items = {name: getattr(unwrap(spec.type)[0], "item_type", None) for name, spec in self.specs.items()}
        rows = (name for name, item in items.items() if isinstance(item, inspect.StructType))
        return {name: self.read(name, self.record.get(name, [])) for name in rows}

    def row_names(self, name: str, rows: list[Record]) -> list[str]:
        found: list[str] = []
        for row in rows:
            own = row.get("name") or self.choices[f"{name}.key"].get(row["key"], row["key"])
            found.append(namesakes.distinct(own, found, "again"))
        return found

    def fields(self, lists: dict[str, list[Record]]) -> Placed:
        for name, spec in self.specs.items():
            kind: Any
            kind, notes = unwrap(spec.type)
            title, value = notes["title"], self.record.get(name) or {}
            if name in lists:
                rows, specs = lists[name], kind.item_type.fields
                for index, own in enumerate(self.row_names(name, rows)):
                    yield from self._group(f"{title}: {own}", (name, index), [*specs, REMOVE], rows[index])
                yield from self._group(f"{title}: add one", (name, len(rows)), specs, {})
            elif isinstance(kind, inspect.DictType):
                specs = [_spec(key, kind.value_type, label) for key, label in self.choices[name].items()]
                yield from self._group(title, (name,), specs, value)
            elif isinstance(kind, inspect.StructType):
                yield from self._group(title, (name,), kind.fields, value)
            else:
                yield from self._group("", (), [spec], self.record)

    def _group(self, heading: str, path: Path, specs: Iterable[inspect.Field], values: Record) -> Placed:
        for spec in self._offered(path, specs):
            value = values.get(spec.name, None if spec.default is msgspec.NODEFAULT else spec.default)
            yield heading, (*path, spec.name), self._field((*path, spec.name), spec, value)

    def _field(self, path: Path, spec: inspect.Field, value: Any) -> forms.Field:
        (kind, notes), names, choices = unwrap(spec.type), self._names(path), None
        item = getattr(kind, "item_type", None)
        if path == ("at",) and self.kind == "resident":  # it has no columns for its square
            advice = "Across and down from 0,0, such as 3,4. With none, it is a wandering foe."
            square = "{},{}".format(*value) if value else ""
            return Squares(
                single=True, required=False, label=notes["title"], initial=square, help_text=advice
            )
        if notes.get("figure"):
            names = self.figures
            self.secret.add(path)
        elif isinstance(one := item or kind, inspect.LiteralType):
            known = {str(key): label for key, label in notes.get("labels", {}).items()} | dict(names or {})
            names = {key: known.get(key, key.capitalize()) for key in map(str, one.values)}
        if item and names is None:
            lines, advice = forms.Textarea({"rows": 2}), "One on each line."
            own = {"label": notes["title"], "initial": "\n".join(value or ()), "help_text": advice}
            return Lines(Hint(), required=False, widget=lines, error_messages=WORDS, **own)
        if item:
            kind, value = inspect.VarTupleType(item), list(value or ())
        if names is not None:
            blank = {"": ""} if not item and spec.default in ("", None, msgspec.NODEFAULT) else {}
            gone = (key for key in (value if item else [value]) if key and str(key) not in names)
            names = dict(sorted(names.items(), key=lambda pair: pair[1])) if len(names) > 12 else names
            offered = {**blank, **names, **dict.fromkeys(gone, "No longer here")}
            choices = [Choice(key, label or "—") for key, label in offered.items()]
        elif isinstance(value, str) and "\n" in value:  # a one-line box would drop the breaks
            notes = {"lines": 2} | notes
        typed = inspect.Metadata(kind, extra=notes | {"compact": not item})
        field = field_for(msgspec.structs.replace(spec, type=typed), Hint(choices), sent=True)
        field.initial = value
        return field
