"""Each system's sample campaign, and for any of its commands a form that makes sense."""

import json
from contextlib import suppress

from django import forms

from campaigns.forms.fields import Json, Squares, Strings
from campaigns.models import Campaign
from campaigns.play import storage
from campaigns.play.commandforms import CommandForm
from guidepost.demo import _SampleGuide
from rules.core.commands import GUIDE
from rules.core.refusal import Refusal
from rules.registry import SYSTEMS
from tests.cast import Person
from tests.factories import CampaignFactory, MembershipFactory


class Game:
    def __init__(self, system, guide=None):
        campaign = self.campaign = CampaignFactory(system=system, screen_token=f"screen-{bool(guide)}")
        seats = [
            MembershipFactory(campaign=campaign, role="guide", **{"user": guide} if guide else {}),
            MembershipFactory(campaign=campaign, role="player"),
        ]
        self.guide, self.player = (Person(campaign, seat.user, seat) for seat in seats)
        SYSTEMS[system].sample.play(_SampleGuide(*seats))
        self.hero = campaign.characters.get(player=seats[1]).key
        self.fight = campaign.encounters.get(status="running").key
        self.prepared = campaign.encounters.get(status="prepared").key
        self.guide.do("award-tags", kind="major")
        if "set-vehicle" in campaign.rules.commands:
            self.guide.do("set-vehicle", name="Cart", occupants=[self.hero], driver=self.hero)
        if "save-as-template" in campaign.rules.commands:
            self.guide.do("save-as-template", self.prepared, name="Saved")
        self.ids = self._ids()

    def load(self, fight=None):
        return storage.load(Campaign.objects.get(pk=self.campaign.pk), fight)

    def _ids(self):
        """By the names that commands give their fields."""
        scene = self.load(self.fight).state.scene()
        foe, items = next(iter(scene.foes)), scene.heroes[self.hero].items or scene.stash
        return {
            **dict.fromkeys(("hero", "heroes", "by", "target", "targets", "holder"), self.hero),
            "source": self.hero if scene.heroes[self.hero].items else "",
            "foe": foe,
            "foes": foe,
            "fight": self.fight,
            "item": items[0].id,
            "tag": self.campaign.tags.filter(kind="major").first().key,
            "vehicle": next((each.id for each in getattr(scene.world, "vehicles", ())), ""),
            "design": self.campaign.saved_encounters.values_list("key", flat=True).first() or "",
        }

    def sound(self, kind, rng, scene, *, extreme=False):
        """`extreme` takes each number and text to an end of what its field allows."""
        data = {name: self.ids[name] for name in kind.__struct_fields__ if self.ids.get(name)}
        if scene.foes:
            foe = rng.choice(list(scene.foes))
            data |= {name: foe for name in data if name == "foe" or (name == "target" and rng.random() < 0.4)}
        for _ in range(2):  # one choice may bring up others
            hints = {}
            with suppress(Refusal):
                hints = kind.hints(scene, GUIDE, data)
            fields = CommandForm(kind, hints).fields
            for name, field in fields.items():
                offered = [str(value) for value, _ in getattr(field, "choices", ())]
                if name not in data or (offered and data[name] not in offered):
                    data[name] = _value(name, field, offered, rng, scene, extreme)
            data = {name: value for name, value in data.items() if value is not None and value is not False}
        return data | {"fight": scene.fight.id if scene.fight else ""}


_WORDS = {"dice": ["d20", "50d1000"], "damage": ["d6", "20d100+999"], "ability": ["check", "move", "attack"]}


def _value(name, field, offered, rng, scene, extreme):
    shown = not field.widget.is_hidden
    if offered:
        return rng.choice(offered) if extreme or not field.initial else field.initial
    if isinstance(field, forms.BooleanField):
        return rng.random() < 0.5 if shown else field.initial
    if isinstance(field, forms.IntegerField):
        ends = [each for each in (field.min_value, field.max_value) if each is not None] or [10**12]
        return (
            rng.choice([*ends, ends[-1]])
            if extreme
            else field.initial or (ends[0] if field.required else None)
        )
    if isinstance(field, Squares):
        return f"{rng.randrange(8)},{rng.randrange(8)}"
    if isinstance(field, Json):
        return json.dumps([{"foe": foe} for foe in list(scene.foes)[:1]]) if name == "orders" else None
    if isinstance(field, Strings):
        return None
    if name in _WORDS:
        return rng.choice(_WORDS[name])
    if extreme and shown:
        return rng.choice("Wßﷺ🎲") * field.max_length
    return field.initial or (f"Name {rng.randrange(99)}" if field.required else None)
