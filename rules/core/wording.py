"""Facts in words: the sentences for those that all games share, and the way to each game's own."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, assert_never

import msgspec

from rules.core import facts
from rules.core.dice import Roll
from rules.core.facts import SharedFact
from rules.core.modifiers import Number
from rules.core.telling import HP_KINDS, Cue, Fact, Named
from rules.ground.grid import square_name
from rules.text.words import count, listed, times


class Line(msgspec.Struct, frozen=True):
    """A fact, worded for a page."""

    text: str
    kind: str
    who: str | None = None
    whom: str | None = None
    roll: Roll | None = None
    number: Number | None = None
    secret: bool = False
    chat: list[str] = []  # to paste into another game's chat
    names: tuple[Named, ...] = ()  # who, whom and the group
    cue: Cue | None = None

    @property
    def changes_hp(self) -> bool:
        return self.kind in HP_KINDS


def shared_chat(fact: Fact) -> Iterable[str]:
    return fact.chat if isinstance(fact, facts.Said) else ()


class Wording:
    """Reads one game's facts. `union` lists their types, and `sentence` words any of them.

    `sequels` are the kinds of line that a chat needs after those of `chat`, as the log words them.
    The last of a roll's lines for a chat is its sum.
    """

    def __init__(
        self,
        union: Any,
        sentence: Callable[[Any], str],
        chat: Callable[[Fact], Iterable[str]] = shared_chat,
        sequels: Iterable[str] = (),
    ) -> None:
        self.union, self.sentence, self._chat, self.sequels = union, sentence, chat, frozenset(sequels)
        self._decoder = msgspec.json.Decoder(list[union])  # `convert` would study the union at each call

    @property
    def has_chat(self) -> bool:
        """Has this game lines of its own for a chat?"""
        return self._chat is not shared_chat

    def read(self, stored: object) -> list[Fact]:
        return self._decoder.decode(msgspec.json.encode(stored))

    def lines(self, told: Iterable[Fact]) -> list[Line]:
        return [
            Line(
                self.sentence(fact),
                "void" if fact.void else fact.kind,
                fact.who.id or None,
                fact.whom.id or None,
                fact.roll,
                fact.number,
                fact.secret,
                list(self._chat(fact)),
                tuple(filter(None, (fact.who, fact.whom, *fact.group))),
                None if fact.void else fact.cue,
            )
            for fact in told
        ]


def _correction(fact: facts.Corrected) -> str:
    edits = "; ".join(
        f"{edit.field} from {edit.before or 'nothing'} to {edit.after or 'nothing'}" for edit in fact.edits
    )
    if fact.admin:
        return f"{fact.admin} {fact.how} the {fact.what} in the admin{': ' if edits else ''}{edits}."
    why = f" ({fact.reason})" if fact.reason else ""
    return f"The Guide corrects {fact.whom}’s {edits}{why}." if edits else f"{fact.whom} is edited."


def filled(sentence: str, fact: Fact, **more: object) -> str:
    """`sentence` can name the fact's fields."""
    fields = msgspec.structs.asdict(fact) | {"group": names(fact.group), "total": fact.total}
    return sentence.format_map(fields | more)


def names(group: Iterable[Named]) -> str:
    return listed(each.name for each in group)


def _crowd(group: Iterable[Named]) -> str:
    """Foes that differ only by their numbers are counted."""
    kinds: dict[str, list[str]] = {}
    for each in group:
        kinds.setdefault(re.sub(r" \d+$", "", each.name), []).append(each.name)
    return listed(times(kind, len(own)) if own[1:] else own[0] for kind, own in kinds.items())


def _holder(holder: Named) -> str:
    return holder.name if holder else "the party’s stash"


def _major(name: str) -> str:
    return f"the Major Tag “{name}”" if name else "a Major Tag"


def tag_words(minors: int, majors: Sequence[str]) -> list[str]:
    parts = [count(minors, "Minor Tag")] if minors else []
    parts += [_major(name) for name in majors if name]
    if unnamed := majors.count(""):
        parts.append(count(unnamed, "Major Tag"))
    return parts


