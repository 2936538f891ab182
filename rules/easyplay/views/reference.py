"""The rules as one campaign plays them: its options, the book's rules, then our rulings and additions."""

from rules.core.genres import genre_of
from rules.easyplay.homebrew.workshop import WORKSHOP
from rules.easyplay.state import BASE_THRESHOLD, Scene
from rules.easyplay.views.reference_book import book
from rules.easyplay.views.reference_rulings import additions, places, rulings
from rules.text.reference import Rule, Section

TONES = {12: "super-heroic", 14: "standard", 16: "survival horror"}


def _switch(name: str, on: bool, if_on: str, if_off: str) -> Rule:
    return Rule(name, if_on if on else if_off, "On" if on else "Off", "option")


def _options(scene: Scene) -> Section:
    options = scene.options
    return Section(
        "This campaign",
        [
            Rule(
                "Threshold",
                f"A hero’s roll succeeds on {options.threshold} or more. "
                f"Foes’ checks and morale need {BASE_THRESHOLD} in every campaign.",
                f"{options.threshold}: {TONES[options.threshold]}",
                "option",
            ),
            Rule(
                "Genre",
                "It names the gear and the loot, and changes no number.",
                genre_of(scene).name,
                "option",
            ),
            _switch(
                "Foes check morale",
                options.morale,
                "Foes may break when half of them are down, or a Commander drops.",
                "Foes fight on, unless the Guide calls for a morale check.",
            ),
            _switch(
                "Players can call rests",
                options.players_rest,
                "Players can rest their own heroes.",
                "Only the Guide calls rests.",
            ),
            _switch(
                "Healing revives the dying",
                options.healing_revives,
                "Any healing brings a dying hero round, with the HP that it heals.",
                "Healing does nothing for a dying hero. Stabilise them first.",
            ),
            _switch(
                "Idle phases pass by themselves",
                options.skip_idle,
                "A phase with only the dying or the Stunned in it passes at once, unless every hero is down.",
                "A phase with only the dying or the Stunned in it waits for the Guide.",
            ),
            _switch(
                "Spent turns end by themselves",
                options.end_spent,
                "A turn ends once its Action and its paces are used, and no free talent is left to take.",
                "Every turn waits for End turn.",
            ),
        ],
    )


def reference(scene: Scene) -> list[Section]:
    return [
        _options(scene),
        *WORKSHOP.reference(scene),
        *book(scene),
        *rulings(scene),
        *places(scene),
        additions(scene),
    ]
