"""Text to paste into another game's chat. No line starts with a name, which could be a command there."""

from collections.abc import Sequence

from rules.core.telling import Named
from rules.intrepid.facts import Reported
from rules.intrepid.state import HERO_HP, Blow, Figure, Terms
from rules.text.words import count, listed

OUTCOMES = {"victory": "Victory", "defeat": "Defeat", "retreat": "Retreat", "progress": "Progress"}


def one_line(text: str) -> str:
    return " ".join(text.split())


def sentence(text: str) -> str:
    text = one_line(text)
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def names(figures: Sequence[Figure | Named]) -> str:
    return listed(one_line(figure.name) for figure in figures)


def attack(target: str, face: int, bonus: int) -> list[str]:
    """The sum is in plain ASCII, which every game's chat font has."""
    return [
        f"Target: {one_line(target)}",
        f"{face} {'-' if bonus < 0 else '+'} {abs(bonus)} = {face + bonus}",
    ]


def blow_lines(blow: Blow) -> list[str]:
    return attack(blow.target_name, blow.face, blow.bonus)


def hostile_attack(foe: Figure, blow: Blow) -> str:
    """On one line, since the Guide has many to paste."""
    parts = [f"Attack by {foe.name}", *blow_lines(blow), blow.result and f"Result: {blow.result}", blow.emote]
    return " ".join(sentence(part) for part in parts if part)


def resolution(terms: Terms) -> str:
    if terms.mode == "damage":
        return "d20 + offensive mastery is the damage."
    if terms.mode == "manual":
        return "Roll d20 + offensive mastery, and the Guide names the damage."
    deals = "that total" if terms.fixed_damage is None else f"{terms.fixed_damage} damage"
    return f"d20 + offensive mastery must reach {terms.number}, and a hit deals {deals}."


def announcement(name: str, terms: Terms) -> list[str]:
    lines = {
        "Event": f"{one_line(name)}, under Intrepid Quick Event Combat",
        "Characters": f"{HERO_HP} HP each. Name your best offensive mastery, and a different defensive one",
        "Rolls": f"{resolution(terms)} The target's damage reduction comes off it",
        "Map scale": terms.scale,
        "Objective": terms.objective,
        "At 0 HP": terms.at_zero or "You are out of the scene",
        "Lasting consequence at 0 HP, only if you consent": terms.lasting,
    }
    return [f"{label}: {sentence(text)}" for label, text in lines.items() if text.strip()]


def outcome_of(report: Sequence[str]) -> str:
    """The label of its first line, such as Victory."""
    return report[0].partition(":")[0] if report else ""


def report(fact: Reported) -> list[str]:
    lines = {
        OUTCOMES[fact.outcome]: f"{one_line(fact.fight)}, after {count(fact.rounds, 'round')}",
        "Objective": fact.objective,
        "Result": fact.summary,
        "Hostiles defeated": f"{fact.defeated} of {fact.hostiles}" if fact.hostiles else "",
        "Still standing": names(fact.standing),
        "Withdrew": names(fact.withdrawn),
        "Out of the scene": names(fact.out),
        "Lasting consequence": f"{sentence(fact.lasting)} For {names(fact.marked)}" if fact.marked else "",
    }
    return [f"{label}: {sentence(text)}" for label, text in lines.items() if text.strip()]
