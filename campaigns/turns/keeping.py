"""Keeps the `Wait` rows in step with the game. A row, and so its `since`, lasts as long as its wait."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from campaigns.models import Campaign, Wait
from campaigns.play import storage
from campaigns.play.storage import Loaded
from rules.computer import waits
from rules.computer.waits import Awaited
from rules.core.questions import PERSON
from rules.core.waiting import scene_with

begun = Signal()
"""Sent under the campaign's lock, with `campaign` and the new `waits`, of which some may be `secret`."""


def _identity(wait: Wait) -> tuple[object, ...]:
    return wait.what, wait.member_id, wait.hero, wait.site, wait.command, wait.step, wait.secret


def _row(loaded: Loaded, awaited: Awaited) -> Wait:
    hero, member = awaited.who, loaded.players.get(awaited.who)
    if hero.startswith(PERSON):
        members = loaded.campaign.memberships.all()
        hero, member = "", next((each.pk for each in members if each.person == awaited.who), None)
    what, _, site, command, step, secret = awaited
    return Wait(
        campaign=loaded.campaign,
        member_id=member,
        what=what,
        hero=hero,
        site=site,
        command=command,
        step=step,
        secret=secret,
    )


def _wanted(loaded: Loaded, rows: list[Wait], *, confined: bool) -> Iterator[Wait]:
    waiting = [row.value() for row in loaded.waiting]
    scene = scene_with(loaded.state, waiting)
    places = {hero.place for hero in scene.heroes.values() if hero.place}
    known = places | {fight.key for fight in loaded.started}
    awaited = [*waits.answers(scene, waiting, known), *waits.turns(scene, waiting)]
    running = {fight.key for fight in loaded.started if fight.status == "running"}
    others = (places | running) - {scene.site_id, scene.place and scene.place.id}
    if confined:
        yield from (row for row in rows if row.what == Wait.What.TURN and row.site in others)
    else:
        for key in sorted(others):
            awaited += waits.turns(scene_with(storage.load(loaded.campaign, key).state, waiting), waiting)
    yield from (_row(loaded, each) for each in awaited)


def keep_in_step(campaign_id: int, loaded: Loaded | None = None, *, confined: bool = False) -> bool:
    """Under the campaign's lock, after a write. True if anything has changed.

    `loaded` is what the write has left, if known. It is `confined` if no other site can have changed.
    """
    campaign = loaded.campaign if loaded else Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None:
        return False
    rows, wanted = list(campaign.waits.all()), {}
    if not campaign.deleted:
        with suppress(msgspec.ValidationError):  # a game that does not load must not stop its own repair
            found = _wanted(loaded or storage.load(campaign), rows, confined=confined)
            wanted = {_identity(wait): wait for wait in found}
    over = [row.pk for row in rows if wanted.pop(_identity(row), None) is None]
    if over:
        Wait.objects.filter(pk__in=over).delete()
    if new := list(wanted.values()):
        now = timezone.now()
        for wait in new:
            wait.since = now
        begun.send(Wait, campaign=campaign, waits=Wait.objects.bulk_create(new))
    return bool(over or new)


def catch_up(campaign_id: int) -> bool:
    """After a change that did not go through `table.writing`. True if open pages should be drawn again."""
    stale = Campaign.objects.filter(pk=campaign_id, waits_stale=True)
    if not stale.exists():
        return False
    with transaction.atomic():
        if not stale.update(waits_stale=False):  # which takes the lock
            return False
        if changed := keep_in_step(campaign_id):
            Campaign.objects.filter(pk=campaign_id).update(revision=F("revision") + 1)
        return changed
