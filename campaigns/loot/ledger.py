"""Ledger lines are worked out from the changes to tags, so the two cannot disagree."""

from collections import Counter

from django.db.models import QuerySet

from campaigns.models import Campaign, Entry, LedgerLine
from rules.core.records import Change, Record, Records

STASH = "Stash"
Place = tuple[str, str]  # a hero's key, and the name shown


def lines(campaign: Campaign) -> QuerySet[LedgerLine]:
    """The oldest first."""
    bulky = (f"entry__{name}" for name in ("command", "changes", "for_redo"))
    return campaign.ledger.select_related("entry__author").defer(*bulky).order_by("id")


def record(entry: Entry, changes: list[Change], before: Records, after: Records, prefix: str = "") -> None:
    def place(tag: Record | None) -> Place:
        if tag is None:
            return ("", "")
        holder = tag["holder"]
        return (holder, (before | after)[f"hero:{holder}"]["name"]) if holder else ("", STASH)

    moves: Counter[tuple[str, str, Place, Place]] = Counter()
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
            source_key=source[0],
            source=source[1],
            destination_key=destination[0],
            destination=destination[1],
            amount=amount,
            reason=reason,
        )
        for (kind, name, source, destination), amount in moves.items()
    )
