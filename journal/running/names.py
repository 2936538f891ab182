"""What a link's name stands for, whatever that is called now. Only a Guide may ask.

A rename changes no text, since players may read the text and the new name may be a secret.
"""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import F, QuerySet, Value

from campaigns.models import Campaign
from journal import links, writing
from journal.models import JournalPage, Version
from journal.readers import Reader
from journal.syntax import Mention, fold
from rules.core.scene import STARTED
from rules.homebrew.library import BESTIARY, SAVED


class Thing(NamedTuple):
    """An encounter, a saved one, a place or a foe."""

    key: str
    name: str
    id: int
    kind: str  # of its record
    status: str  # of an encounter


class Names:
    def __init__(self, campaign: Campaign) -> None:
        kinds: dict[str, QuerySet[Any]] = {
            "fight": campaign.encounters.filter(deleted=None),
            SAVED: campaign.saved_encounters.all(),
            "place": campaign.places.filter(deleted=None, lasting=True),
            BESTIARY: campaign.beasts.all(),
        }
        first, *rest = (
            rows.values_list("key", "name", "id", Value(kind), F("status") if kind == "fight" else Value(""))
            for kind, rows in kinds.items()
        )
        found = sorted(map(Thing._make, first.union(*rest, all=True)), key=lambda thing: thing.id)
        things = {f"{thing.kind}:{thing.key}": thing for thing in found}
        # By kind and folded name. Whatever has the name now comes last, after the last to have had it.
        self._called: dict[tuple[str, str], list[Thing]] = defaultdict(list)
        for step in campaign.entries.filter(renames=True).only("campaign", "changes").order_by("id"):
            for change in step.changed:
                if thing := things.get(change.key):
                    for name in change.names:  # the new one too, which an undo may have taken back
                        self._called[thing.kind, fold(name)].append(thing)
        for thing in found:
            self._called[thing.kind, fold(thing.name)].append(thing)

    def _fight(self, name: str, saved: Thing | None) -> Thing | None:
        """One that was started from a saved encounter took whichever name that had at the time."""
        own = [old for (_, old), things in self._called.items() if things[-1] == saved] if saved else []
        fights = [fight for each in (*own, name) for fight in self._called.get(("fight", each), ())]
        today = (name, fold(saved.name) if saved else name)
        return max(
            reversed(fights),
            key=lambda each: (each.status in STARTED, fold(each.name) in today, each.status != "ended"),
            default=None,
        )

    def things(self, *mentions: Mention) -> dict[str, Thing]:
        """By kind."""
        found: dict[str, Thing] = {}
        for mention in mentions:
            whole = fold(mention.name)
            is_known = any((kind, whole) in self._called for kind in ("fight", SAVED, "place", BESTIARY))
            name = whole if is_known else fold(mention.title)
            for kind in (SAVED, "place", BESTIARY):
                if called := self._called.get((kind, name)):
                    found.setdefault(kind, called[-1])
            if fight := self._fight(name, found.get(SAVED)):
                found.setdefault("fight", fight)
        return found


def page_called(reader: Reader, mention: Mention) -> JournalPage | None:
    """For a link in a place's words, which has no number."""
    if page := writing.namesake(reader, mention.name) or writing.namesake(reader, mention.title):
        return page
    earlier = links.known_as(Version.objects.filter(page__in=reader.pages()), mention.title)
    return reader.pages().filter(pk__in=earlier).order_by("pk").first()
