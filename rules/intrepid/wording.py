"""Intrepid's facts in words, and the lines that each offers for a chat."""

from collections.abc import Iterable, Sequence

from rules.core.facts import CastChanged, Corrected, Explored, PhaseBegan
from rules.core.telling import Fact, Named
from rules.core.wording import Wording, filled, shared_chat, shared_sentence
from rules.intrepid import chat, facts
from rules.text.words import few, listed, signed

NAMED = 5  # in a line of the log, which a hundred names would bury
ACTS = {
    "passed": "{who} passes.",
    "landed": "{who}’s attack lands.",
    "sent": "The hostiles’ phase is sent.",
    "lapsed": "{who}’s attack deals nothing. {text}",
    "emoted": "{who}: {text}",
    "again": "{whom} may move and attack again.",
}
CONSENTS = {"pvp": "attacks by other players", "lasting": "the lasting consequence"}


def _few(group: Sequence[Named]) -> str:
    return few([chat.one_line(each.name) for each in group], NAMED)


def sentence(fact: facts.AnyFact) -> str:
    who, whom, group = fact.who, fact.whom, fact.group
    match fact:
        case facts.Struck():
            verb = "misses" if fact.outcome == "miss" else "fires at" if fact.blaster else "attacks"
            return f"{who} {verb} {whom}."
        case facts.Acted():
            return filled(ACTS[fact.how], fact)
        case PhaseBegan():
            return f"Round {fact.round}: the {fact.phase} act."
        case CastChanged() if len(group) > 1 and not who.foe:
            return f"{_few(group)} join the fight."
        case facts.Fell(lasting=str(lasting)):
            return f"Lasting consequence for {chat.names(group)}, by consent: {chat.sentence(lasting)}"
        case facts.Fell():
            return f"{chat.names(group)} {'are' if len(group) > 1 else 'is'} out of the scene."
        case facts.Swept(how="taken"):
            return f"{chat.names(group)} {'take' if len(group) > 1 else 'takes'} {fact.amount}."
        case facts.Swept():
            less = ", less reduction," if fact.how == "reducible" else ""
            return f"{fact.amount} damage{less} to {_few(group)}."
        case facts.Recovered():
            return f"Back to full HP: {_few(group)}." if group else f"{whom} is back in the scene."
        case facts.Declared(part="objective"):
            return f"Objective: {chat.sentence(fact.terms.objective or 'none')}"
        case facts.Declared(part="scale"):
            return f"Map scale: {chat.sentence(fact.terms.scale or 'none')}"
        case facts.Declared():
            return f"Declared: {chat.resolution(fact.terms)}"
        case Corrected(edits=(hp, most), admin=""):
            return f"The Guide corrects {whom}: {hp.after} of {most.after} HP."
        case facts.Scaled():
            return f"The hostiles’ HP is scaled to {fact.percent}%."
        case facts.Fitted():
            changes = (f"{n} {way}" for n, way in ((fact.came, "in"), (fact.went, "out")) if n)
            return f"The hostiles are fitted to a turnout of {fact.heroes}: {listed(changes)}."
        case facts.Mastered():
            masteries = listed(f"{each.label} {signed(each.value)}" for each in (fact.offense, fact.defense))
            name = who.name if fact.was in ("", who.name) else f"{fact.was}, now {who},"
            return f"{name} {'arrives, with' if fact.arrives else 'declares'} {masteries}."
        case facts.Consented():
            return f"{who} {'consents' if fact.on else 'no longer consents'} to {CONSENTS[fact.to]}."
        case facts.Enrolled():
            return f"From a roster: {fact.new} new{f', {fact.updated} updated' if fact.updated else ''}."
    return shared_sentence(fact)


def chat_lines(fact: Fact) -> Iterable[str]:
    match fact:
        case facts.Struck(roll=roll) if roll:
            return chat.attack(fact.whom.name, roll.natural, roll.throw.bonus.total)
        case facts.Announced():
            return chat.announcement(fact.fight, fact.terms)
        case facts.Reported():
            return chat.report(fact)
        case facts.Declared(part="objective" | "scale") | Explored(how="told"):
            return [sentence(fact)]
    return shared_chat(fact)


WORDING = Wording(facts.AnyFact, sentence, chat_lines, sequels=("emoted", "damage", "fall", "lapsed"))
