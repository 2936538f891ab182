"""What a page's buttons do. The server reads the page for each, so none has a route of its own."""

from msgspec import structs

from rules.core.commands import Command, Sender
from rules.core.dice import Throw
from rules.core.facts import Bought, Explored, ItemGiven, Restocked, TableRolled
from rules.core.modifiers import Number
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene, Tag
from rules.core.telling import holder_of
from rules.heroes import loot
from rules.heroes.items import create_called
from rules.pages.lines import plain
from rules.pages.tables import Die, Row
from rules.pages.wares import Hoard, Ware
from rules.text.words import count


def left_of(scene: AnyScene, shop: str, ware: Ware) -> int | None:
    return None if ware.stock is None else max(0, ware.stock - scene.world.taken.get(ware.key_in(shop), 0))


def payment(scene: AnyScene, ware: Ware, hero: str, stash: bool) -> list[Tag]:
    """The hero's own tags first, and of Major Tags those with no name."""
    holders, tags = dict.fromkeys([hero, ""] if stash else [hero]), list[Tag]()
    for kind, price in (("minor", ware.minor), ("major", ware.major)):
        held = [t for each in holders for t in sorted(loot.held(scene, each, kind), key=lambda t: t.name)]
        who = " and ".join(map(scene.holder_name, holders))
        has = f"{'have' if len(holders) > 1 else 'has'} {count(len(held), f'{kind.title()} Tag')}"
        require(len(held) >= price, f"{who[0].upper()}{who[1:]} {has}.", code="cannot-afford")
        tags += held[:price]
    return tags


class Buy(Command[AnyScene], frozen=True, kw_only=True):
    for_players = True

    shop: str
    ware: Ware
    hero: str = ""  # empty buys for the stash
    stash: bool = False  # it makes up what the hero lacks

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        sender.must_control(self.hero)
        if not sender.guide:
            scene.pack.must_have_time(scene, self.hero)

    def check(self, scene: AnyScene) -> None:
        require(left_of(scene, self.shop, self.ware) != 0, f"{self.ware.name} is sold out.", code="stale")
        payment(scene, self.ware, self.hero, self.stash)

    def run(self, play: Play[AnyScene]) -> None:
        scene, ware = play.scene, self.ware
        loot.spend(scene, tags := payment(scene, ware, self.hero, self.stash))
        if ware.stock is not None:
            scene.world.taken[ware.key_in(self.shop)] = scene.world.taken.get(ware.key_in(self.shop), 0) + 1
        name = create_called(play, self.hero or None, ware.name, plain(ware.note))
        majors = tuple(tag.name for tag in tags if tag.kind == "major")
        shared = sum(tag.holder is None for tag in tags)
        play.tell(Bought(name, ware.minor, majors, shared, who=holder_of(scene, self.hero)))


class Restock(Command[AnyScene], frozen=True, kw_only=True):
    shop: str
    name: str

    def sold(self, scene: AnyScene) -> list[str]:
        return [key for key in scene.world.taken if key.startswith(f"{self.shop}-")]

    def check(self, scene: AnyScene) -> None:
        require(self.sold(scene), "The shop has all its stock.", code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        for key in self.sold(play.scene):
            del play.scene.world.taken[key]
        play.tell(Restocked(self.name, secret=True))


class GiveTreasure(Command[AnyScene], frozen=True, kw_only=True):
    page: str
    hoard: Hoard

    def check(self, scene: AnyScene) -> None:
        require(self.page not in scene.world.taken, "That treasure has been given already.", code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.world.taken[self.page] = 1
        loot.award(play, "minor", self.hoard.minor, None)
        for name in dict.fromkeys(self.hoard.majors):
            loot.award(play, "major", self.hoard.majors.count(name), None, name)
        for find in self.hoard.items:
            names = [create_called(play, None, find.name, find.note) for _ in range(find.number)]
            play.tell(ItemGiven(names[0], amount=find.number))


class RollTable(Command[AnyScene], frozen=True, kw_only=True):
    anywhere = True
    bulky = ("rows",)

    name: str
    die: Die
    rows: tuple[Row, ...]
    secret: bool = True

    def run(self, play: Play[AnyScene]) -> None:
        dice, sides = (2, 6) if self.die.is_d66 else structs.astuple(self.die)
        roll = play.roll(Throw(label=str(self.die), count=dice, sides=sides))
        total = 10 * roll.faces[0] + roll.faces[1] if self.die.is_d66 else roll.total
        result = next(plain(row.text) for row in self.rows if total in row.totals)
        number = Number.of(str(self.die), total)
        play.tell(TableRolled(self.name, result, roll=roll, number=number, secret=self.secret))


class ReadAloud(Command[AnyScene], frozen=True, kw_only=True):
    anywhere = True
    bulky = ("words",)

    words: str

    def run(self, play: Play[AnyScene]) -> None:
        play.tell(Explored("told", self.words))


COMMANDS = (Buy, Restock, GiveTreasure, RollTable, ReadAloud)
