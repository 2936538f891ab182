"""Ledger lines are worked out from the changes to tags, so the two cannot disagree."""

from collections import Counter

from campaigns.models import Entry, LedgerLine
from rules.records import Change, Record, Records

STASH = "Stash"


def record(entry: Entry, changes: list[Change], before: Records, after: Records, prefix: str = "") -> None:
    def place(tag: Record | None) -> str:
        if tag is None:
            return ""
        return str((before | after)[f"hero:{tag['holder']}"]["name"]) if tag["holder"] else STASH

    moves: Counter[tuple[str, str, str, str]] = Counter()
    for change in changes:
        old, new = before.get(change.key), after.get(change.key)
        if (
            change.kind == "tag"
            and (tag := new or old)
            and not (old and new and old["holder"] == new["holder"])
        ):
            moves[tag["kind"], tag["name"], place(old), place(new)] += 1
    if not moves:
        return
    told = " ".join(event.text for event in entry.told if event.kind == "loot")
    reason = prefix + (told or entry.headline(guide=False))
    LedgerLine.objects.bulk_create(
        LedgerLine(
            campaign=entry.campaign,
            entry=entry,
            kind=kind,
            name=name,
            source=source,
            destination=destination,
            amount=amount,
            reason=reason,
        )
        for (kind, name, source, destination), amount in moves.items()
    )
