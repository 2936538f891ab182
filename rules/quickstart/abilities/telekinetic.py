"""The Telekinetic."""

from functools import partial

from rules.core.questions import Option, Question
from rules.core.refusal import require
from rules.fight import sightlines
from rules.fight.abilities import find
from rules.ground import grid
from rules.ground.positions import present
from rules.quickstart.abilities.effects import WOUNDED
from rules.quickstart.abilities.kinds import Standing, offer
from rules.quickstart.abilities.situations import HeldEffect, Shot, TurnEnd, Use
from rules.quickstart.facts import SheetChanged
from rules.quickstart.fight import attacks
from rules.quickstart.fight.position import opposed
from rules.quickstart.heroes.pregens import Attributes, Pregen, Reserves, stat_block
from rules.quickstart.heroes.weapons import ranged
from rules.quickstart.state import FEET, Effect, Figure, Play, Scene

KEY = "telekinetic"
BLAST = "kinetic-blast"
MOST_TOKENS = 5
LINE = 12  # squares
BOUNCE_PENALTY = 4

Pregen(
    "Telekinetic",
    "Shapes a blast of force anew each turn, and grows sharper the longer a fight lasts.",
    stat_block(
        KEY,
        Attributes(body=0, agility=1, mind=3, awareness=3, wits=3),
        Reserves(max_hp=36, max_endurance=3, max_fortune=3, vigor="2d6+8", luck=8),
        ranged("Kinetic Blast", "d8", key=BLAST, attribute="mind", expose=18),
        ranged("Magnum Derringer", "d8", key="derringer", exploit=8, traits=["light"], limit="other-round"),
    ),
)

Standing("goggles", "Telescopic Goggles", "+2 Perception.", owner=KEY, kind="trait", adds={"perception": 2})
FOCUS = Standing(
    "focus",
    "Focus",
    "Kinetic Blast gains, token by token: +1 to hit; Expose 17; +2 to hit; Expose 16; one more die.",
    pips=MOST_TOKENS,
)
MENTAL_FOCUS = Standing(
    "mental-focus",
    "Mental Focus",
    f"Each turn in which you use Kinetic Blast ends with a token, up to {MOST_TOKENS}, until the fight ends. "
    + FOCUS.text,
    owner=KEY,
    kind="trait",
    counts=FOCUS.key,
)


@MENTAL_FOCUS.on(TurnEnd)
def mental_focus_on_turn_end(end: TurnEnd, held: HeldEffect) -> None:
    hero = end.hero
    if BLAST not in hero.turn.weapons:
        return
    if (focus := find(hero, FOCUS)) is None:
        hero.effects.append(focus := Effect(key=FOCUS.key))
    if focus.amount < MOST_TOKENS:
        focus.amount += 1
        end.play.tell(SheetChanged("focus", focus.amount), hero)


@FOCUS.on(Shot)
def focus_on_shot(shot: Shot, held: HeldEffect) -> None:
    if shot.weapon.key == BLAST:
        tokens = held.amount
        shot.bonus.add("Mental Focus", (tokens >= 1) + (tokens >= 3))
        if shot.expose > 1:
            shot.expose = max(1, shot.expose - (tokens >= 2) - (tokens >= 4))
        shot.add_dice(tokens >= MOST_TOKENS)


_of_blast = partial(offer, owner=KEY, suits=lambda weapon: weapon.key == BLAST)
shape, effect = partial(_of_blast, group="shape"), partial(_of_blast, group="effect")


@shape("focused", "Focused", "One target, with +2 to hit.", brief="+2 to hit", usual=True)
def focused(shot: Shot, use: Use) -> None:
    shot.bonus.add("Focused", 2)


@shape(
    "line",
    "Line",
    "Everyone in a 60 ft line, friends too, each with a roll of their own.",
    brief="All in 60 ft",
    wants="picked",
)
def line(shot: Shot, use: Use) -> None:
    scene, start, through = shot.scene, shot.actor.at, shot.target.at
    if not (scene.board and start and through):
        shot.others = use.picked
        return
    squares = filter(scene.board.holds, grid.line(start, through, LINE))
    shot.squares = [square for square in squares if sightlines.unwalled(scene.board, start, square)]
    reaches = through in shot.squares or use.under_way
    require(reaches, f"The line is {LINE * FEET} ft long.", "target")
    caught = (each for each in scene.combatants() if each.in_play and each.at in shot.squares)
    shot.others = [each for each in caught if each is not shot.target]


def _bounces_to(scene: Scene, last: Figure, foe: Figure) -> bool:
    clear = not (last.at and foe.at) or sightlines.unwalled(scene.board, last.at, foe.at)
    return clear and not sightlines.unseen(scene, foe)


def _bounce(shot: Shot, play: Play, hit: bool) -> None:
    last: Figure = shot.target
    bounces = 0
    while hit:
        bounces += 1
        foes = [f for f in play.scene.combatants() if opposed(shot.actor, f) and present(f) and f is not last]
        foes = [foe for foe in foes if _bounces_to(play.scene, last, foe)]
        shots = {foe.id: attacks.again(shot, foe, "Bounce", -BOUNCE_PENALTY * bounces) for foe in foes}
        options = [Option(name="plain", label="Stop")]
        for foe in foes:
            chance = attacks.aim(shots[foe.id], foe).throw.chance
            options.append(Option(name="bounce", label=foe.name, second=foe.id, chance=chance))
        question = Question(
            moment="bounce",
            who=shot.actor.id,
            prompt="Bounce the blast on?",
            options=options,
            optional=True,
            taken=["bounce"] if bounces > 1 else [],
        )
        if not foes or (onward := shots.get(play.ask(question).second or "")) is None:
            return
        last = onward.target
        hit = attacks.volley(play, onward, [last])


def _bounce_worth(shot: Shot) -> float:
    return 1.5 if sum(opposed(shot.actor, each) and each.up for each in shot.scene.combatants()) > 1 else 0


@shape(
    "bounce",
    "Bounce",
    "After each hit, attack another target at a further −4, until you miss.",
    brief="On to others",
    worth=_bounce_worth,
)
def bounce(shot: Shot, use: Use) -> None:
    shot.afterwards.append(partial(_bounce, shot))


@effect("deadly", "Deadly", "Against Reflex. The dice are d10.", brief="d10", usual=True)
def deadly(shot: Shot, use: Use) -> None:
    shot.against, shot.dice = "reflex", shot.dice._replace(sides=max(10, shot.dice.sides))


@effect(
    "wounding",
    "Wounding",
    "Against Reflex. 2 damage for each die as its turns start, until it resists.",
    brief="2 a turn",
    worth=lambda shot: 0 if find(shot.target, WOUNDED) else 1.5 * shot.dice.number,
)
def wounding(shot: Shot, use: Use) -> None:
    shot.against = "reflex"
    shot.on_hit.append(lambda play, target: attacks.inflict(play, shot, target, WOUNDED.key))


@effect("draining", "Draining", "Against Will. A hit adds 1 condition damage.", brief="Will, +1")
def draining(shot: Shot, use: Use) -> None:
    shot.against = "will"
    shot.drain.add("Draining", 1)


@effect(
    "crushing",
    "Crushing",
    "Against Fortitude. A hit knocks the target prone.",
    brief="Fort, prone",
    worth=lambda shot: 0 if shot.target.posture == "prone" else 1,
)
def crushing(shot: Shot, use: Use) -> None:
    shot.against = "fort"
    shot.on_hit.append(lambda play, target: attacks.inflict(play, shot, target, "prone"))
