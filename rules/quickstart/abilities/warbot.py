"""The Tactical Support Warbot."""

from collections.abc import Mapping

from rules.core.questions import Option
from rules.fight import sightlines
from rules.fight.abilities import find
from rules.quickstart.abilities.effects import give
from rules.quickstart.abilities.kinds import Standing, action
from rules.quickstart.abilities.situations import HeldEffect, Shot, Use
from rules.quickstart.fight.harm import offer_point, vigor_roll
from rules.quickstart.fight.limits import Limit
from rules.quickstart.fight.position import gap
from rules.quickstart.heroes import stats
from rules.quickstart.heroes.pregens import Attributes, Pregen, Reserves, stat_block
from rules.quickstart.heroes.weapons import melee, ranged, special
from rules.quickstart.state import Figure, Hero, Play, Scene

KEY = "warbot"
FIELD_HP = 5
CHARGE_REACH = 6

Limit(
    key="primary",
    text="Primary system",
    rule="Standard actions. Together, as many uses a day as its Endurance.",
    standard=True,
    daily=lambda hero: hero.max_endurance,
    shared=True,
)
Limit(
    key="auxiliary",
    text="Auxiliary system",
    rule="One a turn, and not the same one in two turns running.",
    rests=True,
    one_a_turn=True,
)

Pregen(
    "Tactical Support Warbot",
    "An armoured machine that heals, shields and marks targets for its squad.",
    stat_block(
        KEY,
        Attributes(body=2, agility=2, mind=1, awareness=3, wits=1),
        Reserves(max_hp=40, max_endurance=4, max_fortune=1, vigor="2d8+12", luck=6),
        melee("GunBlade", "d12", exploit=6),
        ranged("Gun mode", "d12", bonus=-1, exploit=6, mode_of="gunblade"),
        special("Energy Blast", "d12", bonus=2, against="fort", exploit=10, limit="primary"),
        special("Focused Discharge", "d6", against="will", expose=1, limit="primary"),
        special(
            "Distortion Projector",
            against="will",
            expose=19,
            inflicts="distorted",
            traits=["secondary"],
            limit="auxiliary",
        ),
        special("Sonic Blaster", "d6", against="fort", expose=19, traits=["secondary"], limit="auxiliary"),
    ),
    "The Warbot shields the frailest ally who is hurt, and in the turns between marks targets for a "
    "marksman.",
)

Standing(
    "combat-armor",
    "Combat Armor",
    "Armour 2, and 10 ft slower.",
    owner=KEY,
    kind="trait",
    adds={"armor": 2, "speed": -10},
)


def _patient(scene: Scene, hero: Hero) -> Mapping[str, str] | None:
    near = [
        each for each in scene.fighters() if each.in_play and (gap(scene, hero, each) or 0) <= CHARGE_REACH
    ]
    near = [each for each in near if not sightlines.between(scene, hero, each, melee=False)]
    worst = min(near, key=lambda each: each.hp)
    return {"target": worst.id} if worst.hp < worst.max_hp // 3 else None


@action(
    "bio-electric-charge",
    "Bio-Electric Charge",
    "Heal anyone within 30 ft by your vigor roll. They may spend 1 Endurance to add a roll of their own.",
    owner=KEY,
    cost="standard",
    limit="primary",
    when="any",
    aim="friend",
    heals=True,
    reach=CHARGE_REACH,
    forecast_picks=_patient,
)
def bio_electric_charge(play: Play, use: Use) -> None:
    patient = use.target
    vigor_roll(play, use.hero, patient)
    if isinstance(patient, Hero):
        option = Option(
            name="vigor", label=f"Vigor roll ({patient.vigor})", futile=patient.hp >= patient.max_hp
        )
        prompt = f"{patient.name} is at {patient.hp} of {patient.max_hp} HP. Add a vigor roll?"
        if offer_point(play, patient, "endurance", option, prompt, "That will do"):
            vigor_roll(play, patient, patient)


FIELD = Standing("field", "Absorption Field", "Shielded, while its temporary HP last.", shields=True)


def _frailest(scene: Scene, hero: Hero) -> Mapping[str, str] | None:
    hurt = [h for h in scene.fighters() if h.up and h is not hero and h.hp < h.max_hp and not find(h, FIELD)]
    return {"target": min(hurt, key=lambda each: each.hp).id} if hurt else None


@action(
    "absorption-field",
    "Absorption Field",
    f"An ally gains {FIELD_HP} temporary HP, and is shielded until they are gone or two rounds pass.",
    owner=KEY,
    cost="secondary",
    limit="auxiliary",
    aim="ally",
    addition=True,
    forecast_picks=_frailest,
)
def absorption_field(play: Play, use: Use) -> None:
    give(play, use.target, FIELD, until=use.actor, turns=2, amount=FIELD_HP)


LASER = Standing("laser", "Targeting Laser", "+2 on ranged attacks.")


@LASER.on(Shot)
def laser_on_shot(shot: Shot, held: HeldEffect) -> None:
    if shot.weapon.kind == "ranged":
        shot.bonus.add(held.name, 2)


def _can_shoot(scene: Scene, ally: Figure) -> bool:
    return ally.up and any(weapon.kind == "ranged" for weapon in stats.weapons(scene, ally).values())


def _marksman(scene: Scene, hero: Hero) -> Mapping[str, str] | None:
    for ally in scene.fighters():
        first = next(iter(stats.weapons(scene, ally).values()), None)
        if ally.up and ally is not hero and first and first.kind == "ranged":
            return {"target": ally.id}
    return None


@action(
    "targeting-laser",
    "Triangulating Targeting Laser",
    "An ally has +2 on ranged attacks until your next turn.",
    short="Targeting Laser",
    owner=KEY,
    cost="secondary",
    limit="auxiliary",
    aim="ally",
    helps=_can_shoot,
    forecast_picks=_marksman,
)
def targeting_laser(play: Play, use: Use) -> None:
    give(play, use.target, LASER, until=use.actor)
