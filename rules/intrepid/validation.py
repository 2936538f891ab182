"""What may be stored, for values that no command made: a replay's cast, an admin's edit or an undo."""

from rules.core.pack import FREE_FORM
from rules.core.records import Record
from rules.core.refusal import Refusal, require
from rules.core.scene import Labels
from rules.fight import encounters
from rules.ground import positions
from rules.heroes import freeform
from rules.intrepid.fight.battle import checked
from rules.intrepid.fight.turns import latest_round
from rules.intrepid.heroes import masteries
from rules.intrepid.heroes.masteries import folded
from rules.intrepid.homebrew import WORKSHOP
from rules.intrepid.state import GEAR, PHASES, Fight, Figure, Hero, Scene
from rules.places import validation as places


def choices(scene: Scene, kind: type, record: Record) -> dict[str, Labels]:
    items: dict[str, Labels] = {"kind": {FREE_FORM: "Other"}, "ready": {}}
    return items | {"status": {"up": "Up", "out": "Out"}, "gear": dict(GEAR.items()), "phase": PHASES}


def validate(scene: Scene) -> None:
    places.validate(scene)
    WORKSHOP.validate(scene)
    figures: list[Figure] = [*scene.everyone(), *scene.foes.values()]
    for figure in figures:
        _figure(figure)
    named: set[str] = set()
    for hero in scene.heroes.values():
        require(folded(hero.name) not in named, f"There is a hero called {hero.name} already.", "name")
        named.add(folded(hero.name))
    if fight := scene.fight:
        _fight(scene, fight)
    for shared in (encounters, freeform, positions):
        shared.validate(scene)


def _figure(figure: Figure) -> None:
    name, most = figure.name, figure.max_hp
    try:
        masteries.must_differ(figure.offense, figure.defense)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal.reason}", refusal.field) from refusal
    require(figure.status in ("up", "out"), f"{name} is “up” or “out”, not “{figure.status}”.", "status")
    require(0 <= figure.hp <= most, f"{name}’s HP goes from 0 to {most}, not {figure.hp}.", "hp")
    require(bool(figure.hp) == figure.up, f"{name} is out at 0 HP, and only then.", "hp")
    if isinstance(figure, Hero):
        require((figure.level, figure.xp) == (1, 0), "This game has no levels or XP.")


def _fight(scene: Scene, fight: Fight) -> None:
    for foe in fight.reserves:
        _figure(foe)
    terms = fight.terms
    require(not terms or checked(terms) == terms, "Only target mode has a number or a fixed damage.")
    if fight.started:
        require(terms, "A started fight needs its terms.")
        require(fight.phase in PHASES, f"A started fight’s phase is {' or '.join(PHASES)}.", "phase")
        require(fight.round, "A started fight is in round 1 or later.", "round")
    for figure in scene.combatants():
        # This is what stops the start of a phase from being undone once someone has acted in it.
        latest = latest_round(fight, figure)
        acted = max(figure.turn.moved, figure.turn.attacked, figure.turn.passed)
        require(acted <= max(0, latest), "Someone has acted in a later phase. Undo that first.")
        if isinstance(figure, Hero) and figure.accepts:
            require(
                terms and terms.lasting, f"{figure.name} has consented to a consequence that is not declared."
            )
