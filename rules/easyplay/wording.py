"""Easy Play's facts in words."""

from rules.core.facts import Moved
from rules.core.wording import Wording, filled, names, shared_sentence
from rules.easyplay import facts
from rules.easyplay.state import ATTRIBUTES, Attribute
from rules.ground.grid import square_name
from rules.text.words import count, listed

DYING = {
    "fell": "{whom} is dying: {turns} left.",
    "bleeding": "{whom} is bleeding out: {turns} left.",
    "helpless": "{who} attacks {whom}, who cannot evade.",
    "spared": "The Guide spares {whom}.",
    "bled-out": "{whom} has bled out, and is dead.",
    "killed": "{whom} takes {damage} damage while dying, and is dead.",
}
FOES = {
    "sent": "The foes make their move.",
    "rallied": "The foes waver, but {who} holds them together.",
    "held": "The foes’ morale holds.",
    "broke": "The foes’ morale breaks.",
    "overruled": "The Guide rules that the foes fight on.",
    "fled": "{group} fled.",
    "surrendered": "{group} surrendered.",
    "minions": "{who} escalates: reinforcements.",
    "lair": "{who} escalates: lair hazard.",
    "erupted": "The lair erupts.",
}
HANDLING = {
    "wielded": "{who} switches to {item}.",
    "fetched": "{who} fetches {item}.",
    "readied": "{who} readies {item}.",
    "stowed": "{who} stows {item}.",
    "handed": "{who} hands {item} to {whom}.",
    "too-heavy": "{item} is now too heavy, and goes in the backpack.",
    "second-suit": "{item} is now a second suit of armour, and goes in the backpack.",
}
GUIDING = {
    "found": "Something has heard the party rest ({risk} in 6).",
    "undisturbed": "Nothing disturbs the rest ({risk} in 6).",
    "old-key": "The key from an earlier job has been handed back.",
    "days-pass": "Some quiet days pass, until there is word of another job.",
    "come-round": "All goes dark. The party comes round at the way in, and its foes have had time to mend.",
}
COMPLICATIONS = {
    "rolled": "A {what} complication for {whom}.",
    "picked": "{what}.",
    "hazard": "A {what} hazard strikes.",
}
ADVANCES = {
    "earned": "{amount} XP for {group}.",
    "due": "{who} can take level {amount}.",
    "reached": "{who} reaches level {amount}: {gains}.",
    "taken-back": "{who} goes back to level {amount}, and keeps the XP.",
}
SHEETS = {
    "talents": "The Guide corrects {whom}: {changes}.",
    "alias": "{who}’s {name} goes by {alias}.",
    "phase": "The Guide moves {whom} to the {name}.",
    "cover": "{whom} is in cover.",
    "no-cover": "{whom} is out of cover.",
}
WARNINGS = {
    "too-heavy": "{first} needs Might {amount}, so the kit has {rest} instead.",
    "idle-shield": "A shield gives no guard beside a two-handed weapon, yet still slows you.",
    "stash-full": (
        "The stash is full, with no room for {left}. Move or discard some items, then add the rest."
    ),
    "lost": "{who} loses {things}.",
}
DRIVES = {
    "boarded": "{vehicle} carries {group}.",
    "left": "The party leaves {vehicle} behind.",
    "crashed": "{vehicle} crashes.",
    "flees": "A chase: {vehicle} flees{detail}.",
    "pursues": "A chase: {vehicle} pursues{detail}.",
    "gained": "The chase is at step {step[0]} of {step[1]}.",
    "over": "The chase is over:{detail}.",
}


def a_check(attribute: Attribute) -> str:
    return f"{'an' if attribute == 'agility' else 'a'} {ATTRIBUTES[attribute]} check"


def sentence(fact: facts.AnyFact) -> str:
    who, whom = fact.who, fact.whom
    match fact:
        case Moved(how="moved", to=to) if to:
            return f"{who} moves {count(fact.steps, 'pace')} to {square_name(to)}."
        case facts.TurnEnded():
            return f"{who} is {fact.lost_to}, and loses the turn." if fact.lost_to else f"{who}’s turn ends."
        case facts.Evaded() if fact.thanks_to:
            return f"{who} evades {whom} ({fact.thanks_to})."
        case facts.Evaded():
            return f"{who} {'evades' if fact.success else 'is hit by'} {whom}."
        case facts.Checked():
            return f"{who} {'passes' if fact.success else 'fails'} {a_check(fact.attribute)}."
        case facts.InitiativeRolled() if who:
            return f"{who} acts {'before' if fact.success else 'after'} the foes."
        case facts.InitiativeRolled():
            return f"The Guide sets the initiative target at {fact.total}."
        case facts.Dying():
            return filled(DYING[fact.how], fact, turns=count(fact.turns, "turn"))
        case facts.FoesActed():
            return filled(FOES[fact.how], fact)
        case facts.PowerUsed():
            return f"{who} uses {fact.name or 'a power'}. {fact.rule}".strip()
        case facts.Handled():
            return filled(HANDLING[fact.how], fact)
        case facts.Searched():
            return f"{who} finds {count(fact.found, 'hidden thing') if fact.found else 'nothing'}."
        case facts.Complicated():
            return filled(COMPLICATIONS[fact.how], fact)
        case facts.Guided():
            return filled(GUIDING[fact.how], fact)
        case facts.Advanced():
            return filled(ADVANCES[fact.how], fact, gains=listed(fact.gains))
        case facts.Rested():
            gains = ", ".join(f"{part.label} +{part.value}" for part in fact.gains if part.value)
            return f"{who} takes a {fact.rest}: {gains}." if gains else f"{who} takes a {fact.rest}."
        case facts.SheetChanged():
            both = (("gains", fact.gained), ("loses", fact.lost))
            changes = "; ".join(f"{verb} {listed(talents)}" for verb, talents in both if talents)
            alias = fact.alias or "its usual name"
            return filled(SHEETS[fact.how], fact, changes=changes or "scars", alias=alias)
        case facts.Warned():
            first, rest, things = listed(fact.things[:1]), listed(fact.things[1:]), listed(fact.things)
            left = count(fact.amount, "enhancer")
            return filled(WARNINGS[fact.how], fact, first=first, rest=rest, left=left, things=things)
        case facts.Driven():
            detail = f" {fact.detail}".rstrip()
            return filled(DRIVES[fact.how], fact, group=names(fact.group) or "nobody", detail=detail)
    return shared_sentence(fact)


WORDING = Wording(facts.AnyFact, sentence)
