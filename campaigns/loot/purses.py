"""What a former hero left in the stash, and what has become of it, as the ledger has it."""

from collections import Counter

from django.db.models import Q, Sum

from campaigns.models import Campaign, Entry
from rules.core.scene import Purse
from rules.heroes.careers import BringBack, SendAway

_INTO_STASH = Q(destination_key="") & ~Q(destination="")
_OUT_OF_STASH = Q(source_key="") & ~Q(source="")


def left_by(campaign: Campaign, hero: str) -> Purse:
    leaving = _leaving(campaign, hero)
    if leaving is None:
        return Purse()
    tags = [change.id for change in leaving.changed if change.kind == "tag"]
    # An undo and a redo of that step add lines of their own, which repeat these or go the other way.
    left = Counter({(line.kind, line.name): line.amount for line in leaving.ledger.filter(source_key=hero)})
    minors = left.pop(("minor", ""), 0)
    majors = dict(campaign.tags.filter(kind="major", key__in=tags).values_list("key", "name"))
    unmatched = left - Counter(("major", name) for name in majors.values())
    # A tag that has been named since is among those too, most likely as one that had no name.
    names = sorted((name for _, name in unmatched.elements()), key=lambda name: not name)
    return Purse(
        minors=minors,
        untouched=min(minors, _fewest_in_stash_since(leaving)),
        majors=[tag for tag in tags if tag in majors],
        spent=names[: max(0, left.total() - len(majors))],
    )


def _leaving(campaign: Campaign, hero: str) -> Entry | None:
    """The step in which it left the party. Later ones may only have turned retired into deleted."""
    steps = campaign.entries.filter(undone=None, command__hero=hero).order_by("-id")
    leaving = None
    for entry in steps.filter(command__do__in=[SendAway.key(), BringBack.key()]):
        if entry.command["do"] == BringBack.key():
            break
        leaving = entry
    return leaving


def _fewest_in_stash_since(entry: Entry) -> int:
    """Minor Tags are all alike, so the party is taken to have used its own before the hero's."""
    campaign = entry.campaign
    lines = campaign.ledger.filter(kind="minor", entry__gt=entry.pk).values("entry")
    gains = lines.annotate(
        gained=Sum("amount", filter=_INTO_STASH, default=0) - Sum("amount", filter=_OUT_OF_STASH, default=0)
    )
    held = fewest = campaign.tags.filter(kind="minor", holder=None).count()
    for gained in gains.order_by("-entry").values_list("gained", flat=True):
        held -= gained
        fewest = min(fewest, held)
    return max(0, fewest)
