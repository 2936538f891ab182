"""All that Easy Play asks a player out of turn, and the ways to answer it once and for all."""

from rules.computer.standing import REAL_DICE, ROUTINE, Subject, Way, best_offer
from rules.core.questions import Option, Question
from rules.easyplay.state import ATTRIBUTES, Scene


def _to_stay_up(scene: Scene, question: Question) -> Option | None:
    """A power can deal more than its foe does, so the question says what is at stake."""
    return best_offer(scene, question) if question.stake >= scene.hero(question.who).hp else None


def _worst_hurt(scene: Scene, question: Question) -> Option | None:
    """The offer that names the hero with the least HP."""
    naming = {each.second or each.name: each for each in question.offers}
    heroes = [hero for hero in scene.heroes.values() if hero.id in naming]
    return naming[min(heroes, key=lambda hero: hero.hp).id] if heroes else None


STANDING = (
    Subject(
        ROUTINE,
        "When a foe attacks me",
        ("evasion",),
        (
            Way("plain", "Evade, and never spend Reflex"),
            Way("danger", "Spend Reflex if the hit would drop me", _to_stay_up),
            Way("helps", "Spend Reflex whenever it helps", best_offer),
        ),
    ),
    Subject(
        "checks",
        "When I am asked for a check",
        tuple(ATTRIBUTES),
        (
            Way("plain", "Roll, and spend nothing"),
            Way("helps", "Roll, and spend whenever it helps", best_offer),
        ),
        "By the Guide, or by a foe’s power.",
        out_of_turn=True,
    ),
    Subject(
        "drop",
        "When a talent could keep me standing",
        ("drop",),
        (Way("plain", "Fall"), Way("helps", "Use it", best_offer)),
        "Such as Unstoppable Defiance.",
    ),
    Subject(
        "breather",
        "When I could treat an ally at a breather",
        ("breather",),
        (Way("plain", "Just rest"), Way("helps", "Treat them, the worst hurt first", _worst_hurt)),
        "With Field Surgery, when someone else calls the rest.",
        out_of_turn=True,
    ),
    Subject(
        "beside",
        "When I could guard an ally, with no map",
        ("beside",),
        (Way("plain", "Guard nobody"), Way("helps", "Guard the worst hurt", _worst_hurt)),
        "As a Vanguard.",
    ),
    REAL_DICE,
)
