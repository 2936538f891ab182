"""The Techno Gunman."""

from functools import partial

from rules.core.commands import Choice
from rules.core.refusal import require
from rules.fight.sightlines import covered
from rules.quickstart.abilities.effects import give
from rules.quickstart.abilities.kinds import Offer, Standing, action, offer
from rules.quickstart.abilities.situations import HeldEffect, Shot, Use
from rules.quickstart.facts import SheetChanged
from rules.quickstart.fight.position import gap
from rules.quickstart.heroes.notation import dice_of
from rules.quickstart.heroes.pregens import Attributes, Pregen, Reserves, stat_block
from rules.quickstart.heroes.weapons import ranged
from rules.quickstart.state import FEET, Play, Weapon

KEY = "gunman"
TWIN_SPREAD = 2  # squares

Pregen(
    "Techno Gunman",
    "A quick, lucky shot whose nanites bend, split and steer each bullet.",
    stat_block(
        KEY,
        Attributes(body=1, agility=3, mind=0, awareness=1, wits=3),
        Reserves(max_hp=40, max_endurance=3, max_fortune=4, vigor="2d8+12", luck=10),
        ranged("XR-9 Hand Cannon", "d10", key="xr-9", pen=1, exploit=8),
        ranged("Hand Blaster", "d6", exploit=6, traits=["light"]),
        ranged("Stun", "d6", expose=19, traits=["light"], limit="other-round", mode_of="hand-blaster"),
        enhanced="xr-9",
    ),
)

Standing("duster", "Chameleon Duster", "+1 Reflex.", owner=KEY, kind="trait", adds={"reflex": 1})
NANO_TECH = Standing(
    "nano-tech",
    "Exploitative Nano-Tech",
    "One weapon of your choice rolls one more exploit die.",
    owner=KEY,
    kind="trait",
    addition=True,
)


@NANO_TECH.on(Shot)
def nano_tech_on_shot(shot: Shot, held: HeldEffect) -> None:
    shot.exploit_dice += shot.weapon.key == shot.hero.enhanced


def _hosts(use: Use) -> list[Choice]:
    reasons = {use.hero.enhanced: "It has the Nano-Tech now."}
    return [Choice(w.key, w.name, why_not=reasons.get(w.key, "")) for w in use.hero.weapons if w.exploit]


@action(
    "enhance",
    "Move the Nano-Tech",
    "Out of combat, pick the weapon that has it.",
    owner=KEY,
    when="calm",
    choices=_hosts,
)
def enhance(play: Play, use: Use) -> None:
    use.hero.enhanced = use.choice
    name = next(weapon.name for weapon in use.hero.weapons if weapon.key == use.choice)
    play.tell(SheetChanged("enhanced", weapon=name), use.actor)


def _is_gun(weapon: Weapon) -> bool:
    return weapon.kind == "ranged"


technique = partial(offer, owner=KEY, group="technique", suits=_is_gun)


@technique("guided-shot", "Guided Shot", "+2 to hit.", brief="+2 to hit", usual=True)
def guided_shot(shot: Shot, use: Use) -> None:
    shot.bonus.add("Guided Shot", 2)


@technique("double-tap", "Double Tap", "−4 to hit, and twice the weapon’s own dice.", brief="−4, dice × 2")
def double_tap(shot: Shot, use: Use) -> None:
    shot.bonus.add("Double Tap", -4)
    shot.add_dice(dice_of(shot.weapon.damage).number)


EVASIVE = Standing("evasive", "Evasive", "Reflex +2 until the next turn.", adds={"reflex": 2})


@technique(
    "evasive-fire",
    "Evasive Fire",
    "+2 Reflex until your next turn.",
    brief="+2 Reflex",
    worth=lambda shot: 3 if shot.actor.hp < shot.actor.max_hp // 3 else 0,
)
def evasive_fire(shot: Shot, use: Use) -> None:
    shot.before.append(lambda play: give(play, shot.actor, EVASIVE, until=shot.actor))


@technique(
    "twin-bullet",
    "Twin Bullet",
    "One roll at two targets within 10 ft of each other.",
    limit="encounter",
    brief="Two foes, once",
    wants="second",
)
def twin_bullet(shot: Shot, use: Use) -> None:
    assert use.second
    apart = gap(shot.scene, use.target, use.second) or 0
    too_far = f"They are {apart * FEET} ft apart, and the most is {TWIN_SPREAD * FEET}."
    require(apart <= TWIN_SPREAD or use.under_way, too_far, "second")
    shot.others, shot.one_roll = [use.second], True


@technique(
    "explosive-round",
    "Explosive Round",
    "One roll at the target and at everyone beside it, friends too.",
    limit="daily",
    brief="Area, daily",
    wants="picked",
    addition=True,
)
def explosive_round(shot: Shot, use: Use) -> None:
    shot.others, shot.one_roll = use.picked, True
    if shot.scene.board and shot.target.at:
        shot.squares = covered(shot.scene.board, shot.target.at, 1)
        caught = (each for each in shot.scene.combatants() if each.in_play and each.at in shot.squares)
        shot.others = sorted((each for each in caught if each is not shot.target), key=lambda f: f.listed)


Offer(
    key="recover-round",
    name="Recover Round",
    text="After a miss, roll the attack again.",
    owner=KEY,
    cost="swift",
    limit="encounter",
    suits=_is_gun,
)

OPTICS = Standing(
    "optics", "Target Optics", "+2 to hit and one more damage die, for this fight.", adds={"attack": 2}
)


@OPTICS.on(Shot)
def optics_on_shot(shot: Shot, held: HeldEffect) -> None:
    shot.add_dice(1)


@action(
    "target-optics",
    "Target Optics",
    "+2 to hit and one more damage die, until the fight ends.",
    owner=KEY,
    cost="swift",
    limit="daily",
    prepares=True,
    forecast_picks=lambda scene, hero: {},
)
def target_optics(play: Play, use: Use) -> None:
    give(play, use.actor, OPTICS)
