"""Text to paste into another game's chat. No line starts with a name, which could be a command there."""

from collections.abc import Sequence

from rules.intrepid.state import HERO_HP, Blow, Figure, Scene, Terms
from rules.text.words import count, listed

OUTCOMES = {"victory": "Victory", "defeat": "Defeat", "retreat": "Retreat", "progress": "Progress"}


def one_line(text: str) -> str:
    return " ".join(text.split())


def sentence(text: str) -> str:
    text = one_line(text)
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def names(figures: Sequence[Figure]) -> str:
    return listed(one_line(figure.name) for figure in figures)


def few_names(figures: Sequence[Figure], most: int = 6) -> str:
    """For the log, which a hundred names would bury."""
    if len(figures) <= most:
        return names(figures)
    return listed([*(figure.name for figure in figures[: most - 1]), f"{len(figures) - most + 1} others"])


def sum_line(blow: Blow) -> str:
    """In plain ASCII, which every game's chat font has."""
    return f"{blow.face} {'-' if blow.bonus < 0 else '+'} {abs(blow.bonus)} = {blow.total}"


def attack(blow: Blow) -> list[str]:
    return [f"Target: {one_line(blow.target_name)}", sum_line(blow)]


def hostile_attack(foe: Figure, blow: Blow) -> str:
    """On one line, since the Guide has many to paste."""
    parts = [f"Attack by {foe.name}", *attack(blow), blow.result and f"Result: {blow.result}", blow.emote]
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


def report(scene: Scene, outcome: str, summary: str) -> list[str]:
    """Holds nothing that players may not know: a hostile that stayed hidden is not even counted."""
    fight, heroes = scene.the_fight(), scene.fighters()
    terms, seen = fight.terms, [foe for foe in scene.foes.values() if not foe.hidden]
    out = [hero for hero in heroes if not hero.up]
    marked = [hero for hero in out if hero.accepts]
    lines = {
        OUTCOMES[outcome]: f"{one_line(fight.name)}, after {count(fight.round, 'round')}",
        "Objective": terms.objective if terms else "",
        "Result": summary,
        "Hostiles defeated": f"{sum(not foe.up for foe in seen)} of {len(seen)}" if seen else "",
        "Still standing": names([hero for hero in heroes if hero.up]),
        "Out of the scene": names(out),
        "Lasting consequence": f"{sentence(terms.lasting)} For {names(marked)}" if terms and marked else "",
    }
    return [f"{label}: {sentence(text)}" for label, text in lines.items() if text.strip()]
