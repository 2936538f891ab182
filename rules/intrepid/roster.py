"""A roster of heroes: reading it, and taking it in."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rules import spreadsheets
from rules.intrepid import masteries
from rules.intrepid.chat import one_line
from rules.intrepid.encounters import admit, may_walk_in
from rules.intrepid.heroes import create, declare
from rules.intrepid.masteries import folded
from rules.intrepid.state import GEAR, MAX_BONUS, Bonus, Command, Gear, Play, Scene
from rules.refusal import Refusal, require
from rules.rosters import BadRow, Entrant, Roster
from rules.scene import MAX_HEROES, NAME_LENGTH, Name
from rules.words import listed, signed


def _spellings(stem: str, *endings: str) -> list[str]:
    return [f"{stem}{word} {ending}" for word in ("se", "ce", "sive") for ending in endings]


HEADINGS = {
    "name": ["character name", "character’s name", "hero name"],
    "offense": _spellings("offen", "", "mastery"),
    "offense bonus": [*_spellings("offen", "bonus", "mastery bonus"), "attack bonus"],
    "defense": _spellings("defen", "", "mastery"),
    "defense bonus": _spellings("defen", "bonus", "mastery bonus"),
    "gear": ["equipment"],
}
EXAMPLE = {
    "name": ("Kai", "Oru Tal"),
    "offense": ("Blasters", "Sabers"),
    "offense bonus": ("3", "4"),
    "defense": ("Dodge", "Parry"),
    "defense bonus": ("2", "1"),
    "gear": ("", "lightsaber"),
}
GEAR_WORDS: dict[Gear, str] = {
    "shield": r"shields?",
    "heavy-armor": r"heavy[\W_]*armou?r",
    "lightsaber": r"light[\W_]*sab(er|re)s?",
}
NO_GEAR = r"\b(and|none|no|nothing|n/?a)\b"
ERROR_VALUE = r"#(N/A|[A-Z/0]+[!?])"  # what a spreadsheet saves for a formula that failed


def _text(cell: str, what: str) -> str:
    text = one_line(cell)
    require(folded(text), f"The {what} is missing.")
    require(not re.fullmatch(ERROR_VALUE, text), f"The {what} is a spreadsheet’s error, {text}.")
    require(len(text) <= NAME_LENGTH, f"The {what} is longer than {NAME_LENGTH} characters.")
    damaged = re.search("[\x00-\x1f\x7f-\x9f\ufffd]", text)
    require(not damaged, f"The {what} has a damaged or invisible character. Type it again.")
    return text


def _bonus(cell: str, what: str) -> int:
    require(cell, f"The {what} is missing. Write 0 for none.")
    if (number := spreadsheets.whole_number(cell)) is None:
        raise Refusal(f"The {what} must be a whole number, not “{one_line(cell)[:30]}”.")
    require(abs(number) <= MAX_BONUS, f"The {what} goes from −{MAX_BONUS} to {MAX_BONUS}, not {number}.")
    return number


def _gear(cell: str) -> list[Gear]:
    found, rest = [], cell
    for key, words in GEAR_WORDS.items():
        rest, times = re.subn(rf"(?<!\bno )\b{words}\b", " ", rest, flags=re.IGNORECASE)
        found += [key] * bool(times)
    unknown = re.findall(r"\w+", re.sub(NO_GEAR, " ", rest, flags=re.IGNORECASE))
    known = listed((name.lower() for name in GEAR.values()), "or")
    require(not unknown, f"The gear “{one_line(cell)[:60]}” is not all known. It can be {known}.")
    return found


def _values(row: spreadsheets.Row, last: str | None) -> dict[str, Any]:
    """Refuses with every fault of the row, so that one round of mending is enough."""
    cells, values, faults = dict(row.cells), dict[str, Any](), []
    if last == "gear":  # a list of gear that nobody put in quotes
        cells["gear"] = ", ".join([cells["gear"], *row.overflow])
    else:
        require(not row.overflow, "It has more cells than there are headings.")
    for column, cell in cells.items():
        try:
            values[column] = (
                _gear(cell) if column == "gear" else (_bonus if "bonus" in column else _text)(cell, column)
            )
        except Refusal as refusal:
            faults.append(refusal.reason)
    require(not faults, " ".join(faults))
    masteries.must_differ(values["offense"], values["defense"])
    return values


def _in_words(values: dict[str, Any]) -> list[str]:
    shown = values | {"gear": ", ".join(GEAR[key] for key in values["gear"])}
    return [signed(value) if isinstance(value, int) else value for value in shown.values()]


def read(text: str, scene: Scene | None = None) -> Roster:
    table = spreadsheets.read(text, HEADINGS, optional=["gear"])
    require(table.rows, "It has headings, but no hero below them.")
    known = {folded(hero.name) for hero in scene.heroes.values()} if scene else set()
    roster, rows = Roster(ignored=table.ignored), dict[str, int]()
    room = MAX_HEROES - (len(scene.heroes) if scene else 0)
    for row in table.rows:
        try:
            values = _values(row, table.last)
            key = folded(values["name"])
            require(key not in rows, f"Row {rows.get(key)} has that name already.")
            require(key in known or room > 0, f"A campaign holds at most {MAX_HEROES} heroes.")
        except Refusal as refusal:
            roster.bad_rows.append(
                BadRow(row.number, one_line(row.cells["name"])[:NAME_LENGTH], refusal.reason)
            )
        else:
            rows[key], room = row.number, room - (key not in known)
            roster.entrants.append(Entrant(row.number, values, _in_words(values), key in known))
    return roster


class Recruit(Struct, frozen=True):
    name: Name
    offense: Name
    offense_bonus: Bonus
    defense: Name
    defense_bonus: Bonus
    gear: tuple[Gear, ...] = ()


class Enrol(Command, frozen=True, kw_only=True):
    """Given by the roster's page. A name that is known updates that hero."""

    recruits: Annotated[tuple[Recruit, ...], Meta(max_length=MAX_HEROES)]

    def check(self, scene: Scene) -> None:
        require(self.recruits, "No row can be imported.")
        for recruit in self.recruits:
            masteries.must_differ(recruit.offense, recruit.defense)

    def run(self, play: Play) -> None:
        scene, new = play.scene, []
        known = {folded(hero.name): hero for hero in scene.heroes.values()}
        for recruit in self.recruits:
            if hero := known.get(folded(recruit.name)):
                declare(hero, recruit)
            else:
                new.append(known.setdefault(folded(recruit.name), create(play, recruit)))
        updated = len(self.recruits) - len(new)
        play.tell("hero", f"From a roster: {len(new)} new{f', {updated} updated' * bool(updated)}.")
        admit(play, [hero for hero in new if may_walk_in(scene, hero)])


def enrol(roster: Roster) -> Enrol:
    rows = [{k.replace(" ", "_"): v for k, v in each.values.items()} for each in roster.entrants]
    return msgspec.convert({"recruits": rows}, Enrol)


COMMANDS = (Enrol,)
