"""Writes one area of an adventure, and puts its foes, trap and treasure on the map."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from msgspec import structs

from rules.core.refusal import Refusal
from rules.easyplay.adventures.opposition import Band, tier_of
from rules.easyplay.adventures.script import HINT, HOARD, WEAKNESS, AreaScript, Clue, Script
from rules.easyplay.adventures.tables import Room, Tables, tables_of
from rules.easyplay.names import book_name
from rules.ground.boards import OPEN, Tile
from rules.ground.grid import Square, beside, square_name
from rules.packs.contents import Entry, PackFoe
from rules.places.fog import seen_from
from rules.places.routes import room_around
from rules.places.state import AREA_TEXT_LENGTH, MAX_THINGS, MOST_HEROES, Area, Place, Rolled, Treasure
from rules.sites import shapes
from rules.sites.chance import Chance
from rules.sites.generator import Means
from rules.sites.survey import Survey, nearest

FIND = "A find"  # what a room’s check turns up
HEALING = "healing-salve"
FINDS = (HEALING, "focus-elixir", "fire-oil", "flash-powder", "smoke-vial", "shield-patch", "hunters-tag")
UNCOUNTED = ("s", "Oil", "Powder", "Coffee", "Marking")  # the ends of names that take no “a”
HAZARDS = ("minor", "major", "lethal")
SHAPE_NAMES = ("Round room", "Hall of columns")  # an import's, which say nothing of what a room is for
# Each follows “that”.
CLUES = {
    "trap": (
        "the way into {where} is trapped",
        "something nasty has been rigged at the door of {where}",
        "nobody walks straight into {where} twice",
    ),
    "key": (
        "the {key} is kept in {where}",
        "the {key} was last seen in {where}",
        "the {key} has been moved to {where}",
    ),
    "lair": (
        "{boss} keeps to {where}",
        "all orders come from {boss}, in {where}",
        "{boss} has not left {where} for days",
    ),
    "fight": ("there are guards in {where}", "{where} is never left empty"),
    "hoard": (
        "a hidden door opens off {where}",
        "{where} has one more way out than it shows",
        "someone went into {where} and vanished through the wall",
    ),
}
UNGUARDED = ("nobody guards {where}", "{where} is a safe place to catch one’s breath")
ALSO = ("What is more, ", "It also comes out that ", "Better still, ")
SENTENCES = 3  # at most, to read aloud


def referred_to(area: Area) -> str:
    if not area.name:
        return f"area {area.number}"
    return f"the {area.name.removeprefix('The ')} (area {area.number})"


def _one(name: str) -> str:
    return name if name.endswith(UNCOUNTED) else f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


class Writer:
    """One adventure, at work on its place."""

    def __init__(self, means: Means, place: Place, rolled: Rolled) -> None:
        self.means, self.chance, self.place, self.genre = means, Chance(means.die), place, rolled.genre
        try:
            self.tables: Tables = tables_of(rolled.genre)
            self.site, self.story = self.tables.sites[rolled.site], self.tables.stories[rolled.story]
            self.twist = self.story.twists[rolled.twist]
            self.band = Band(means.bestiary, self.story, rolled)
        except LookupError as error:
            raise Refusal(
                "The tables that this area came from are no longer there.", code="not-found"
            ) from error
        self.said = ""  # what an area said before it was rolled again
        self.script = Script(place, self.site, self.story, self.twist, self.fill)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.place)

    @cached_property
    def first_sight(self) -> frozenset[Square]:
        """All that a party sees as it arrives."""
        squares = islice(room_around(self.place, self.survey.start, ()), MOST_HEROES)
        return frozenset[Square]().union(*(seen_from(self.place, at) for at in squares))

    def fill(self, text: str, **more: str) -> str:
        site = self.site
        words = {name: getattr(site, name) for name in ("site", "folk", "heart", "patron", "key")}
        filled = text.format(**words, boss=re.sub("^The ", "the ", self.story.boss), **more)
        return re.sub(r"(^|[.?!] )([a-z])", lambda found: found[1] + found[2].upper(), filled)

    def is_fresh(self, sentence: str) -> bool:
        return not any(sentence in area.read_aloud or sentence in area.notes for area in self.place.areas)

    def fresh(self, texts: Iterable[str], **more: str) -> str:
        """One that the adventure has not used, if there is any. It is known by its words before a clue."""
        stems = {text: self.fill(text.partition("{clue}")[0]) for text in self.chance.shuffled(texts)}
        unused = [text for text, stem in stems.items() if self.is_fresh(stem)]
        return self.fill(min(unused, key=lambda text: stems[text] in self.said), **more) if unused else ""

    def rooms(self) -> list[tuple[int, Room]]:
        """Each after how far it is from belonging here."""
        others = (room for site in self.tables.sites.values() if site is not self.site for room in site.rooms)
        groups = enumerate(
            (self.site.rooms, self.tables.rooms, [each for each in others if "{" not in each.look])
        )
        return [(strangeness**2, room) for strangeness, rooms in groups for room in rooms]

    def room_for(self, area: Area, rolled: Rolled) -> Room | None:
        """None where the Guide has said what the room is."""
        site, used = self.site, {each.rolled.room for each in self.place.areas if each.rolled}
        rooms = [pair for pair in self.rooms() if pair[1].name not in used]
        if "read_aloud" in rolled.kept:
            return None
        if "name" in rolled.kept and area.name not in SHAPE_NAMES:
            return next(
                (room for _, room in self.rooms() if room.name == area.name and self.is_fresh(room.look)),
                None,
            )
        own = {"entrance": site.entrance, "lair": site.lair, "hoard": site.hoard}.get(rolled.part)
        if own and (rolled.part == "lair" or own.name not in used):
            return own
        is_wet = any(self.place.tile(at) == shapes.WATER for at in area.squares)
        size = (len(area.squares) > 28) + (len(area.squares) > 56)

        def misfit(pair: tuple[int, Room]) -> float:
            strangeness, room = pair
            water = 5 * ("ground" in rolled.kept and room.is_wet != is_wet)
            return (
                2 * strangeness
                + water
                + abs(size - list(shapes.SIDES).index(room.outline[1]))
                + self.chance.die(3)
            )

        return min(rooms, key=misfit)[1] if rooms else None

    def name(self, area: Area, rolled: Rolled, room: Room | None) -> None:
        area.rolled = structs.replace(rolled, room=room.name if room else "")
        if room and "name" not in rolled.kept:
            area.name = room.name

    def area(self, number: int) -> Area | None:
        return next((area for area in self.place.areas if area.number == number), None)

    def clue(self, about: Area) -> Clue:
        part, where = about.rolled.part if about.rolled else "", referred_to(about)
        if part == "hoard":
            hosts = (area for area in self.place.areas if area.rolled and about.number in area.rolled.guards)
            where = referred_to(next(hosts, about))
        clue = self._clause(self.chance.pick(CLUES.get(part, UNGUARDED)), where=where)
        if part == "lair":
            return Clue(f"{clue}. {self.fill(self.chance.pick(ALSO) + self.story.edge)}", (WEAKNESS,))
        about.safe |= part == "quiet"  # as the clue says
        return Clue(clue, (HOARD,) if part == "hoard" else (), about.number if part == "trap" else None)

    def _clause(self, text: str, **more: str) -> str:
        return self.fill(f"that {text}", **more).removeprefix("That ")

    def spare_clue(self, area: Area) -> Clue:
        """For a room that gives one, though the plot needs none from it."""
        stocked = [(each, each.rolled) for each in self.chance.shuffled(self.place.areas) if each.rolled]
        told = {area.number, *(number for _, rolled in stocked for number in rolled.points_to)}
        news = (
            each
            for each, rolled in sorted(stocked, key=lambda pair: pair[1].part == "quiet")
            if each.number not in told and rolled.part != "entrance" and "foes" not in rolled.kept
        )
        untold = next((each for each in news if self.is_fresh(referred_to(each))), None)
        return self.clue(untold) if untold else self.hint()

    def hint(self) -> Clue:
        return Clue(self._clause(self.twist.hint), (HINT,))

    def find(self) -> str:
        """An item, of a kind that is not lying about already if possible."""
        lying = [each.items for each in self.place.treasures]
        return min((book_name(self.genre, kind) for kind in self.chance.shuffled(FINDS)), key=lying.count)


class Stocker:
    """One area."""

    def __init__(self, writer: Writer, area: Area, room: Room | None) -> None:
        assert area.rolled
        self.writer, self.area, self.rolled, self.room = writer, area, area.rolled, room
        self.place, self.chance, self.fill = writer.place, writer.chance, writer.fill
        self.floor = list(filter(writer.survey.layout.stands, writer.survey.in_order(area.squares)))
        self.doorways = writer.survey.doorways(area.squares)
        if (start := writer.survey.start) in area.squares:
            self.doorways.insert(0, start)
        inwards = nearest(
            [self.doorways], lambda at: area.squares.intersection(writer.survey.layout.steps(at))
        )
        depth = {at: order for order, at in enumerate(inwards)}
        self.floor.sort(key=lambda at: -depth.get(at, 0))  # the furthest from the doors first
        self.foes: list[PackFoe] = []
        self.notes: list[str] = []
        self.script = AreaScript(area)
        self.aloud = [self.fill(room.look)] if room else []

    def free(self) -> list[Square]:
        place, means = self.place, self.writer.means
        things = [each.at for each in (*place.treasures, *place.exits, *self.foes)]  # type: ignore[attr-defined]
        taken = {*things, *means.foes, *means.heroes, self.writer.survey.start}
        return [at for at in self.floor if at not in taken and not place.tile(at).hazard]

    def say(self, sentence: str) -> None:
        if sentence and sum(len(re.findall(r"[.?!]”?( |$)", each)) for each in self.aloud) < SENTENCES:
            self.aloud.append(sentence)

    def put(self, name: str, **contents: object) -> Square | None:
        """Against a wall, and on dry ground."""

        def unfit(at: Square) -> tuple[bool, ...]:
            is_open = self.area.squares.issuperset(beside(at))
            return at in self.doorways, bool(self.place.tile(at).kind), is_open

        squares = sorted(self.free(), key=unfit)[:3] or self.floor[-1:]
        if not squares or len(self.place.treasures) >= MAX_THINGS:
            return None
        self.place.treasures.append(Treasure(at=(at := self.chance.pick(squares)), name=name, **contents))  # type: ignore[arg-type]
        return at

    def container(self) -> str:
        used = {each.name for each in self.place.treasures}
        return min(self.chance.shuffled(self.writer.tables.containers), key=used.__contains__)

    def furnish(self) -> None:
        if self.room and "ground" not in self.rolled.kept:
            fixed = {*self.writer.means.foes, *(each.at for each in self.place.treasures)}
            tiles = shapes.furnish(self.chance, self.area.squares, self.doorways, self.room.features)
            tiles = {at: tile for at, tile in tiles.items() if at not in fixed or tile.height}
            self.place.paint_all(dict.fromkeys(self.floor, OPEN) | tiles)

    def post(self, entries: list[Entry], *, unaware: bool = False) -> None:
        """Leaders stand furthest back, and marksmen on the high ground or in cover."""
        for entry in entries:
            if squares := self.free():
                squares = [at for at in squares if at not in self.writer.first_sight] or squares
                squares = squares[: max(3, len(squares) // 2)]
                if tier_of(entry) == "boss" or entry.get("role") == "sniper":
                    at = max(
                        squares,
                        key=lambda at: 2 * self.place.tile(at).height + (self.place.tile(at) == shapes.COVER),
                    )
                else:
                    at = self.chance.pick([at for at in squares if self.place.tile(at) == OPEN] or squares)
                in_sight = at in self.writer.first_sight  # nobody arrives in mid-fight
                self.foes.append(PackFoe(foe=entry, at=at, unaware=unaware or in_sight))

    def fight(self) -> None:
        writer, part = self.writer, self.rolled.part
        if part == "key" and writer.survey.start in self.area.squares:  # nobody arrives in mid-fight
            return
        entries = writer.band.muster(self.chance, part, len(self.floor) // 3)
        self.post(entries, unaware=part == "fight" and self.chance.one_in(2))
        if entries and part != "lair":
            looks = [each["description"] for each in entries if each.get("description", "").count(".") == 1]
            self.say(writer.fresh(writer.story.doings) or writer.fresh(looks))
            if part == "key":
                self.notes.append(f"Talk. {self.fill(writer.story.talk)}")
                self.notes.append(self.fill(f"Won over or beaten, they give away that {writer.twist.hint}."))
                self.script.parley(self.fill(writer.story.talk), writer.hint().words)
            lines = (f"{each['name']}: {each['tactics']}" for each in entries if each.get("tactics"))
            self.notes += [line for line in lines if writer.is_fresh(line.partition(": ")[2])][:1]

    def trap(self) -> None:
        writer, rolled = self.writer, self.rolled
        traps = [writer.site.trap, *self.chance.shuffled(writer.tables.traps)]
        traps = [each for each in traps if writer.is_fresh(self.fill(each.works))]
        free = self.free()
        if traps and (at := next((at for at in [*self.doorways, *reversed(free)] if at in free), None)):
            trap = min(
                traps[self.chance.one_in(3) :] or traps, key=lambda each: self.fill(each.works) in writer.said
            )
            severity = ("gentle", "fair", "deadly").index(rolled.danger) - (rolled.heroes < 3)
            tile, hazard = self.place.tile(at), HAZARDS[max(0, severity)]
            self.place.paint(at, Tile(tile.kind, tile.height, hazard, hidden=True, trap=True))
            self.say(self.fill(trap.tell))
            self.notes.append(f"Trap at {square_name(at)}, a {hazard} hazard. {self.fill(trap.works)}")

    def treasure(self) -> None:
        part, site, genre = self.rolled.part, self.writer.site, self.rolled.genre
        share = max(1, self.rolled.heroes // 2)
        if part == "lair":
            self.put(self.container(), minor=share, major=1, names=site.prize)
        elif part == "hoard":
            self.put(self.container(), minor=share, major=1, items=self.writer.find())
        elif part == "fight":
            self.put(self.container(), minor=1, items=book_name(genre, HEALING))

    def task(self) -> Iterator[str]:
        writer, task = self.writer, self.room.task if self.room else ""
        clues = [writer.clue(area) for area in map(writer.area, self.rolled.points_to) if area]
        if "{loot}" in task:
            item = writer.find()
            self.put(FIND, items=item, hidden=True)
            yield (line := self.fill(task, loot=_one(item)))
            self.script.find(line)
        elif "{clue}" in task:
            clue = clues.pop(0) if clues else writer.spare_clue(self.area)
            yield (line := self.fill(task, clue=clue.words))
            self.script.clue(line, clue)
        elif task:
            yield (line := self.fill(task))
            self.script.boon(line)
        carriers = list(writer.tables.carriers)
        for clue in clues:
            line = writer.fresh(carriers, clue=clue.words) or f"A search shows that {clue.words}."
            carriers = [each for each in carriers if self.fill(each, clue=clue.words) != line]
            yield line
            self.script.clue(line, clue)

    def doors(self) -> Iterator[str]:
        site = self.writer.site
        for behind in filter(None, map(self.writer.area, self.rolled.guards)):
            if behind.rolled and behind.rolled.part == "lair":
                line = (
                    f"The way to {referred_to(behind)} opens only to the {site.key}. {self.fill(site.lock)}"
                )
                self.script.lock(line, site.key)
                yield line
            else:
                yield f"A secret door leads to {referred_to(behind)}. {self.fill(site.secret)}"

    def write(self, *, first_time: bool) -> list[PackFoe]:
        writer, area, rolled, story = self.writer, self.area, self.rolled, self.writer.story
        self.furnish()
        if rolled.part == "lair":
            self.say(self.fill(story.looks))
            self.notes += [
                self.fill(story.want),
                self.fill(f"Weakness. {story.edge}."),
                f"Twist. {self.fill(writer.twist.truth)}",
            ]
            if first_time:
                self.post([writer.band.boss(self.fill(story.looks))])
        if rolled.part == "key" and first_time:
            self.put(self.container(), items=writer.site.key, minor=1)
        if rolled.part in ("fight", "key", "lair") and "foes" not in rolled.kept:
            self.fight()
        if rolled.part == "trap":
            self.trap()
        if "treasure" not in rolled.kept:
            self.treasure()
        self.notes = [*self.task(), *self.notes, *self.doors()]
        if rolled.part in ("entrance", "quiet", "trap") or not self.room:
            self.say(writer.fresh(story.signs))
        if "read_aloud" not in rolled.kept:
            area.read_aloud = " ".join(self.aloud)
        area.notes = "\n\n".join(filter(None, (rolled.notes, *self.notes)))[:AREA_TEXT_LENGTH]
        if area.safe:
            self.script.refuge()
        self.script.put_in(self.place)
        return self.foes
