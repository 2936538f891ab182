"""The powers that go off by themselves, on a hit or at half HP, and the Guide's say over any power."""

from collections.abc import Sequence

from rules.core.facts import Corrected
from rules.core.refusal import Refusal, require
from rules.easyplay.abilities.situations import Happening, HeldEffect, Struck, Use, Wounded
from rules.easyplay.fight import space
from rules.easyplay.fight.aiming import catchable
from rules.easyplay.fight.offers import ask_guide, ask_who
from rules.easyplay.foes import powers
from rules.easyplay.foes.recipes import FoePower
from rules.easyplay.foes.roles import trait
from rules.easyplay.heroes import stats
from rules.easyplay.state import Command, Figure, Foe, Play, Scene
from rules.fight.managing import must_be_open
from rules.text.words import count

POWERED = trait("powered", "Foes’ powers", "Each is used as an Action, on a hit, or once at half HP.")


class PowerCommand(Command, frozen=True, kw_only=True):
    foe: str
    power: str  # its name

    def figures(self) -> Sequence[str | None]:
        return (self.foe,)

    def find(self, scene: Scene, *moments: str) -> tuple[Foe, FoePower]:
        foe = scene.foe(self.foe)
        for power in foe.powers:
            if power.name == self.power and power.moment in moments:
                return foe, power
        raise Refusal(f"{foe.name} has no such power.", code="not-found")


class PowerOnHit(PowerCommand, frozen=True, kw_only=True):
    """A step of its own, which the Guide can undo and leave the hit."""

    hero: str

    def figures(self) -> Sequence[str | None]:
        return (self.foe, self.hero)

    def check(self, scene: Scene) -> None:
        self.recheck(scene)
        foe, power = self.find(scene, "hit")
        require(not powers.unready(scene, foe, power), "That power is not ready.")
        require(scene.hero(self.hero).up or power.healing or power.summons, "The hero has dropped.")

    def recheck(self, scene: Scene) -> None:
        foe, _ = self.find(scene, "hit")
        require(foe.up and scene.in_fight(foe), f"{foe.name} is out of the fight.")

    def run(self, play: Play) -> None:
        foe, power = self.find(play.scene, "hit")
        powers.unleash(power, play, Use(scene=play.scene, actor=foe, target=play.scene.hero(self.hero)))


class PowerAtHalf(PowerCommand, frozen=True, kw_only=True):
    urgency = 1
    merges = True

    def check(self, scene: Scene) -> None:
        self.recheck(scene)
        require(not powers.unready(scene, *self.find(scene, "half")), "That power is spent.")

    def recheck(self, scene: Scene) -> None:
        foe, _ = self.find(scene, "half")
        require(foe.up and scene.in_fight(foe), f"{foe.name} has fallen.")

    def run(self, play: Play) -> None:
        scene = play.scene
        foe, power = self.find(scene, "half")
        play.paid[f"{foe.id}/{powers.claim(foe, power)}"] += 1  # so that a second wound does not ask again
        prompt = f"{foe.name} is down to half HP. {powers.text_of(foe, power)}"
        if ask_guide(play, "power", prompt, {"use": f"Use {power.name}", "none": "Leave it"}, foe) == "none":
            foe.spent = foe.spent | {power.name: scene.the_fight().round}
            play.tell(Corrected(secret=True), whom=foe)
            return
        powers.unleash(power, play, Use(scene=scene, actor=foe, target=foe, picked=_near(play, foe, power)))


def _near(play: Play, foe: Foe, power: FoePower) -> list[Figure]:
    scene, area = play.scene, powers.area_of(power, mapped=True)
    if area is None:
        return []
    if scene.board and foe.at:
        return [each for each in space.caught(scene, foe.at, power.radius) if catchable(area, each)]
    among = [each for each in scene.combatants() if catchable(area, each) and each is not foe]
    return ask_who(play, f"Who is within {count(power.radius, 'pace')} of {foe.name}?", among)


def offer_at_half(play: Play, foe: Foe) -> None:
    """However it came to stand at half its HP or less."""
    if foe.powers and foe.hp * 2 <= stats.max_hp(foe).total:
        for power in powers.keyed(foe, "half").values():
            if power.name not in foe.spent:
                play.follow(PowerAtHalf(foe=foe.id, power=power.name))


@POWERED.on(Wounded)
def powered_on_wounded(harm: Happening, held: HeldEffect) -> None:
    assert isinstance(held.bearer, Foe)
    offer_at_half(harm.play, held.bearer)


@POWERED.on(Struck)
def powered_on_struck(struck: Struck, held: HeldEffect) -> None:
    for power in powers.keyed(struck.foe, "hit").values():
        struck.play.follow(PowerOnHit(foe=struck.foe.id, power=power.name, hero=struck.hero.id))


class SetPower(PowerCommand, frozen=True, kw_only=True):
    title = "Spend or restore a power"

    ready: bool = False

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        require(scene.the_fight().started, "The fight is not under way.")
        _, power = self.find(scene, "action", "hit", "half")
        require(not power.at_will, f"{power.name} is used at will.")

    def run(self, play: Play) -> None:
        foe = play.scene.foe(self.foe)
        others = {name: used for name, used in foe.spent.items() if name != self.power}
        foe.spent = others if self.ready else others | {self.power: play.scene.the_fight().round}
        play.tell(Corrected(secret=True), whom=foe)


COMMANDS = (powers.ResistPower, PowerOnHit, PowerAtHalf, SetPower)
