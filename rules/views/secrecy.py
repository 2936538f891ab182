"""What is taken out of a scene before a player's page is drawn from it."""

from rules.core.scene import AnyScene, Foe
from rules.ground.regions import squares_of
from rules.homebrew.library import Library
from rules.places import fog
from rules.sight.witnessing import party_sight
from rules.talks import secrecy as talks

UNKNOWN = "?"
HEALTH_WORDS = ((100, "Unhurt"), (51, "Hurt"), (26, "Bloodied"), (1, "Near defeat"), (0, "Down"))


def _foes_in_view(scene: AnyScene) -> list[Foe]:
    foes, place = [foe for foe in scene.foes.values() if not foe.hidden], scene.place
    if place is None or not place.fog:
        return [foe for foe in foes if foe.at or not scene.exploring]
    if scene.fight and scene.fight.status == "ended":
        foes = [foe for foe in foes if foe.met]
        for foe in foes:
            foe.at = foe.at if not foe.up and foe.at in squares_of(place.known) else None
        return foes
    return [foe for foe in foes if foe.at in (scene.sight or ())]


def mask(scene: AnyScene) -> None:
    if scene.place and scene.place.fog:
        scene.sight = party_sight(scene)
    known = talks.as_known(scene) if scene.place else None
    goal = talks.goal_as_known(scene) if scene.place else None
    scene.foes = {foe.id: foe for foe in _foes_in_view(scene)}
    for order, foe in enumerate(scene.foes.values(), 1):
        foe.order, foe.met, foe.passed_by = order, True, []
        foe.unaware = foe.ambushing = False
        foe.least = foe.most = 0
        foe.true_name = UNKNOWN if foe.true_name else ""
        foe.keep_secrets()
    scene.library, scene.residents = Library(), {}
    for key in [key for key, rule in scene.homebrew.items() if rule.is_secret(scene)]:
        del scene.homebrew[key]
    if scene.fight:
        scene.fight.keep_secrets()
    if scene.place and known:
        onward = {way.at for way in scene.place.exits if way.to and scene.computer == "guide"}
        scene.place = fog.as_known(scene.place)
        for way in scene.place.exits:
            way.to = UNKNOWN if way.at in onward else ""
        scene.place.goal = goal
        scene.place.talks, scene.place.story = known


def percent(hp: int, most: int) -> int:
    """Never 0 for the living, nor 100 for the hurt."""
    return 0 if hp <= 0 else 100 if hp >= most else min(99, max(1, round(100 * hp / most)))


def health_band(hp: int, most: int) -> tuple[str, int]:
    """A word for someone's health, and a percentage that gives away no more than the word does."""
    index = next(i for i, (floor, _) in enumerate(HEALTH_WORDS) if percent(hp, most) >= floor)
    return HEALTH_WORDS[index][1], 100 - 25 * index
