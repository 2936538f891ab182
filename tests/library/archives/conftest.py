from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.chat.writing import say
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from journal import nights, writing
from journal.readers import Reader
from library.packs import installing
from rules.packs.contents import Manifest, Pack
from tests.library.archives.tools import dig
from tests.library.homebrew.tools import make, png

ZOE = 'Zoë "Ø"'


@pytest.fixture(autouse=True)
def _own_uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


@pytest.fixture
def lived_in(cast):
    """A row of every kind: with homebrew, a paused fight, an open question, and a step to redo."""
    guide, campaign = cast.guide, cast.campaign
    Campaign.objects.filter(pk=campaign.pk).update(screen_token="television-secret")
    campaign.invites.create()
    cast.owner.do("edit-hero", hero=cast.bram, name=ZOE)
    cast.owner.client.post(cast.owner.url("upload-portrait", cast.bram), {"picture": png()})
    cast.talent = make(cast, "talent", **TALENT)
    guide.do("correct-talents", hero=cast.bram, passive="", talents=["cleave", cast.talent])
    guide.do("add-item", holder=cast.bram, kind="other", name="=A lucky coin")
    guide.do("award-tags", kind="major", name="=1+1", to=cast.bram)
    make(cast, "foe", name="Wolf", upload=png("grey"))
    cast.place = dig(cast)
    gone = cast.seat("player")
    gone.do("roll-dice", dice="d20")
    gone.membership.delete()
    cast.fight = cast.start(map=True)
    guide.do("save-as-template", cast.fight, name="The ford")
    guide.do("add-foes", cast.fight, name="Sniper", hidden=True)
    guide.do("call-check", cast.fight, heroes=[cast.bram])
    guide.do("pause", cast.fight)
    reader = Reader.of(guide.membership)
    writing.create(reader, writing.Draft("Regent", "Secret"), "guides")
    draft = writing.Draft("A debt", "To [[Regent|someone]].", "quest")
    page = writing.create(reader, draft, "chosen", [cast.owner.membership])
    page.pictures.create(campaign=campaign, name=cast.hero(cast.bram).portrait, width=9, height=9)
    nights.plan(campaign, timezone.now() + timedelta(days=7), "Europe/Lisbon")
    say(Seat(cast.owner.membership), "/roll d20", speaker=cast.bram)
    manifest = Manifest(id="tables", name="Tables", system="easyplay")
    installing.install(Seat(guide.membership), Pack(manifest=manifest))
    cast.undone = cast.other.do("create-hero", **KIT).entries[0]
    guide.post("undo", cast.undone.key)
    return cast


TALENT = {"name": "Spark", "tier": 1, "damage": 2}
KIT = {"name": "Kit", "archetype": "breaker", "spread": "3-1-1", "talent": "cleave"}