def _tags_moved(fact: facts.TagsMoved) -> str:
    tags, major = listed(tag_words(fact.minors, fact.majors)), fact.majors[0] if fact.majors else ""
    if fact.how == "awarded" and major:
        tags = f"{count(len(fact.majors), 'Major Tag')} (“{major}”)"
    elif fact.how == "given" and fact.majors:
        tags = f"Moved {_major(major)}"
    source, to = _holder(fact.source), _holder(fact.to)
    return filled(TAGS[fact.how], fact, tags=tags, major=_major(major), source=source, to=to)


def several(item: str, amount: int) -> str:
    """With plain spaces, for text that people go on to edit."""
    return times(item, amount).replace("\N{NO-BREAK SPACE}", " ")


def _tags_spent(fact: facts.TagsSpent) -> str:
    bought = times(fact.bought, fact.amount)
    source = "" if fact.source is None else f" from {_holder(fact.source)}"
    to = "" if fact.to is None else f" for {_holder(fact.to)}"
    if fact.minors:
        return f"{count(fact.minors, 'Minor Tag')}{source} spent on {bought}{to}."
    return f"Traded {_major(fact.major)}{source} for {bought}{',' if to else ''}{to}."


def _bought(fact: facts.Bought) -> str:
    tags = listed(tag_words(fact.minors, fact.majors)) or "nothing"
    if not fact.who:
        return f"{fact.item} is bought for the party’s stash, for {tags}."
    some = "" if fact.from_stash == fact.minors + len(fact.majors) else f", {fact.from_stash} of them"
    return f"{fact.who} buys {fact.item} for {tags}{f'{some} from the stash' if fact.from_stash else ''}."


def _tray(fact: facts.TrayRolled) -> str:
    if not fact.formula:
        return f"{'−' if fact.subtracted else ''}{fact.roll.throw.label if fact.roll else ''}"
    how = f" ({', '.join(fact.readings)})" if fact.readings else ""
    return f"{f'{fact.who} rolls' if fact.who else 'Rolled'} {fact.formula}{how}: {fact.total}."


