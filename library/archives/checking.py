"""Refuses imported rows that the database would take, but no page or rule could use."""

from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import Count

from campaigns.models import Campaign, ChatLine, Entry, WaitingCommand
from campaigns.models.base import RecordRow
from campaigns.models.chat import LINE_LENGTH
from campaigns.play import saving, storage, undo
from campaigns.play.checking import checked
from characters.models import Character
from combat.models import Combatant
from library.models import InstalledPack
from library.quotas import QUOTAS
from places.models import Resident
from rules.core.records import Change
from rules.core.refusal import Refusal, require
from rules.core.waiting import Waiting
from rules.homebrew.library import SHELVES
from rules.text.documents import about


def row(campaign: Campaign, imported: Any) -> None:
    require(getattr(imported, "key", "?"), "its key is empty")
    if isinstance(imported, RecordRow):
        require(isinstance(imported.state, dict), "its state is no JSON object")
    match imported:
        case Character():  # judged again with the rest, but here the row can be named
            msgspec.convert(imported.record() | {"id": imported.key}, campaign.rules.hero_type)
        case Entry():
            _entry(imported, campaign)
        case WaitingCommand():
            require(_waiting(imported.data, campaign).id == imported.key, "its data is another command’s")
        case ChatLine():
            require(len(imported.text) <= LINE_LENGTH, f"its text is over {LINE_LENGTH:,} characters")
            _facts(imported.events, campaign)
            imported.fold()
            imported.changed = min(imported.created, imported.changed)  # or it would count as just sent
        case InstalledPack():
            imported.clean_records()
        case Campaign():
            require(imported.name, "it has no name")
            try:
                imported.clean()
            except ValidationError as error:
                raise Refusal(" ".join(error.messages)) from error


def _facts(stored: object, campaign: Campaign) -> None:
    wording = campaign.rules.wording
    try:
        wording.lines(wording.read(stored))
    except msgspec.ValidationError:
        raise
    except (LookupError, ValueError) as error:
        raise Refusal("it tells of something that this game has no words for") from error


def _entry(imported: Entry, campaign: Campaign) -> None:
    _facts(imported.events, campaign)
    msgspec.convert(imported.command, dict[str, Any])
    for change in msgspec.convert(imported.changes, list[Change]):
        require(change.kind in saving.KINDS, f"it changes “{change.key[:40]}”, which is no kind of record")
    for withdrawn in msgspec.convert(imported.for_redo, undo.ForRedo).withdrawn:
        _waiting(withdrawn.data, campaign)


def _waiting(data: Any, campaign: Campaign) -> Waiting:
    waiting, system = msgspec.convert(data, Waiting), campaign.rules
    require(waiting.question, "it waits for no question")
    _facts(waiting.facts, campaign)
    if waiting.version == system.version:  # any other is cancelled unread
        name = str(waiting.command.get("do"))
        require(name in system.commands, f"there is no command “{name[:40]}”")
        msgspec.convert(waiting.command, system.commands[name])
    return waiting


def _places(campaign: Campaign) -> None:
    """How they hang together with the encounters. Each is judged by itself with the rest of its scene."""
    clash = campaign.places.filter(key__in=campaign.encounters.values("key")).first()
    require(clash is None, f"The place “{clash}” has the key of an encounter.")
    own = campaign.places.filter(lasting=False)
    stray = own.annotate(users=Count("encounters")).exclude(users=1).values_list("name", flat=True).first()
    require(stray is None, f"The place “{stray}” is not lasting, so it must be the map of one encounter.")
    foe = Resident.objects.filter(place__in=own).first()
    require(foe is None, f"The foe {foe} is in a place that is not lasting.")
    fought = set(campaign.encounters.values_list("place__key", "key"))
    for place in campaign.places.iterator(10):
        fight = place.state.get("fight", "")
        there = not fight or (place.key, str(fight)) in fought
        require(there, f"The place “{place}” names a fight that is not there.")


def whole(campaign: Campaign) -> None:
    for model, quota in QUOTAS.items():
        quota.must_hold(model.objects.filter(campaign=campaign, **quota.counted).count())
    seated = Combatant.objects.filter(encounter__campaign=campaign)
    for key, hero in seated.exclude(character=None).values_list("key", "character__key"):
        require(key == hero, f"The combatant {key} has another key than its hero, {hero}.")
    clash = seated.filter(character=None, key__in=campaign.characters.values("key")).first()
    require(clash is None, f"The foe {clash} has the key of a hero.")
    _places(campaign)
    with about("The heroes, their gear or the homebrew"):
        checked(campaign, None)
        state = storage.load(campaign).state
        for shelf in SHELVES:
            for design in state.open(shelf).values():
                design.validate()
    for key, name in campaign.places.filter(lasting=True).values_list("key", "name"):
        with about(f"The place “{name}”"):
            checked(campaign, key)
    for key, name in campaign.encounters.values_list("key", "name"):
        with about(f"The encounter “{name}”"):
            checked(campaign, key)
    fights: set[str | None] = {None}
    for sites in (campaign.encounters.all(), campaign.places.filter(lasting=True)):
        fights.update(sites.exclude(status="deleted").values_list("key", flat=True))
    for waiting in campaign.waiting.all():
        require(
            waiting.value().fight in fights, f"The question “{waiting}” is for a fight that is not there."
        )
