"""The traits of the four tiers and the six roles. Their plain numbers are in `tiers`."""

from collections.abc import Sequence
from functools import partial

from rules.core.facts import Narrated
from rules.core.refusal import require
from rules.easyplay.abilities.conditions import DAZED
from rules.easyplay.abilities.effects import give
from rules.easyplay.abilities.kinds import Standing
from rules.easyplay.abilities.situations import Attack, Evasion, HeldEffect, Hit, Speed, Struck
from rules.easyplay.fight import space
from rules.easyplay.fight.offers import ask_guide
from rules.easyplay.heroes.checks import ask_check, prepare_check
from rules.easyplay.heroes.stats import label_for
from rules.easyplay.state import Command, Foe, Play, Scene
from rules.fight.abilities import has
from rules.ground import positions

trait = partial(Standing, source="foe", kind="trait")


@trait(
    "tier-minion", "Swarm", "Any weapon hit drops it. Three beside a hero are evaded with disadvantage."
).on(Evasion)
def tier_minion_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    if space.crowding(evasion.scene, evasion.hero, evasion.foe, lambda foe: foe.tier == "minion") >= 3:
        evasion.throw.edge.hinder(label_for(evasion.foe, "Swarmed"))


@trait("tier-elite", "Hard Target", "Weapon attacks on it have disadvantage.").on(Attack)
def tier_elite_on_attack(attack: Attack, held: HeldEffect) -> None:
    attack.throw.edge.hinder(label_for(attack.foe, held.name))


FRENZY = trait("tier-boss", "Frenzy", "Two Actions a turn. It never breaks, and escalates once at half HP.")

BRUTE = trait("brute", "Brute", "2 more damage, and a pace slower.")
SNIPER = trait("sniper", "Sniper", "Reaches 8 paces, and deals 2 more damage to a hero out of cover.")
DISRUPTOR = trait("disruptor", "Disruptor", "A hero that it hits passes a Might check or is Dazed.")
PROTECTOR = trait(
    "protector", "Protector", "Takes the damage of weapon hits on the allies beside it.", aura=True
)
COMMANDER = trait(
    "commander",
    "Commander",
    "Allies within 3 paces are a pace faster, and the first morale check passes.",
    aura=True,
)
SWARMER = trait(
    "swarmer", "Swarmer", "3 HP, and any weapon hit drops it. Two beside a hero are evaded with disadvantage."
)
ROLES = {role.key: role for role in (BRUTE, SNIPER, DISRUPTOR, PROTECTOR, COMMANDER, SWARMER)}

OFF_DUTY = Standing(
    "off-duty",
    "Not protecting",
    "This Protector takes no hits for others.",
    kind="mark",
    source="foe",
    telling=True,
)


@SNIPER.on(Evasion)
def sniper_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    if not space.in_cover(evasion.scene, evasion.hero):
        evasion.damage.add(label_for(evasion.foe, "Target in the open"), 2)


class Disrupt(Command, frozen=True, kw_only=True):
    """A command of its own, so that the hit's damage shows while the check waits."""

    hero: str

    def figures(self) -> Sequence[str | None]:
        return (self.hero,)

    def check(self, scene: Scene) -> None:
        require(scene.hero(self.hero).up, "The hero has dropped.")

    def recheck(self, scene: Scene) -> None:
        self.check(scene)

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        if not ask_check(play, prepare_check(play.scene, hero, "might"), "Pass a Might check, or be Dazed"):
            give(play, hero, DAZED)


@DISRUPTOR.on(Struck)
def disruptor_on_struck(struck: Struck, held: HeldEffect) -> None:
    struck.play.follow(Disrupt(hero=struck.hero.id))


@PROTECTOR.on(Hit)
def protector_on_hit(hit: Hit, held: HeldEffect) -> None:
    guard, foe = held.bearer, hit.foe
    assert isinstance(guard, Foe)
    exposed = hit.victim is foe and foe.role != PROTECTOR.key
    if not exposed or has(guard, OFF_DUTY) or not space.near(hit.scene, guard, foe):
        return
    if not positions.mapped(hit.scene, guard):
        answers = {"yes": "Yes: it takes the hit", "no": "No"}
        if ask_guide(hit.play, "protect", f"Is {guard.name} beside {foe.name}?", answers, guard) == "no":
            return
    hit.victim = guard
    hit.play.tell(Narrated("{who} takes the hit for {whom}.", "ability"), guard, foe)


@COMMANDER.on(Speed)
def commander_on_speed(speed: Speed, held: HeldEffect) -> None:
    ally, commander = speed.figure, held.bearer
    if isinstance(ally, Foe) and ally is not commander and space.near(speed.scene, commander, ally, 3):
        once = all(part.label != held.name for part in speed.paces.parts)
        speed.paces.add(held.name, once)


@SWARMER.on(Evasion)
def swarmer_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    if space.crowding(evasion.scene, evasion.hero, evasion.foe, lambda foe: foe.role == SWARMER.key) >= 2:
        evasion.throw.edge.hinder(label_for(evasion.foe, "Swarmed"))