ATTACKS = {"hit": "hits", "miss": "misses", "critical": "critically hits", "open": "attacks"}
MOVES = {
    "moved": "{who} moves to {to}.",
    "stopped": "{who} is stopped short.",
    "placed": "The Guide puts {whom} at {to}.",
    "pushed": "{whom} is pushed to {to}.",
    "pulled": "{whom} is pulled to {to}.",
    "not-pushed": "{whom} has no room to be pushed.",
    "took-off": "{who} is airborne.",
    "landed": "{who} lands.",
    "vanished": "{who} goes out of sight.",
}
MOVES_WITHOUT_A_MAP = MOVES | {
    "placed": "The Guide moves {whom}.",
    "moved": "{who} moves.",
    "pushed": "{whom} is pushed back a pace.",
    "pulled": "{whom} is pulled closer.",
}
FIGHTS = {
    "prepared": "{fight} is prepared.",
    "paused": "{fight} is paused.",
    "resumed": "{fight} goes on.",
    "renamed": "The encounter is now called {fight}.",
    "deleted": "{fight} is deleted. It can be restored for 30 days.",
    "restored": "{fight} is restored.",
    "notes": "The notes on {fight} were edited.",
    "opened": "{fight} is open to newcomers.",
    "closed": "{fight} is closed to newcomers.",
}
CAST = {
    "joined": "{who} joins the fight.",
    "appeared": "{who} appears.",
    "left": "{who} leaves the fight.",
    "up": "{who} is back in the fight.",
    "fled": "{who} has fled.",
    "surrendered": "{who} has surrendered.",
}
MAPS = {
    "sized": "The map is {size[0]} by {size[1]} squares.",
    "removed": "The fight goes on without a map.",
    "painted": "{brush}: {squares}.",
    "drawn": "{brush}.",
    "picture": "The map has a new background.",
    "no-picture": "The map loses its background.",
    "aligned": "The background is lined up.",
    "revealed": "The Guide reveals {squares}.",
    "hidden": "The Guide hides {squares}.",
    "fogged": "The fog closes in again.",
}
EXPLORING = {
    "talk": "{what}.",
    "chose": "{who} chooses “{what}”.",
    "paid": "{who} parts with {what}.",
    "talk-left": "{who} moves on.",
    "gone": "{group} {leave}.",
    "ended": "The adventure in {what} comes to its end.",
    "arrived": "{group} {come} to {what}.",
    "left": "{group} {leave} {what}.",
    "follows": "{group} {follow} {who}.",
    "apart": "{who} no longer follows.",
    "frozen": "The Guide has everyone wait.",
    "thawed": "The party can go on.",
    "entered": "The party enters area {what}.",
    "told": "{what}",
    "met": "The party meets {crowd}.",
    "spied": "The party spies {crowd}, and is not noticed.",
    "woken": "No longer unaware: {group}.",
    "ambush": "An ambush near {square}: {group}.",
    "found": "{who} finds {what} at {square}.",
    "nothing": "{who} searches, and finds nothing.",
    "disarmed": "{who} disarms the trap at {square}.",
    "took": "{who} loots {what}.",
    "stocked": "{what}: changed by the Guide.",
    "peopled": "The Guide adds {group}.",
}
DOORS = {
    "opened": "{who} opens a {door}.",
    "shut": "{who} shuts a {door}.",
    "locked": "{who} locks a {door}.",
    "tried": "{who} tries a {door}. It is locked.",
    "unlocked": "{who} unlocks a {door} with {key}.",
    "picked": "{who} picks the lock.",
    "forced": "{who} forces the {door}.",
}
HEROES = {
    "joined": "{old}{the} joins the party{renamed}.",
    "offered": "{group} are ready to be claimed.",
    "adopted": "{who} arrives, from another campaign or a file.",
    "waits": "{who} waits for the Guide to see the sheet and bring them in.",
    "back": "{old} is back with the party{renamed}.",
    "renamed": "{old} is now called {who}.",
    "story": "{who} has a new story.",
    "notes": "{who}’s notes were edited.",
    "portrait": "{who} has a new portrait.",
    "no-portrait": "{who} no longer has a portrait.",
    "retired": "{who} retires.",
    "buried": "{who} is laid to rest.",
    "deleted": "{who} is deleted.",
}
TAGS = {
    "awarded": "{tags} for {to}.",
    "given": "{tags} from {source} to {to}.",
    "named": "Named {major}: “{name}”.",
    "stashed": "{source}’s tags go to {to}.",
    "reclaimed": "{to} takes back {tags} from {source}.",
    "left-behind": "{source}’s Loot Tags stay behind, for the Guide to award.",
    "kept": "{source} keeps {major}.",
    "gone": "Of {to}’s tags, the stash no longer has {tags}.",
    "no-room": "A campaign holds at most {limit:,} tags, which leaves no room for {tags}. "
    "Spend some, then award the rest.",
}
ITEMS = {
    "moved": "{item} from {source} to {to}.",
    "renamed": "{was} is now called {item}.",
    "noted": "The note on {item} is edited.",
    "discarded": "{item} is discarded from {source}.",
}
HOMEBREW = {
    "added": "The Guide adds the {noun} {name}.",
    "edited": "The Guide edits the {noun} {name}.",
    "retired": "The Guide retires the {noun} {name}. It stays for {holders}.",
    "deleted": "The Guide deletes the {noun} {name}.",
    "restored": "The Guide brings back the {noun} {name}.",
}


