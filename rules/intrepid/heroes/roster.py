"""A roster of heroes: reading it, and taking it in."""

import re
from types import SimpleNamespace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rules.core.refusal import Refusal, require
from rules.core.scene import MAX_HEROES
from rules.core.stored import NAME_LENGTH, Name
from rules.heroes.rosters import BadRow, Entrant, Roster
from rules.intrepid.chat import one_line
from rules.intrepid.facts import Enrolled
from rules.intrepid.heroes import masteries
from rules.intrepid.heroes.editing import create, declare
from rules.intrepid.heroes.masteries import folded
from rules.intrepid.state import GEAR, MAX_BONUS, Bonus, Command, Gear, Hero, Play, Scene
from rules.text import spreadsheets
from rules.text.words import listed, signed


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
NEEDED = [column for column in HEADINGS if column != "gear"]  # for a new hero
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
NO_ROOM = f"A campaign holds at most {MAX_HEROES} heroes. Retire or delete some first."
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
        if times:
            found.append(key)
    unknown = re.findall(r"\w+", re.sub(NO_GEAR, " ", rest, flags=re.IGNORECASE))
    known = listed((name.lower() for name in GEAR.values()), "or")
    require(not unknown, f"The gear “{one_line(cell)[:60]}” is not all known. It can be {known}.")
    return found


def _sheet(hero: Hero) -> dict[str, Any]:
    return {column: getattr(hero, column.replace(" ", "_")) for column in HEADINGS}


def _values(row: spreadsheets.Row, last: str | None, hero: Hero | None) -> dict[str, Any]:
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
    values = (_sheet(hero) if hero else {}) | values
    lacking = listed(f"“{column}”" for column in NEEDED if column not in values)
    require(not lacking, f"No hero has that name yet, and a new one needs {lacking}.")
    values.setdefault("gear", [])
    masteries.must_differ(values["offense"], values["defense"])
    return values


def _in_words(values: dict[str, Any]) -> list[str]:
    shown = values | {"gear": ", ".join(GEAR[key] for key in values["gear"])}
    return [signed(value) if isinstance(value, int) else value for value in shown.values()]


def read(text: str, scene: Scene | None = None) -> Roster:
    table = spreadsheets.read(text, HEADINGS, optional=["gear"])
    known = {folded(hero.name): hero for hero in scene.heroes.values()} if scene else {}
    table.must_have(["name"])
    heroes = [known.get(folded(one_line(row.cells["name"]))) for row in table.rows]
    if not any(heroes):
        table.must_have(NEEDED)
    require(table.rows, "It has headings, but no hero below them.")
    roster, rows = Roster(ignored=table.ignored, missing=table.missing), dict[str, int]()
    room = MAX_HEROES - (len(scene.heroes) if scene else 0)
    for row, hero in zip(table.rows, heroes, strict=True):
        try:
            values = _values(row, table.last, hero)
            key = folded(values["name"])
            require(key not in rows, f"Row {rows.get(key)} has that name already.")
            require(key in known or room > 0, NO_ROOM)
        except Refusal as refusal:
            roster.bad_rows.append(
                BadRow(row.number, one_line(row.cells["name"])[:NAME_LENGTH], refusal.reason)
            )
        else:
            rows[key], room = row.number, room - (key not in known)
            roster.entrants.append(Entrant(row.number, values, _in_words(values), key in known))
    return roster


class Recruit(Struct, frozen=True):
    """What is None is left as the hero has it."""

    name: Name
    offense: Name | None = None
    offense_bonus: Bonus | None = None
    defense: Name | None = None
    defense_bonus: Bonus | None = None
    gear: tuple[Gear, ...] | None = None

    def completed(self, hero: Hero | None) -> SimpleNamespace:
        given = {field: value for field, value in msgspec.structs.asdict(self).items() if value is not None}
        values = (msgspec.structs.asdict(hero) if hero else {"gear": ()}) | given
        whole = values.keys() >= set(self.__struct_fields__)
        require(
            whole, f"No hero is called {self.name}, and a new one needs both masteries and their bonuses."
        )
        masteries.must_differ(values["offense"], values["defense"])
        return SimpleNamespace(**values)


class Enrol(Command, frozen=True, kw_only=True):
    """Given by the roster's page. A name that is known updates that hero. Nobody is in a fight by it."""

    recruits: Annotated[tuple[Recruit, ...], Meta(max_length=MAX_HEROES)]

    def check(self, scene: Scene) -> None:
        require(self.recruits, "No row can be imported.")
        known = {folded(hero.name): hero for hero in scene.heroes.values()}
        for recruit in self.recruits:
            recruit.completed(known.get(folded(recruit.name)))

    def run(self, play: Play) -> None:
        scene, new = play.scene, []
        known = {folded(hero.name): hero for hero in scene.heroes.values()}
        for recruit in self.recruits:
            if hero := known.get(folded(recruit.name)):
                declare(hero, recruit.completed(hero))
            else:
                new.append(known.setdefault(folded(recruit.name), create(play, recruit.completed(None))))
        updated = len(self.recruits) - len(new)
        play.tell(Enrolled(len(new), updated))


def enrol(roster: Roster) -> Enrol:
    given = [column for column in HEADINGS if column not in roster.missing]
    rows = [{column.replace(" ", "_"): each.values[column] for column in given} for each in roster.entrants]
    return msgspec.convert({"recruits": rows}, Enrol)


COMMANDS = (Enrol,)
