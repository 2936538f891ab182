"""Handing a hero to the computer, taking it back, and filling a party with companions."""

from rules.core.commands import Command, Given, HeroCommand, Sender
from rules.core.facts import AnsweredFor, Narrated
from rules.core.play import Play
from rules.core.refusal import Forbidden, require
from rules.core.scene import AnyScene
from rules.fight.scaling import USUAL_PARTY
from rules.system import system_of


def _switched(heroes: list[str], hero_id: str, *, on: bool) -> list[str]:
    return [each for each in heroes if each != hero_id] + ([hero_id] if on else [])


def may_hand_over(scene: AnyScene, sender: Sender, hero_id: str) -> bool:
    """With no Guide, the owner does it for a friend who is away."""
    if scene.computer == "guide" and hero_id in scene.unplayed:
        return False
    return sender.owner or sender.controls(hero_id)


def may_let_spend(scene: AnyScene, sender: Sender, hero_id: str) -> bool:
    """With no Guide, what a hero with no player carries is the party's."""
    is_shared = scene.computer == "guide" and hero_id in scene.unplayed
    return sender.controls(hero_id) or (is_shared and bool(sender.owner or sender.heroes))


def vacancies(scene: AnyScene) -> int:
    return max(0, USUAL_PARTY - len([hero for hero in scene.heroes.values() if hero.status != "dead"]))


class SetCompanion(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Hand a hero to the computer, or take it back"
    anywhere = True

    on: bool = False

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if not may_hand_over(scene, sender, self.hero):
            raise Forbidden("Only that hero’s player, the Guide or the campaign’s owner can do that.")

    def check(self, scene: AnyScene) -> None:
        name = scene.hero(self.hero).name
        already = f"The computer plays {name} already." if self.on else f"The computer does not play {name}."
        require(self.on != (self.hero in scene.world.companions), already, code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        world, hero = play.scene.world, play.scene.hero(self.hero)
        world.companions = _switched(world.companions, hero.id, on=self.on)
        if not self.on:  # the next time, it asks again
            world.spenders = _switched(world.spenders, hero.id, on=False)
            hero.follows = ""
        line = "The computer plays {who}." if self.on else "The computer no longer plays {who}."
        play.tell(Narrated(line), hero)


class LetSpend(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Let a companion use its consumables"
    anywhere = True

    on: bool = False

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if not may_let_spend(scene, sender, self.hero):
            raise Forbidden("Only that hero’s player or the Guide can do that.")

    def check(self, scene: AnyScene) -> None:
        name = scene.hero(self.hero).name
        require(scene.is_companion(self.hero), f"The computer does not play {name}.", code="stale")
        require(self.on != (self.hero in scene.world.spenders), "That is so already.", code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        world = play.scene.world
        world.spenders = _switched(world.spenders, self.hero, on=self.on)
        line = "{who} may use consumables." if self.on else "{who} uses no more consumables."
        play.tell(Narrated(line), play.scene.hero(self.hero))


class FillParty(Command[AnyScene], frozen=True, kw_only=True):
    """Each has as much XP as the least of the others, and so gains its levels as a companion does."""

    title = "Fill the party"
    for_players = anywhere = True

    @classmethod
    def must_be_possible(cls, scene: AnyScene, sender: Sender, given: Given) -> None:
        cls().authorize(scene, sender)
        cls().check(scene)

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if scene.computer != "guide":
            sender.must_guide()

    def check(self, scene: AnyScene) -> None:
        require(vacancies(scene), f"The party has {USUAL_PARTY} heroes already.", code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        xp = min((hero.xp for hero in scene.heroes.values() if hero.status != "dead"), default=0)
        for _ in range(vacancies(scene)):
            known = set(scene.heroes)
            # Ids are random, and the same in each run. A roll would be shown, or asked of real dice.
            ready = system_of(scene).ready_hero(scene, lambda sides: int(play.new_id(), 16) % sides + 1)
            ready.vet(scene)(play)
            for key in scene.heroes.keys() - known:
                scene.heroes[key].xp = xp
                scene.world.companions = [*scene.world.companions, key]


class PlayForAbsent(Command[AnyScene], frozen=True, kw_only=True):
    """It only says so. The turn's own commands follow it, and are undone with it."""

    hero: str  # or "" for the Guide
    round: int
    stamp: str

    def run(self, play: Play[AnyScene]) -> None:
        play.tell(AnsweredFor("computer", turn=True), play.scene.heroes.get(self.hero))


COMMANDS = (SetCompanion, LetSpend, FillParty, PlayForAbsent)
