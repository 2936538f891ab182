"""Installing, updating and removing a pack. Each is one transaction, and its preview is one rolled back."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

import msgspec
from django.db import transaction
from django.utils import timezone

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.play import table
from journal.readers import Reader
from library import quotas
from library.models import InstalledPack
from library.packs import opening
from library.packs.changes import Changes, Line
from library.packs.pictures import Pictures
from rules.core.records import plain
from rules.core.refusal import Refusal, require
from rules.packs import building
from rules.packs.contents import Pack
from rules.registry import SYSTEMS


@dataclass
class Report:
    installed: InstalledPack
    lines: list[Line]


@contextmanager
def _step(seat: Seat, *, preview: bool) -> Iterator[Campaign]:
    revision = seat.campaign.revision
    with transaction.atomic():
        with table.locked(seat.campaign) as campaign:
            campaign.redo_floor = campaign.revision  # as after a command
            yield campaign
        if preview:
            seat.campaign.revision = revision
            transaction.set_rollback(True)


def must_be_its_game(campaign: Campaign, pack: Pack) -> None:
    name, game = pack.manifest.name, SYSTEMS.get(pack.manifest.system)
    if game and game is not campaign.rules:
        raise Refusal(f"{name} is a pack for {game.name}, and this campaign plays {campaign.rules.name}.")


def install(seat: Seat, pack: Pack, *, preview: bool = False) -> Report:
    """Or update it. `Report.installed.key_of` finds each of its things in the campaign."""
    must_be_its_game(seat.campaign, pack)
    manifest, packs = pack.manifest, seat.campaign.packs.filter(pack=pack.manifest.id)
    salt = (packs.only("key").first() or InstalledPack()).key
    is_new = not packs.exists()
    # Encoding them can take a minute, and a first preview has nothing to compare them with.
    pictures = Pictures(seat.campaign.pk, salt, only_count=preview and is_new)
    theirs = building.build(pack, opening.shipped, salt, pictures)  # the slow part, before the lock
    opening.check_pages(pack)
    growth = 2 * len(msgspec.json.encode(theirs)) if is_new else 0
    pictures.must_fit(quotas.bytes_used(seat.campaign) + growth)
    with nullcontext() if preview else pictures.stored(), _step(seat, preview=preview) as campaign:
        row = packs.first() or InstalledPack(campaign=campaign, pack=manifest.id, key=salt)
        require(row.key == salt, f"{manifest.name} has just been installed.", code="stale")
        was_there, base = bool(row.pk), row.clean_records()[0] if row.pk else {}
        # The computer's pages have no writer, since a writer can read what they hid.
        reader = Reader(campaign.pk, True, 0, 0) if campaign.computer_guides else Reader.of(seat.membership)
        changes = Changes(campaign, reader, pictures, base, theirs)
        lines = changes.make()
        if was_there and (base, row.about) != (changes.theirs, manifest):
            row.earlier_manifest, row.earlier, row.installed = row.manifest, base, timezone.now()
        row.name, row.manifest, row.records = manifest.name, plain(manifest), changes.theirs
        row.save()
    return Report(row, lines)


def take_back(seat: Seat, key: str, *, whole: bool, preview: bool = False) -> Report:
    """Its latest update, or the `whole` pack. What the Guide has edited stays."""
    with _step(seat, preview=preview) as campaign:
        if (row := campaign.packs.filter(key=key).first()) is None:
            raise Refusal("That pack has been removed already.", code="stale")
        require(whole or row.earlier_manifest, "That update has been undone already.", code="stale")
        base, earlier = row.clean_records()
        reader, pictures = Reader.of(seat.membership), Pictures(campaign.pk, key)
        changes = Changes(campaign, reader, pictures, base, {} if whole else earlier, strict=True)
        lines = changes.make()
        if whole:
            row.delete()
        else:
            row.manifest, row.records = row.earlier_manifest, changes.theirs
            row.earlier_manifest, row.earlier = {}, {}
            row.name = row.about.name
            row.save()
    return Report(row, lines)
