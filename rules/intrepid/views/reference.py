"""The rules in our own words: the book's, our rulings where it is silent, and what we add."""

from typing import NamedTuple

from rules.intrepid.foes.tactics import TACTICS
from rules.intrepid.homebrew import WORKSHOP
from rules.intrepid.state import GEAR_DR, HERO_HP, MOVE, Scene
from rules.places.state import DARK_SIGHT
from rules.text import place_rules
from rules.text.reference import Origin, Rule, Section


class Heading(NamedTuple):
    origin: Origin
    name: str
    facts: str = ""


GEAR_FACTS = f"+{GEAR_DR} DR"
RULES = {
    "Heroes": {
        Heading("book", "HP", f"{HERO_HP} HP"): "Every hero has the same, however strong they are elsewhere.",
        Heading("book", "Masteries"): "Bring your best offensive mastery and your best defensive one. No "
        "mastery can fill both places.",
        Heading("ruling", "Typing a mastery"): "It is a name and a number of your own. Two names that "
        "differ only in letter case or spacing are the same mastery.",
        Heading("ruling", "Changing a mastery"): "You can put a slip right until your first attack of a "
        "fight. After that, ask the Guide.",
        Heading("ruling", "Hostiles"): "They have masteries and gear as heroes do, and the HP that the "
        "Guide sets.",
    },
    "The declaration": {
        Heading("book", "Declaring"): "The book has no fixed number to hit. Before the fight, the Guide "
        "tells everyone what a roll means and how large a square is.",
        Heading("ruling", "Fixed terms"): "No fight starts without a mode, and the mode holds until it ends.",
        Heading("ruling", "Damage mode"): "Every attack hits, and its total is the damage.",
        Heading("ruling", "Target mode"): "A total that reaches the declared number hits. It deals the "
        "total, or the fixed damage if one was declared. A natural 1 or 20 is nothing special.",
        Heading("ruling", "Manual mode"): "The Guide sees each total and enters the damage. Entering 0 is a "
        "miss. If the target has fallen by then, the attack deals nothing.",
    },
    "A round": {
        Heading("ruling", "Turn order"): "The heroes act side by side, in any order; then the hostiles do. "
        "The Guide ends each phase.",
        Heading("ruling", "Your turn", "1 move, 1 attack"): "Take them in either order, or leave either out.",
        Heading("addition", "Passing"): "It takes you off the list of those yet to act, as an attack does. "
        "You can still change your mind.",
        Heading("book", "Moving", f"0 to {MOVE} squares"): "You may leave a square that holds hostiles, but "
        "not cross one in which hostiles stand on the ground.",
        Heading("ruling", "Shared squares"): "A square holds any number of figures, and a diagonal step "
        "counts as one. A move may begin or end among opponents, if some route’s middle square is free.",
        Heading("ruling", "Airborne"): "Those marked airborne block nobody, and nor do those who are out or "
        "hidden. Being airborne changes nothing else.",
    },
    "Attacks and damage": {
        Heading("book", "Attack", "d20 + offensive mastery"): "Name a target and roll. Post the sum in "
        "party chat, and then emote the attack.",
        Heading("ruling", "Range"): "There is no limit: anyone in sight can be attacked, also through a "
        "window.",
        Heading("ruling", "Chat lines", "14 + 3 = 17"): "Each attack gives the target’s name and the sum, "
        "ready to paste. You can add an emote.",
        Heading("book", "Damage reduction", "DR"): "Your defensive mastery comes off the damage, and so "
        "does one other source at most.",
        Heading("book", "Shield", GEAR_FACTS): "While you hold it, and for you alone.",
        Heading("book", "Heavy armour", GEAR_FACTS): "It counts as a shield does, so the two do not add up.",
        Heading("book", "Lightsaber", GEAR_FACTS): "Against blaster fire only.",
        Heading("ruling", "Applying reduction"): "The best source that applies is used, in all three modes. "
        "A negative mastery adds damage. Damage stops at 0, and so does HP.",
    },
    "Consent and aftermath": {
        Heading("book", "At 0 HP"): "You are out of the scene, or meet whatever the Guide declared for the "
        "event.",
        Heading("book", "Consent"): "It is needed for attacks between players, and for anything that "
        "outlasts the scene. Such an outcome is announced before the dice are rolled.",
        Heading("ruling", "Attacks between players", "PvP"): "The target’s player must have consented, and "
        "can withdraw at any time. That also stops an attack whose die or damage is still to come.",
        Heading("ruling", "Lasting consequence"): "Consent is given for one fight, and can be changed until "
        "it ends. Whoever is then out and consenting has it put on their sheet; nobody else does.",
        Heading("addition", "Closing report"): "The Guide ends the fight as a victory, defeat, retreat or "
        "progress, and can restore everyone’s HP for the next.",
    },
    "At an event": {
        Heading("addition", "Latecomers"): "In a fight that is open to newcomers, they act from the moment "
        "they join.",
        Heading("addition", "Whom hostiles attack"): f"{TACTICS} The Guide can choose otherwise.",
        Heading("addition", "Hidden and disguised hostiles"): "A hidden one shows itself when it attacks. "
        "For a disguised one, players see neither its masteries’ names nor the damage that gets through.",
        Heading("addition", "Loot and items"): "The book has none. What the Guide awards is a record for "
        "the story, and changes no number.",
    },
}


def reference(scene: Scene) -> list[Section]:
    own = [
        Section(title, [Rule(each.name, text, each.facts, each.origin) for each, text in rules.items()])
        for title, rules in RULES.items()
    ]
    places = place_rules.sections(
        f"{DARK_SIGHT} squares", "Opening one on the way takes a square of the move."
    )
    return [*WORKSHOP.reference(scene), *own, *places]
