"""What an edit in the admin changed, in the words of its form."""

from collections.abc import Iterator
from itertools import zip_longest

from django.utils.text import Truncator

from campaigns.admin.forms import as_shown
from campaigns.admin.layouts import Layout
from campaigns.forms.fields import unwrap
from rules.core import records
from rules.core.facts import Corrected, Edit
from rules.core.records import Records
from rules.core.scene import AnyScene
from rules.system import System

NOUNS = {"hero": "hero", "item": "item", "tag": "Loot Tag", "fight": "encounter", "combatant": "combatant"}
NOUNS |= {"place": "place", "resident": "foe"}


def _values(layout: Layout) -> dict[tuple[str, bool], str]:
    """By label, and whether it is for the Guide alone."""
    lists, found = layout.lists(), {}
    for name, rows in lists.items():
        found[unwrap(layout.specs[name].type)[1]["title"], False] = ", ".join(layout.row_names(name, rows))
    for heading, path, field in layout.fields(lists):
        label = f"{field.label} ({heading})" if heading else str(field.label)
        found[label, path in layout.secret] = as_shown(field, field.initial)
    if "holder" in layout.record:
        found["Holder", False] = layout.figures.get(layout.record["holder"], "the party’s stash")
    return found


def _edit(label: str, old: str, new: str) -> Edit:
    """Long texts are quoted from just before they differ."""
    same = next(index for index, (a, b) in enumerate(zip_longest(old, new)) if a != b)
    texts = (f"…{text[same - 20 :]}" if same > 60 else text for text in (old, new))
    return Edit(label, *(Truncator(text).chars(100) for text in texts))


def corrections(
    system: System, scene: AnyScene, before: Records, after: Records, *, admin: str, secret: bool
) -> Iterator[Corrected]:
    """`scene` holds what was there before or after."""
    for change in records.changes(before, after):
        key = change.key
        sides = [Layout(system, scene, change.kind, r) for r in (before.get(key), after.get(key)) if r]
        old, new, layout = _values(sides[0]), _values(sides[-1]), sides[-1]
        own = layout.record.get("name") or layout.figures.get(change.id.rpartition("/")[2])
        what = f"{NOUNS.get(change.kind) or layout.struct.noun} {own or new['Kind', False]}"
        if holder := new.get(("Holder", False)):
            what += f" ({holder})"
        if len(sides) == 1:
            yield Corrected(admin=admin, what=what, how="added" if change.after else "deleted", secret=secret)
            continue
        edits: dict[bool, list[Edit]] = {}
        for (label, guarded), value in new.items():
            if old.get((label, guarded), value) != value:
                hushed = change.kind == "hero" and label == "Name"  # the old one may have been offensive
                edits.setdefault(secret or guarded or hushed, []).append(
                    _edit(label, old[label, guarded], value)
                )
        for guarded, some in (edits or {secret: []}).items():
            yield Corrected(admin=admin, what=what, edits=tuple(some), secret=guarded)
