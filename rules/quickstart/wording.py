"""Quickstart's facts in words."""

from rules.core.facts import Affected, Hurt
from rules.core.wording import ATTACKS, Wording, filled, shared_sentence
from rules.ground.grid import square_name
from rules.quickstart import facts
from rules.quickstart.heroes.weapons import describe

GAITS = {"move": "moves", "step": "steps", "sprint": "sprints", "charge": "charges"}
POSTURES = {"standing": "stands up", "crouched": "crouches", "prone": "drops prone"}
CONCEALMENTS = {"": "not concealed", "partial": "partly concealed", "full": "completely concealed"}
SHEETS = {
    "stat-block": "The Guide edits {whom}’s stat block.",
    "uses": "The Guide gives {whom} back every limited use.",
    "day": "A new day begins for {group}.",
    "focus": "{who}’s focus rises to {amount}.",
    "enhanced": "{weapon} has the Nano-Tech.",
}


def _roll(fact: facts.Rolled) -> str:
    who, passed, throw = fact.who, fact.success, fact.roll.throw if fact.roll else None
    label = throw.label if throw else "roll"
    match fact.kind:
        case "initiative":
            return f"{who} has initiative {fact.total}."
        case "perception":
            return f"{who} is {'ready' if passed else 'caught out'}."
        case "check" if throw and throw.against is None:
            return f"{who} rolls {fact.total} on the {label}."
        case "check":
            return f"{who} {'passes' if passed else 'fails'} the {label}."
        case "resist":
            return f"{who} {'resists' if passed else 'fails to resist'}."
        case "stability":
            return f"{who} {'holds' if passed else 'loses'} the form."
        case "luck":
            return f"{who} adds {fact.total} luck to {fact.on}."
        case "vigor":
            return f"{who} makes a vigor roll."
        case "dice":
            return f"{label}:"


def sentence(fact: facts.AnyFact) -> str:
    who, whom = fact.who, fact.whom
    match fact:
        case facts.Struck():
            verb = f"{fact.again} {ATTACKS[fact.outcome]}".lstrip()
            return (
                f"{who} {verb} {whom} ({fact.weapon}){'' if fact.damage is None else f' for {fact.damage}'}."
            )
        case facts.Rolled():
            return _roll(fact)
        case facts.TurnBegan():
            return f"{who}’s turn.{f' {fact.hindered_by}: no standard action.' if fact.hindered_by else ''}"
        case Hurt() if not fact.total:
            return f"{whom} takes no damage."
        case Affected(condition=False, ends=False):
            return f"{whom} — {fact.effect}: {fact.rule}"
        case facts.Fell():
            return f"{whom} is {fact.status}."
        case facts.Went(to=to) if to:
            return f"{who} {GAITS[fact.gait]} {fact.feet} ft to {square_name(to)}."
        case facts.Went():
            return f"{who} {GAITS[fact.gait]}{' clear' if fact.gait == 'step' else ''}."
        case facts.Postured(how="took", posture=posture) if posture:
            return f"{who} {POSTURES[posture]}."
        case facts.Postured():
            knocked = "knocked " if fact.how == "knocked" else ""
            return f"{whom} is {knocked}{fact.posture or CONCEALMENTS[fact.concealment]}."
        case facts.SheetChanged():
            return filled(SHEETS[fact.how], fact)
        case facts.Armed(lost=True):
            return f"{whom or f'In the bestiary, {fact.beast}'} loses {fact.weapon.name}."
        case facts.Armed():
            gains = f"The Guide gives {whom}" if whom else f"In the bestiary, {fact.beast} has"
            return f"{gains} {describe(fact.weapon, named=True)}"
        case facts.Equipped(weapon=weapon) if weapon:
            return f"The Guide gives {fact.to} {describe(weapon, named=True)}"
        case facts.Equipped(armor=(before, after)):
            return f"{fact.to} puts on {fact.item}. Extra armour goes from {before} to {after}."
    return shared_sentence(fact)


WORDING = Wording(facts.AnyFact, sentence)
