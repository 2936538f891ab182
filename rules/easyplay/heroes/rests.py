"""The three rests."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core import maximums
from rules.core.commands import Choice, Given, Hint, Hints, Sender, hero_choices, those_here_ticked
from rules.core.facts import TagsSpent
from rules.core.modifiers import Part
from rules.core.refusal import require, why_not
from rules.core.scene import Tag
from rules.easyplay.abilities.effects import lift
from rules.easyplay.abilities.kinds import standing_of
from rules.easyplay.abilities.situations import Breather
from rules.easyplay.computer.setbacks import RISKS, WanderingFoes, is_dangerous
from rules.easyplay.facts import Rested
from rules.easyplay.fight.offers import make_offers, offers_for
from rules.easyplay.heroes import stats
from rules.easyplay.state import POOL_OF, POOLS, Command, Hero, Play, Scene
from rules.heroes import loot
from rules.places.fighting import foes_in_sight
from rules.text.words import count, listed

_RESTS = (
    Choice("breather", "Short Breather", "Ten minutes. HP equal to twice Might; each pool by its attribute."),
    Choice("rough-sleep", "Rough Sleep", "A night outdoors. Half of maximum HP, and full pools."),
    Choice(
        "sanctuary",
        "Sanctuary Rest",
        "Somewhere safe. Everything back, and conditions end.",
        "1 Minor Tag each",
    ),
)
RESTS = {rest.value: rest for rest in _RESTS}


def must_be_able_to_rest(scene: Scene, hero: Hero) -> None:
    require(not scene.fighting(hero), f"{hero.name} is in a fight.", "heroes")
    require(hero.up, f"{hero.name} is {hero.status}.", "heroes")


def _rester(scene: Scene, hero: Hero) -> Choice:
    detail = f"{count(hero.breathers, 'breather')} since the last sleep"
    return Choice(hero.id, hero.name, detail, why_not=why_not(must_be_able_to_rest, scene, hero))


def _fees(scene: Scene, heroes: list[Hero]) -> list[Tag]:
    """One Minor Tag each: from the hero's purse, or else from the stash."""
    purses = {hero.id: loot.held(scene, hero.id, "minor")[:1] for hero in heroes}
    broke = [hero.name for hero in heroes if not purses[hero.id]]
    stash = loot.held(scene, None, "minor")
    owed = count(len(broke), "Minor Tag")
    short = f"{listed(broke)} cannot pay: that takes {owed}, and the stash has {len(stash)}."
    require(len(stash) >= len(broke), short, "kind")
    return [tag for purse in purses.values() for tag in purse] + stash[: len(broke)]


def gains_of(hero: Hero, kind: str) -> dict[str, int]:
    most = stats.maximums(hero)
    if kind == "breather":
        offered = {"hp": 2 * hero.might} | {pool: hero.score(name) for name, pool in POOL_OF.items()}
    else:
        offered = most | ({"hp": max(1, most["hp"] // 2)} if kind == "rough-sleep" else {})
    return {name: max(0, min(gain, most[name] - getattr(hero, name))) for name, gain in offered.items()}


def recover(play: Play, hero: Hero, kind: str) -> None:
    gains = gains_of(hero, kind)
    for name, most in stats.maximums(hero).items():
        setattr(hero, name, getattr(hero, name) + gains[name])
        if getattr(hero, name) == most:
            maximums.forgive(hero, name)
    hero.breathers = hero.breathers + 1 if kind == "breather" else 0
    told = tuple(Part(label, gains[name]) for name, label in [("hp", "HP"), *POOLS.items()])
    play.tell(Rested(RESTS[kind].label, told), hero)
    for standing in [standing_of(effect.key) for effect in hero.effects]:
        if kind == "sanctuary" and standing.kind == "condition":
            lift(play, hero, standing)


class Rest(Command, frozen=True, kw_only=True):
    title = "Rest"
    button = "Rest"
    for_players = True

    kind: Annotated[Literal["breather", "rough-sleep", "sanctuary"], Meta(title="How")] = "breather"
    heroes: Annotated[tuple[str, ...], Meta(min_length=1, title="Who")]

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        require(sender.guide or scene.options.players_rest, "In this campaign only the Guide calls rests.")
        heroes = [hero for hero in scene.heroes.values() if hero.in_play and sender.controls(hero.id)]
        require(heroes, "There is no hero to rest yet.")
        if all(why_not(must_be_able_to_rest, scene, hero) for hero in heroes):
            must_be_able_to_rest(scene, heroes[0])

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        cls.must_be_possible(scene, sender, given)
        choices = [_rester(scene, scene.heroes[choice.value]) for choice in hero_choices(scene, sender)]
        return {"kind": Hint(list(RESTS.values())), "heroes": those_here_ticked(scene, choices)}

    def explorer(self) -> str | None:
        return self.heroes[0]

    def resting(self, scene: Scene) -> list[Hero]:
        """Companions rest too, and with no Guide so do all who are there. Not if that would cost a tag."""
        heroes = [scene.hero(hero_id, "heroes") for hero_id in dict.fromkeys(self.heroes)]
        place = heroes[0].place
        others = [h for h in scene.heroes.values() if h.place == place and h not in heroes]
        along = (h for h in others if scene.is_companion(h.id) or (place and scene.computer == "guide"))
        able = [hero for hero in along if not why_not(must_be_able_to_rest, scene, hero)]
        return heroes if self.kind == "sanctuary" else heroes + able

    def authorize(self, scene: Scene, sender: Sender) -> None:
        if not scene.options.players_rest:
            sender.must_guide()
        sender.must_control(*self.heroes)

    def check(self, scene: Scene) -> None:
        for hero in self.resting(scene):
            must_be_able_to_rest(scene, hero)
        if scene.computer == "guide" and scene.exploring:
            require(not foes_in_sight(scene), "Nobody can rest with foes in sight.", "kind")
        if self.kind == "sanctuary":
            risky = any(is_dangerous(scene, hero) for hero in self.resting(scene))
            require(not risky, "This is no sanctuary while foes are about.", "kind")
            _fees(scene, self.resting(scene))

    def run(self, play: Play) -> None:
        scene, heroes = play.scene, self.resting(play.scene)
        if self.kind == "sanctuary":
            loot.spend(scene, _fees(scene, heroes))
            play.tell(TagsSpent("a Sanctuary Rest", None, len(heroes)))
        for hero in heroes:
            recover(play, hero, self.kind)
        if self.kind == "breather" and any(offers_for(hero, "breather") for hero in heroes):
            play.follow(AfterBreather(heroes=tuple(hero.id for hero in heroes)))
        if exposed := next((hero for hero in heroes if is_dangerous(scene, hero)), None):
            play.follow(WanderingFoes(hero=exposed.id, risk=RISKS[self.kind]))


class AfterBreather(Command, frozen=True, kw_only=True):
    heroes: tuple[str, ...]

    def recheck(self, scene: Scene) -> None:
        for hero_id in self.heroes:
            must_be_able_to_rest(scene, scene.hero(hero_id))

    def run(self, play: Play) -> None:
        heroes, treated = [play.scene.hero(hero_id) for hero_id in self.heroes], list[str]()
        for hero in heroes:
            if offers_for(hero, "breather"):
                breather = Breather(scene=play.scene, play=play, hero=hero, resting=heroes, treated=treated)
                make_offers(play, "breather", breather, "The party catches its breath.", "Just rest")


COMMANDS = (Rest, AfterBreather)
