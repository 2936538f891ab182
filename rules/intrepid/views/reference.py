"""The rules in our own words: the book's, our rulings where it is silent, and what we add."""

from rules.intrepid.foes.tactics import TACTICS
from rules.intrepid.homebrew import WORKSHOP
from rules.intrepid.state import GEAR_DR, HERO_HP, MOVE, Scene
from rules.text.reference import Origin, Rule, Section


def _section(title: str, *rules: tuple[Origin, str, str, str]) -> Section:
    return Section(title, [Rule(name, text, facts, origin) for origin, name, facts, text in rules])


def reference(scene: Scene) -> list[Section]:
    gear = f"+{GEAR_DR} DR"
    return [
        *WORKSHOP.reference(scene),
        _section(
            "Characters",
            ("book", "HP", f"{HERO_HP} HP", "Every hero has the same, however strong they are elsewhere."),
            (
                "book",
                "Masteries",
                "",
                "Bring your best offensive mastery and your best defensive one. "
                "No mastery can fill both places.",
            ),
            (
                "ruling",
                "Typing a mastery",
                "",
                "It is a name and a number of your own. Two names that differ "
                "only in letter case or spacing are the same mastery.",
            ),
            (
                "ruling",
                "Changing a mastery",
                "",
                "You can put a slip right until your first attack of a fight. After that, ask the Guide.",
            ),
            (
                "ruling",
                "Hostiles",
                "",
                "They have masteries and gear as heroes do, and the HP that the Guide sets.",
            ),
        ),
        _section(
            "The declaration",
            (
                "book",
                "Declaring",
                "",
                "The book has no fixed number to hit. Before the fight, the Guide tells "
                "everyone what a roll means and how large a square is.",
            ),
            (
                "ruling",
                "Fixed terms",
                "",
                "No fight starts without a mode, and the mode holds until it ends.",
            ),
            ("ruling", "Damage mode", "", "Every attack hits, and its total is the damage."),
            (
                "ruling",
                "Target mode",
                "",
                "A total that reaches the declared number hits. It deals the total, or "
                "the fixed damage if one was declared. A natural 1 or 20 is nothing special.",
            ),
            (
                "ruling",
                "Manual mode",
                "",
                "The Guide sees each total and enters the damage. Entering 0 is a miss.",
            ),
        ),
        _section(
            "A round",
            (
                "ruling",
                "Turn order",
                "",
                "The heroes act side by side, in any order; then the hostiles do. The Guide ends each phase.",
            ),
            ("ruling", "Your turn", "1 move, 1 attack", "Take them in either order, or leave either out."),
            (
                "addition",
                "Passing",
                "",
                "It takes you off the list of those yet to act, as an attack does. "
                "You can still change your mind.",
            ),
            (
                "book",
                "Moving",
                f"0 to {MOVE} squares",
                "You may leave a square that holds hostiles, but not "
                "cross one in which hostiles stand on the ground.",
            ),
            (
                "ruling",
                "Shared squares",
                "",
                "A square holds any number of characters, and a diagonal step counts "
                "as one. A move may begin or end among opponents, if some route’s middle square is free.",
            ),
            (
                "ruling",
                "Airborne",
                "",
                "Those marked airborne block nobody, and nor do those who are out or "
                "hidden. Being airborne changes nothing else.",
            ),
            ("addition", "Walls", "", "Nobody enters a wall, or slips diagonally between two."),
        ),
        _section(
            "Attacks and damage",
            (
                "book",
                "Attack",
                "d20 + offensive mastery",
                "Name a target and roll. Post the sum in party chat, and then emote the attack.",
            ),
            ("ruling", "Range", "", "There is no limit: anyone in the fight can be attacked from anywhere."),
            (
                "ruling",
                "Chat lines",
                "14 + 3 = 17",
                "Each attack gives the target’s name and the sum, ready to paste. You can add an emote.",
            ),
            (
                "book",
                "Damage reduction",
                "DR",
                "Your defensive mastery comes off the damage, and so does one other source at most.",
            ),
            ("book", "Shield", gear, "While you hold it, and for you alone."),
            ("book", "Heavy armour", gear, "It counts as a shield does, so the two do not add up."),
            ("book", "Lightsaber", gear, "Against blaster fire only."),
            (
                "ruling",
                "Applying reduction",
                "",
                "The best source that applies is used, in all three modes. "
                "Damage stops at 0, and so does HP.",
            ),
        ),
        _section(
            "Consent and aftermath",
            (
                "book",
                "At 0 HP",
                "",
                "You are out of the scene, or meet whatever the Guide declared for the event.",
            ),
            (
                "book",
                "Consent",
                "",
                "It is needed for attacks between players, and for anything that outlasts "
                "the scene. Such an outcome is announced before the dice are rolled.",
            ),
            (
                "ruling",
                "Attacks between players",
                "PvP",
                "The target’s player must have consented, and can "
                "withdraw at any time. That also stops an attack whose die or damage is still to come.",
            ),
            (
                "ruling",
                "Lasting consequence",
                "",
                "Consent is given for one fight, and can be changed until it "
                "ends. Whoever is then out and consenting has it put on their sheet; nobody else does.",
            ),
            (
                "addition",
                "Closing report",
                "",
                "The Guide ends the fight as a victory, defeat, retreat or "
                "progress, and can restore everyone’s HP for the next.",
            ),
        ),
        _section(
            "For the Guide",
            (
                "addition",
                "Latecomers",
                "",
                "In a fight that is open to newcomers, they act from the moment they join.",
            ),
            (
                "addition",
                "Damage to many",
                "",
                "One amount for a side, a square or any pick, with or without reduction.",
            ),
            ("addition", "Proposed hostiles’ phase", "", TACTICS),
            (
                "addition",
                "Hidden and disguised hostiles",
                "",
                "A hidden one shows itself when it attacks. For a "
                "disguised one, players see neither its masteries’ names nor the damage that gets through.",
            ),
            (
                "addition",
                "Loot and items",
                "",
                "The book has none. Tags and items are a record for the story, and change no number.",
            ),
        ),
    ]
