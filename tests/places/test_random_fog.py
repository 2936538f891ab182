"""Whatever changes under the fog, a player's view and the bytes that they are sent stay the same."""

import random
from contextlib import suppress
from itertools import product

import msgspec
import pytest

from campaigns.live.visits import Visit
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.pages import Page
from campaigns.snapshots import Snapshot
from rules.core.refusal import Refusal
from rules.ground.grid import within
from rules.places import fog
from rules.places.state import Picture
from tests.api.bots import all_it_reads
from tests.campaigns.live.test_random_secrets import FOES
from tests.places.dungeons import EAST, SECRET, WEST, Delve
from tests.tools.reading import answer, configure


class Game:
    """The party is in the hall, and may remember the rooms beyond its door."""

    def __init__(self, kind, rng, *, remembers):
        self.cast, self.rng, self.fight = kind(), rng, None
        configure(self.cast, screen_token="television")
        self.d = Delve(self.cast, picture=Picture(name="a" * 32, ratio=0.5, across=16))
        self.key = self.d.key
        self.guard, self.lurker = (self.d.foes(at, **FOES[kind])[0] for at in ((5, 1), (14, 1)))
        if remembers:
            self.do("reveal-squares", start=(6, 0), end=(15, 3))

    @property
    def scene(self):
        return self.cast.scene(self.key)

    def do(self, command, /, **fields):
        return self.cast.guide.do(command, self.key, **fields)

    def begin(self):
        self.key = self.fight = self.do("begin-fight", foes=[self.guard, self.lurker]).created("fight")
        if self.scene.fight.status == "prepared":
            self.do("declare", mode="damage")
            self.do("start")
        while row := self.cast.campaign.waiting.first():
            answer(self.cast.guide, row)

    def finish(self):
        self.do("finish")
        self.key = self.d.key

    def secrets(self):
        rng, scene = self.rng, self.scene
        sight, word = fog.in_sight(scene), f"Secret {rng.randrange(10**6)}"
        far = [at for at in product(range(1, 15), range(1, 6)) if sight.isdisjoint(within(at, 2))]
        x, y = at = rng.choice([each for each in far if each not in scene.place.solid])
        near = rng.choice(sorted(sight))
        unknown = {"x": rng.randint(10, 14), "y": 5, "to_x": rng.randint(10, 14), "to_y": 5.5}
        fighting = bool(scene.fight)  # then a new foe arrives beside the others, in sight
        changes = [
            lambda: self.do("draw", tool="wall", x=x, y=y, to_x=x + 1, to_y=y + rng.randint(0, 1)),
            lambda: self.do("draw", tool="door", x=x + 0.5, y=y, to_x=x + 0.5, to_y=y),
            lambda: self.do("draw", tool=rng.choice(["rock", "erase"]), x=x, y=y, to_x=x, to_y=y),
            lambda: self.do("draw", tool="area", **unknown),
            lambda: self.do("set-door", door=EAST.id, state=rng.choice(["open", "locked"])),
            lambda: self.do("set-door", door=WEST.id, state="locked"),
            lambda: self.do("set-door", door=SECRET.id, secrecy="found"),
            lambda: self.do("set-lock", door=WEST.id, key_name=word),
            lambda: self.do("edit-area", area=rng.randint(1, 3), name=word, read_aloud=word, notes=word),
            lambda: self.do("set-treasure", at=at, name=word, items=word),
            lambda: self.do("set-treasure", at=near, name=word, items=word, hidden=True),
            lambda: self.do("set-exit", at=at, name=word),
            lambda: self.do("place", target=self.lurker, to=at),
            lambda: self.do("damage", target=self.lurker, amount=1),
            lambda: self.do("add-foes", name=word, at=at, hidden=fighting, **FOES[type(self.cast)]),
            lambda: self.do("set-resident", foe=self.guard, to="unaware"),
        ]
        for brush in list(scene.ground.hazards)[:1]:
            changes.append(lambda b=brush: self.do("paint", brush=b, squares=[at]))
            changes.append(lambda b=brush: self.do("paint", brush=b, squares=[near], hidden=True))
        return changes

    def received(self):
        owner, campaign = self.cast.owner, Campaign.objects.get(pk=self.cast.campaign.pk)
        seat, snapshot = Seat(campaign.memberships.get(pk=owner.membership.pk)), Snapshot(campaign)
        table = owner.url("fight", self.fight) if self.fight else owner.url("place", self.key)
        drafts = ["", f"target={self.lurker}", "ability=move&to=12,2&at=12,2"]
        others = [
            owner.url("place", self.d.key) + "?look",
            owner.url("history"),
            owner.url("fights"),
            owner.url("places"),
        ]
        addresses = [*(f"{table}?{draft}" for draft in drafts), *others, "/screen/television/"]
        pages = {
            (address, name): drawn.html
            for address in addresses
            for name, drawn in Visit(seat, snapshot, address).shown.fragments.items()
        }
        scene = Page(seat, self.fight or self.key, snapshot=snapshot).scene
        pages |= all_it_reads(seat, next(iter(scene.heroes)))
        return pages | {"scene": msgspec.to_builtins([scene.place, scene.foes, scene.residents, scene.fight])}

    def must_keep_its_secrets(self):
        before, made = self.received(), []
        order = range(len(self.secrets()))
        for index in self.rng.sample(order, len(order)):
            with suppress(Refusal):
                made.append(self.secrets()[index]().entries[0].command)
        assert len(made) > len(order) / 2
        after = self.received()
        for name in before:
            assert after[name] == before[name], (name, made)
        return before


@pytest.mark.once
@pytest.mark.parametrize(("seed", "kind"), list(zip((0, 7, 8), FOES, strict=True)))
def test_no_change_under_the_fog_reaches_a_player(db, seeded, kind, seed):
    game = Game(kind, random.Random(seed), remembers=seed < 8)
    game.must_keep_its_secrets()
    game.begin()
    game.must_keep_its_secrets()
    game.finish()
    before = game.must_keep_its_secrets()
    game.do("set-door", door=WEST.id, state="open")
    assert game.received() != before
