"""Whatever secret changes, a player's view and the bytes that they are sent stay the same."""

import random
from contextlib import suppress

import msgspec
import pytest

from campaigns.live.visits import Visit
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.pages import Page
from campaigns.snapshots import Snapshot
from rules.core.commands import GUIDE
from rules.core.refusal import Refusal
from rules.heroes.notes import fingerprint
from tests.api.bots import all_it_reads
from tests.cast import Cast
from tests.library.homebrew.tools import empower
from tests.rules.intrepid.cast import DROID, EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.reading import answer, configure

STEPS = 14
FOES = {Cast: {"tier": "elite", "role": "protector"}, Squad: {"kind": "dust-raider"}, EventCast: DROID}


class Game:
    def __init__(self, kind, rng):
        self.cast, self.rng = kind(), rng
        configure(self.cast, foe_hp=rng.choice(["words", "none", "exact"]), screen_token="television")
        self.fight = self.cast.start() if kind is EventCast else self.cast.start(map=True)
        self.hero, self.disguised = (next(iter(each)) for each in (self.scene.heroes, self.scene.foes))
        self.plain = list(self.scene.foes)[-1]
        self.do("disguise", foe=self.disguised, name="Beggar")
        self.hide_a_foe()

    @property
    def scene(self):
        return self.cast.scene(self.fight)

    def do(self, command, /, **fields):
        self.cast.guide.do(command, self.fight, **fields)

    def word(self):
        return f"Secret {self.rng.randrange(10**6)}"

    def square(self):
        width, height = self.scene.board.size
        near = self.scene.heroes[self.hero].at
        return tuple(
            min(max(0, at + self.rng.randint(-2, 2)), most - 1)
            for at, most in zip(near, (width, height), strict=True)
        )

    def hidden(self):
        return self.rng.choice([foe.id for foe in self.scene.foes.values() if foe.hidden])

    def edit(self, foe, **changes):
        hints = self.cast.campaign.rules.commands["edit-foe"].hints(self.scene, GUIDE, {"foe": foe})
        shown = {name: hint.initial for name, hint in hints.items() if hint.initial is not None}
        self.do("edit-foe", **shown | changes | {"foe": foe})

    def hide_a_foe(self):
        self.do("add-foes", hidden=True, name=self.word(), **FOES[type(self.cast)])

    def give_a_power(self):
        """To a foe in plain sight, or to the disguised one. None of them goes off in this play."""
        foe = self.scene.foe(self.rng.choice([self.disguised, self.plain]))
        moment = self.rng.choice(["action", "hit", "half"])
        power = {"name": self.word(), "moment": moment, "aim": "around", "uses": "once", "push": 2}
        old = foe.powers[0].name if len(foe.powers) > 1 else ""
        empower(self.cast, self.fight, foe.id, power=old, description=self.word(), **power)

    def spend_a_power(self):
        self.give_a_power()
        foe = self.rng.choice([foe for foe in self.scene.foes.values() if foe.powers])
        self.do("set-power", foe=foe.id, power=foe.powers[0].name)

    def secrets(self):
        hazards = list(self.scene.ground.hazards)
        changes = [
            self.hide_a_foe,
            lambda: self.do("place", target=self.hidden(), to=self.square()),
            lambda: self.edit(self.hidden(), name=self.word()),
            lambda: self.edit(self.disguised, name=self.word()),
            lambda: self.edit(self.disguised, name=self.rng.choice(["Dragon", "Lich"])),
            lambda: self.edit(self.disguised, emblem=self.rng.choice(["crown", "demon"])),
            lambda: self.do("write-guide-notes", seen=fingerprint(self.scene.fight.notes), text=self.word()),
            lambda: self.do("roll-dice", dice="d20", secret=True),
            lambda: self.cast.guide.do("prepare", name=self.word(), heroes=[self.hero]),
            lambda: self.do("save-to-bestiary", foe=self.hidden()),
        ]
        if type(self.cast) is Cast:
            changes += [self.give_a_power, self.give_a_power, self.spend_a_power]
        if hazards:
            changes.append(lambda: self.do("paint", brush=hazards[0], squares=[self.square()], hidden=True))
        return changes

    def play_in_the_open(self):
        command = self.rng.choice(
            ["damage", "place", "end-turn" if isinstance(self.cast, Squad) else "next-phase"]
        )
        fields = {
            "damage": {"target": self.hero, "amount": 1},
            "place": {"target": self.hero, "to": self.square()},
        }
        self.do(command, **fields.get(command, {}))
        for row in self.cast.campaign.waiting.all():
            answer(self.cast.guide, row)

    def drafts(self):
        to = "{},{}".format(*self.square())
        power = f"by={self.plain}&ability=power-1&target={self.plain}"
        return [
            "",
            power,
            f"target={self.disguised}",
            f"target={self.hidden()}",
            f"ability=move&to={to}&at={to}",
        ]

    def received(self, drafts):
        """The player's views, all the markup of each live page, and all that the API tells them."""
        owner, campaign = self.cast.owner, Campaign.objects.get(pk=self.cast.campaign.pk)
        seat, snapshot = Seat(campaign.memberships.get(pk=owner.membership.pk)), Snapshot(campaign)
        fights = [Visit(seat, snapshot, f"{owner.url('fight', self.fight)}?{draft}") for draft in drafts]
        others = [
            owner.url(*page) for page in (["party"], ["hero", self.hero], ["history"], ["fights"], ["loot"])
        ]
        visits = fights + [Visit(seat, snapshot, address) for address in (*others, "/screen/television/")]
        page = Page(seat, self.fight, snapshot=snapshot)
        views = [msgspec.to_builtins(page.audience.fighting(page.sender, each.draft)) for each in fights]
        markup = [drawn.html for visit in visits for drawn in visit.shown.fragments.values()]
        return views, markup, all_it_reads(seat, self.hero)


@pytest.mark.parametrize("kind", list(FOES))
@pytest.mark.parametrize("seed", [0, 6])
def test_no_secret_change_reaches_a_player(db, seeded, kind, seed):
    game, made = Game(kind, random.Random(seed)), 0
    for _ in range(STEPS):
        with suppress(Refusal):
            game.play_in_the_open()
        drafts = game.drafts()
        before = game.received(drafts)
        with suppress(Refusal):
            game.rng.choice(game.secrets())()
            made += 1
        assert game.received(drafts) == before, game.cast.campaign.entries.latest("id").command
    assert made > STEPS // 2
    game.do("damage", target=game.hero, amount=1)
    assert game.received(drafts) != before