def shared_sentence(fact: SharedFact) -> str:
    who, whom = fact.who, fact.whom
    match fact:
        case facts.Said():
            return fact.text
        case facts.Attacked():
            return f"{who} {ATTACKS[fact.outcome]} {whom}{f' ({fact.weapon})' if fact.weapon else ''}."
        case facts.Hurt() if fact.number is None:
            return f"{whom} {'drops' if fact.drops else 'is hit'}."
        case facts.Hurt():
            return f"{whom} takes {fact.total} damage{' and drops' if fact.drops else ''}."
        case facts.Healed():
            return f"{whom} regains {fact.total} HP."
        case facts.Revived():
            return f"{whom} comes round{f' at {fact.hp} HP' if fact.hp else ''}."
        case facts.Used():
            return f"{who} uses {listed(fact.abilities)}{f' ({fact.cost})' if fact.cost else ''}."
        case facts.Narrated():  # not by `format`, as the line may come from an imported file
            values = {"{who}": who.name, "{whom}": whom.name, "{at}": square_name(fact.at) if fact.at else ""}
            return re.sub(r"\{(who|whom|at)\}", lambda found: values[found[0]], fact.line)
        case facts.Affected() if fact.ends:
            return f"{whom} {'is no longer' if fact.condition else 'loses'} {fact.effect}."
        case facts.Affected():
            return f"{whom} is {fact.effect}." if fact.condition else f"{whom}: {fact.effect}. {fact.rule}"
        case facts.PoolChanged():
            return f"{who or whom} {'spends' if fact.spent else 'regains'} {fact.points} {fact.pool}."
        case facts.Moved() if fact.to:
            return filled(MOVES[fact.how], fact, to=square_name(fact.to))
        case facts.Moved():
            return filled(MOVES_WITHOUT_A_MAP[fact.how], fact)
        case facts.PhaseBegan():
            return f"Round {fact.round}{f': {fact.phase}' if fact.phase else ''}."
        case facts.Called():
            about = f": {fact.about}" if fact.about else ""
            if fact.dc is None:
                return f"The Guide calls for {fact.check} from {names(fact.group)}{about}."
            return f"The Guide asks {names(fact.group)} for {fact.check} at DC {fact.dc}{about}."
        case facts.Started():
            return f"{fact.fight} begins."
        case facts.Finished():
            return f"{fact.fight} ends after {count(fact.rounds, 'round')}."
        case facts.FightChanged():
            return filled(FIGHTS[fact.how], fact)
        case facts.CastChanged() if len(fact.group) > 1:
            return f"{names(fact.group)} join the fight."
        case facts.CastChanged():
            return filled(CAST[fact.how], fact)
        case facts.Disguised(unmasked=True):
            return f"{who} is revealed as {fact.true_name}."
        case facts.Disguised():
            return f"{fact.true_name} goes by {who}."
        case facts.MapChanged():
            return filled(MAPS[fact.how], fact, squares=count(fact.squares, "square"))
        case facts.DoorUsed():
            return filled(DOORS[fact.how], fact, who=who or "The Guide")
        case facts.Explored():
            verbs = {each: each if fact.group[1:] else f"{each}s" for each in ("come", "leave", "follow")}
            square = square_name(fact.at or (0, 0))
            return filled(EXPLORING[fact.how], fact, square=square, crowd=_crowd(fact.group), **verbs)
        case facts.Sprung():
            return f"{who} springs a trap."
        case facts.HeroChanged():
            old, the = fact.was or who.name, f" the {fact.archetype}" if fact.archetype else ""
            return filled(
                HEROES[fact.how], fact, old=old, the=the, renamed="" if old == who.name else f", as {who}"
            )
        case facts.TagsMoved():
            return _tags_moved(fact)
        case facts.TagsSpent():
            return _tags_spent(fact)
        case facts.Bought():
            return _bought(fact)
        case facts.Restocked():
            return f"{fact.shop} is restocked."
        case facts.TableRolled():
            return f"{fact.table}, {fact.total}: {fact.result}"
        case facts.Foretold():
            asks = f"{who} asks the oracle" if who else "The oracle is asked"
            return f"{asks}, at {fact.chance}%: “{fact.question}” {fact.answer}"
        case facts.ItemGiven():
            return f"{times(fact.item, fact.amount)} for {_holder(fact.to)}."
        case facts.ItemChanged():
            return filled(ITEMS[fact.how], fact, source=_holder(fact.source), to=_holder(fact.to))
        case facts.HomebrewChanged():
            return filled(HOMEBREW[fact.how], fact, holders=listed(fact.holders))
        case facts.TrayRolled():
            return _tray(fact)
        case facts.Corrected():
            return _correction(fact)
        case facts.AnsweredFor(by="standing"):
            return f"{who}’s standing answer: {fact.answer or 'the server rolls'}."
        case facts.AnsweredFor(turn=True):
            return f"Time is up, so the computer plays {f'{who}’s turn' if who else 'for the Guide'}."
        case facts.AnsweredFor():
            answer = f": {fact.answer}" if fact.answer else ""
            return f"Time is up, so the computer answers{f' for {who}' if who else ''}{answer}."
        case facts.Dropped():
            stop = "" if fact.prompt.endswith((".", "?", "!")) else "."
            asked = f": “{fact.prompt}”{stop}" if fact.prompt else "."
            if fact.went_on:
                return f"No longer offered to {whom or 'the Guide'}{asked} {fact.reason}"
            return f"Dropped, at no cost{f' to {whom}' if whom else ''}{asked} {fact.reason}"
    assert_never(fact)
