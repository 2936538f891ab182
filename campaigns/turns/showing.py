"""The waits as one person may know them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from django.apps import apps

from campaigns.models import Membership, Wait
from rules.text.words import few
from rules.views.things import View

MOST_NAMED = 3


class Awaited(View, frozen=True):
    name: str
    since: datetime
    mine: bool
    deadline: datetime | None = None


def is_mine(wait: Wait, member: Membership) -> bool:
    return member.guides if wait.member_id is None else wait.member_id == member.pk


def known_to(member: Membership, waits: Iterable[Wait]) -> list[Wait]:
    return [wait for wait in waits if not wait.secret or member.guides or is_mine(wait, member)]


def call_for(member: Membership, waits: Iterable[Wait]) -> str:
    """In a few words, or none if nothing waits for them."""
    owed = {wait.what for wait in waits if is_mine(wait, member)}
    return "Your turn" if Wait.What.TURN in owed else "A question for you" if owed else ""


def _holding_up(waits: Iterable[Wait], site: str, *, guide: bool) -> list[Wait]:
    """While a question is open, a table's page names that first, and the computer plays no turn."""
    here = [wait for wait in waits if wait.site == site and (guide or not wait.secret)]
    return [wait for wait in here if wait.what == Wait.What.ANSWER] or here


def since(waits: Iterable[Wait], site: str, *, guide: bool) -> datetime | None:
    """How long a table has stood still."""
    return min((wait.since for wait in _holding_up(waits, site, guide=guide)), default=None)


def _deadline(wait: Wait, *, guide: bool) -> datetime | None:
    """Whether the Guide has one would tell players what the Guide was asked."""
    return wait.deadline if guide or wait.hero or wait.member_id else None


def deadline(waits: Iterable[Wait], site: str, *, guide: bool) -> datetime | None:
    """When the computer next steps in at that table."""
    deadlines = (_deadline(wait, guide=guide) for wait in _holding_up(waits, site, guide=guide))
    return min(filter(None, deadlines), default=None)


def roll_call(member: Membership, waits: Iterable[Wait], heroes: Mapping[str, str]) -> list[Awaited]:
    """Each once: the viewer's own first, and then the longest waited for. `heroes` are names, by key."""
    found: dict[object, Awaited] = {}
    for wait in sorted(known_to(member, waits), key=lambda wait: (not is_mine(wait, member), wait.since)):
        name = heroes.get(wait.hero) or ("a player" if wait.member_id else "the Guide")
        found.setdefault(
            (wait.hero, wait.member_id),
            Awaited(name, wait.since, is_mine(wait, member), _deadline(wait, guide=member.guides)),
        )
    return list(found.values())


def names(awaited: Sequence[Awaited]) -> str:
    return few([each.name for each in awaited], MOST_NAMED)


def at_a_glance(members: Sequence[Membership]) -> dict[int, Awaited]:
    """One line for each of a person's campaigns that waits for someone, by their membership's id."""
    waits: dict[int, list[Wait]] = defaultdict(list)
    for wait in Wait.objects.filter(campaign__in=[each.campaign_id for each in members]).order_by("id"):
        waits[wait.campaign_id].append(wait)
    heroes: dict[int, dict[str, str]] = defaultdict(dict)
    rows = apps.get_model("characters.Character").objects.filter(campaign__in=list(waits), away="")
    for campaign_id, key, name in rows.values_list("campaign", "key", "name"):
        heroes[campaign_id][key] = name
    lines = {}
    for member in members:
        own = waits[member.campaign_id]
        if awaited := roll_call(member, own, heroes[member.campaign_id]):
            text = call_for(member, own) or f"Waiting for {names(awaited)}"
            lines[member.pk] = Awaited(text, awaited[0].since, awaited[0].mine, awaited[0].deadline)
    return lines
