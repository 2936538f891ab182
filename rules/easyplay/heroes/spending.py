"""What Loot Tags buy. A Sanctuary Rest is paid for in `rests`."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender, hero_choices
from rules.core.facts import TagsSpent
from rules.core.refusal import require
from rules.core.stored import NAME_LENGTH
from rules.core.telling import holder_of
from rules.easyplay.abilities.kinds import names_of
from rules.easyplay.heroes.gear import ARMORS, SHIELD
from rules.easyplay.heroes.inventory import kind_choices, not_in_a_fight, own_kinds
from rules.easyplay.state import Command, Play, Scene
from rules.heroes import loot
from rules.heroes.items import create

BASIC_GEAR = ("improvised", "thrown", SHIELD, "tool", "explosives", "medical-gear", "other")
PRIMARY_GEAR = ("light-melee", "heavy-melee", "ranged", *ARMORS)
BRIBE = Choice("bribe", "A bribe", "Low-level. Say for whom.")
LEVERAGE = Choice("leverage", "Leverage with a faction", "Say which.")
LEGENDARY = Choice("legendary", "Legendary gear", "Name it; the Guide says what it does.")
REPAIR = "repair/"

Buy = Annotated[str, Meta(title="Buy")]
Called = Annotated[str, Meta(max_length=NAME_LENGTH, title="Name or note")]
For = Annotated[str, Meta(title="Gear goes to")]


def minor_wares(scene: Scene) -> list[Choice]:
    return [*kind_choices(scene, [*names_of("item"), *own_kinds(scene, "minor"), *BASIC_GEAR]), BRIBE]


def major_wares(scene: Scene) -> list[Choice]:
    repairs = [Choice(REPAIR + v.id, f"Repair {v.name}") for v in scene.world.vehicles if v.wrecked]
    return [*kind_choices(scene, [*PRIMARY_GEAR, *own_kinds(scene, "major")]), LEGENDARY, *repairs, LEVERAGE]


def _recipient(scene: Scene, sender: Sender, holder: str | None) -> Hint:
    """Whoever pays; a player who spends from the stash is likely buying for their own hero."""
    own = [] if sender.guide else [each.value for each in hero_choices(scene, sender)]
    return Hint([loot.STASH, *hero_choices(scene)], initial=holder or next(iter(own), ""))


def _must_be_on_sale(wares: list[Choice], buy: str, name: str) -> None:
    require(any(ware.value == buy for ware in wares), "That is not for sale with this kind of tag.", "buy")
    require(name or buy not in ("other", LEGENDARY.value), "Say what it is.", "name")


class SpendMinor(Command, frozen=True, kw_only=True):
    title = "Spend Minor Tags"
    button = "Spend"
    for_players = True

    source: str = ""
    buy: Buy
    amount: Annotated[int, Meta(ge=1, le=20, title="Tags to spend", description="One tag buys one item.")] = 1
    name: Called = ""
    to: For = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        wares = minor_wares(scene)
        to = _recipient(scene, sender, given.get("source"))
        return {"buy": Hint(wares, initial=wares[0].value), "to": to}

    def authorize(self, scene: Scene, sender: Sender) -> None:
        if self.source:
            sender.must_control(self.source)
        if self.buy != BRIBE.value:
            not_in_a_fight(scene, sender, self.to)

    def check(self, scene: Scene) -> None:
        _must_be_on_sale(minor_wares(scene), self.buy, self.name)
        loot.minor_tags(scene, self.source, self.amount)

    def run(self, play: Play) -> None:
        scene = play.scene
        loot.spend(scene, loot.minor_tags(scene, self.source, self.amount))
        if self.buy == BRIBE.value:
            bought = f"a bribe ({self.name})" if self.name else "a bribe"
            amount, to = 1, None
        else:
            names = [create(play, self.to or None, self.buy, self.name) for _ in range(self.amount)]
            bought, amount, to = names[0], self.amount, holder_of(scene, self.to)
        play.tell(TagsSpent(bought, holder_of(scene, self.source), self.amount, amount=amount, to=to))


def _spendable(scene: Scene, sender: Sender) -> list[Choice]:
    tags = loot.major_choices(scene, sender)
    require(tags, "That takes a Major Tag, and there is none to spend.")
    return tags


class SpendMajor(Command, frozen=True, kw_only=True):
    title = "Trade a Major Tag"
    button = "Trade it"
    for_players = True

    tag: Annotated[str, Meta(title="Tag")]
    buy: Buy
    name: Called = ""
    to: For = ""

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        if given.get("tag") not in scene.tags:
            _spendable(scene, sender)

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        tags, wares = _spendable(scene, sender), major_wares(scene)
        held = scene.tags.get(given.get("tag", ""))
        return {
            "tag": Hint(tags, initial=tags[0].value),
            "buy": Hint(wares, initial=wares[0].value),
            "to": _recipient(scene, sender, held.holder if held else None),
        }

    def authorize(self, scene: Scene, sender: Sender) -> None:
        if holder := loot.major_tag(scene, self.tag).holder:
            sender.must_control(holder)
        not_in_a_fight(scene, sender, self.to)

    def check(self, scene: Scene) -> None:
        _must_be_on_sale(major_wares(scene), self.buy, self.name)

    def run(self, play: Play) -> None:
        scene, tag = play.scene, loot.major_tag(play.scene, self.tag)
        loot.spend(scene, [tag])
        to = None
        if self.buy.startswith(REPAIR):
            vehicle = next(v for v in scene.world.vehicles if REPAIR + v.id == self.buy)
            vehicle.wrecked, bought = False, f"repairs to {vehicle.name}"
        elif self.buy == LEVERAGE.value:
            bought = f"leverage with {self.name or 'a faction'}"
        else:
            kind, note = ("other", LEGENDARY.label) if self.buy == LEGENDARY.value else (self.buy, "")
            bought, to = create(play, self.to or None, kind, self.name, note), holder_of(scene, self.to)
        play.tell(TagsSpent(bought, holder_of(scene, tag.holder), major=tag.name, to=to))


COMMANDS = (SpendMinor, SpendMajor)
