"""Easy Play's generator: it picks a story and a site, and has each area written."""

import hashlib
from itertools import takewhile

from msgspec import structs

from rules.core.refusal import require
from rules.core.stored import NOTES_LENGTH
from rules.easyplay.adventures import script
from rules.easyplay.adventures.stocking import FIND, Stocker, Writer, referred_to
from rules.easyplay.adventures.tables import Room, Site, tables_of
from rules.easyplay.computer import onward
from rules.easyplay.state import MAX_LEVEL
from rules.ground.boards import Tile
from rules.ground.grid import square_name
from rules.packs import contents
from rules.packs.contents import Pack, PackFoe
from rules.places.state import Area, Part, Place, Rolled
from rules.sites import building, plotting
from rules.sites.chance import Chance
from rules.sites.generator import AREAS, AUTHOR, Means, Order
from rules.sites.packing import key_for, packed
from rules.sites.shapes import WATER, Shape
from rules.sites.survey import Survey
from rules.text.words import between_commas, listed

PLACE, HOOK = "site", "hook"
WANDERERS = 6  # at most
# The rooms that suit any site take the manner of this one.
MANNERS: dict[building.Build, dict[Shape, Shape]] = {
    "dug": {},
    "built": {"round": "plain", "cross": "ell", "bays": "plain"},
    "cave": {"plain": "cave", "ell": "cave", "cross": "cave", "hall": "cave"},
}
HOW_TO_RUN = (
    "What a check turns up lies on the map as hidden treasure, so Search finds it too. "
    "A failed check gets there at the price of a complication. "
    "The party should take a Short Breather after each fight."
)


def _idea(chance: Chance, order: Order, sites: list[str]) -> Rolled:
    stories = tables_of(order.genre).stories
    site, story = (min(chance.shuffled(keys), key=order.used.count) for keys in (sites, stories))
    twist = chance.die(len(stories[story].twists)) - 1
    party = {"level": order.level, "heroes": order.heroes}
    return Rolled(genre=order.genre, site=site, story=story, twist=twist, danger=order.danger, **party)  # type: ignore[arg-type]


def _drawn(chance: Chance, order: Order, site: Site) -> tuple[Place, dict[int, Room]]:
    """With the room that each area was shaped for. They are numbered from the way in, and the lair last."""
    number = AREAS[order.length] - 3
    own = chance.shuffled(site.rooms)[: number // 2 + 1]
    common = chance.shuffled(tables_of(order.genre).rooms)[: number - len(own)]
    rooms = [site.entrance, *chance.shuffled(own + common), site.lair, site.hoard]
    manner = MANNERS[site.build]
    outlines = [(room, *room.outline) for room in rooms]
    shapes = [(manner.get(shape, shape) if room in common else shape, size) for room, shape, size in outlines]
    place = building.draw(chance, site.build, shapes)
    place.name, place.style, reach = chance.pick(site.names), site.style, Survey(place).floor
    pairs = list(zip(place.areas, rooms, strict=True))
    pairs.sort(key=lambda pair: (pair[1] is site.lair, min(map(reach.__getitem__, pair[0].squares))))
    for number, (area, _) in enumerate(pairs, 1):
        area.number = number
    place.areas = [area for area, _ in pairs]
    return place, {area.number: room for area, room in pairs}


def _kept(place: Place, area: Area, means: Means) -> list[str]:
    had = {
        "name": area.name,
        "read_aloud": area.read_aloud,
        "ground": True,
        "foes": not area.squares.isdisjoint(means.foes),
        "treasure": any(each.at in area.squares for each in place.treasures),
    }
    return [what for what, there in had.items() if there]


def _refuge(plot: plotting.Plot) -> Area:
    """The last quiet area before the Boss, or else the way in."""
    before = takewhile(lambda area: plot.parts[area.number] != "lair", plot.areas)
    quiet = [area for area in before if plot.parts[area.number] == "quiet"]
    return quiet[-1] if quiet else plot.areas[0]


def _stock(means: Means, place: Place, idea: Rolled, shaped: dict[int, Room]) -> tuple[Writer, list[PackFoe]]:
    writer = Writer(means, place, idea)
    plot = plotting.plot(
        writer.chance, place, writer.site.key, means.foes, place.areas[-1] if shaped else None
    )
    rooms = {}
    for area in sorted(
        plot.areas, key=lambda area: plot.parts[area.number] == "quiet"
    ):  # the tables may run out
        rolled = structs.replace(
            idea,
            part=plot.parts[area.number],
            points_to=tuple(plot.points_to.get(area.number, ())),
            guards=tuple(plot.guards.get(area.number, ())),
            kept=() if shaped else tuple(_kept(place, area, means)),
            notes=area.notes,
        )
        rooms[area.number] = shaped.get(area.number) or writer.room_for(area, rolled)
        writer.name(area, rolled, rooms[area.number])
    _refuge(plot).safe = True
    foes = [
        foe for area in plot.areas for foe in Stocker(writer, area, rooms[area.number]).write(first_time=True)
    ]
    writer.script.tie_up()
    return writer, foes + [
        PackFoe(foe=each) for each in writer.band.muster(writer.chance, "wandering", WANDERERS)
    ]


def _on_a_map(order: Order, means: Means, place: Place) -> tuple[Writer, list[PackFoe]]:
    plotting.mark_rooms(place)
    require(place.areas, "This map has no room to stock. Draw one of at least two squares by two.")
    is_wet = any(tile == WATER for _, tile in place.painted())
    misfits = {
        key: ((site.build == "cave") == bool(place.doors), site.lair.is_wet and not is_wet)
        for key, site in tables_of(order.genre).sites.items()
    }
    fitting = [key for key, misfit in misfits.items() if misfit == min(misfits.values())]
    return _stock(means, place, _idea(Chance(means.die), order, [order.site] if order.site else fitting), {})


def _briefing(writer: Writer) -> dict[str, str]:
    site, story = writer.site, writer.story
    parts = {area.rolled.part: area for area in writer.place.areas if area.rolled}
    things: dict[Part, str] = {"key": "the {key}", "lair": "{boss}", "hoard": "a hidden hoard"}
    whereabouts = [
        f"{what} is in area {parts[part].number}" for part, what in things.items() if part in parts
    ]
    sections = {
        "The site": site.was,
        "What has happened": story.happened,
        "The job": f"{story.job} {{patron}} pays each hero a Minor Tag.",
        "Where things are": f"{listed(whereabouts)}. The Boss’s area has the twist in its notes.",
    }
    return {heading: writer.fill(text) for heading, text in sections.items()}


def _plea(writer: Writer) -> str:
    return f"{writer.fill(writer.site.meeting)} “{writer.fill(writer.story.plea)}”"


class EasyPlayGenerator:
    top_level = MAX_LEVEL
    earned_level = staticmethod(onward.earned_level)
    set_out = staticmethod(onward.SetOut)

    def sites(self, genre: str) -> dict[str, str]:
        return {key: site.site.capitalize() for key, site in tables_of(genre).sites.items()}

    def adventure(self, order: Order, means: Means, place: Place | None = None) -> Pack:
        chance, sites = Chance(means.die), tables_of(order.genre).sites
        if place:
            writer, foes = _on_a_map(order, means, place)
        else:
            idea = _idea(chance, order, list(sites))
            place, rooms = _drawn(chance, order, sites[idea.site])
            writer, foes = _stock(means, place, idea, rooms)
        title, job = chance.pick(writer.story.titles), writer.fill(writer.story.job)
        briefing = _briefing(writer)
        sections = [f"**{heading}.** {briefing.pop(heading)}" for heading in ("The site", "The job")]
        sections += [f"> [!guide-only] {heading}\n> {text}" for heading, text in briefing.items()]
        text = "\n\n".join(
            (f"> [!read-aloud]\n> {_plea(writer)}", *sections, f"When they set out: [[{place.name}]].")
        )
        place.notes = _added(place.notes, f"The hook is in the journal, as [[{title}]]. {HOW_TO_RUN}")
        writer.script.open_with(title, _plea(writer), order.level)
        site, entries = packed(place, foes)
        mark = hashlib.sha256(repr((site, text)).encode()).hexdigest()[:8]
        goal = contents.Goal(text=job, place=PLACE, foe=writer.story.boss)
        manifest = contents.Manifest(
            id=f"{key_for(title)[:50]}-{mark}",
            name=title,
            system="easyplay",
            genre=order.genre,
            blurb=job,
            author=AUTHOR,
            start=contents.Start(page=HOOK, place=PLACE, levels=(order.level, order.level), goal=goal),
        )
        hook = contents.Page(title=title, kind="quest", text=text)
        return Pack(manifest=manifest, foes=entries, pages={HOOK: hook}, places={PLACE: site})

    def stock(self, order: Order, means: Means, place: Place) -> list[PackFoe]:
        writer, foes = _on_a_map(order, means, place)
        sections = (f"{heading}. {text}" for heading, text in _briefing(writer).items())
        place.notes = _added(place.notes, "\n\n".join((_plea(writer), *sections, HOW_TO_RUN)))
        writer.script.open_with(place.name, _plea(writer), order.level)
        return foes

    def roll(self, means: Means, place: Place, area: Area) -> list[PackFoe]:
        assert area.rolled
        rolled, was = area.rolled, referred_to(area)
        writer = Writer(means, place, rolled)
        room = writer.room_for(area, rolled)
        writer.said, area.notes = f"{area.read_aloud} {area.notes}", ""
        if "read_aloud" not in rolled.kept:
            area.read_aloud, area.told = "", False
        writer.name(area, rolled, room)
        for other in place.areas:  # clues name it
            other.notes = other.notes.replace(was, referred_to(area)) if area.name else other.notes
        script.rename(place, was, referred_to(area))
        for at in area.squares if rolled.part == "trap" else ():
            if (tile := place.tile(at)).trap and f"Trap at {square_name(at)}," in writer.said:
                place.paint(at, Tile(tile.kind, tile.height))
        keys = {door.key for door in place.doors if door.key}
        place.treasures = [
            each
            for each in place.treasures
            if each.at not in area.squares
            or keys.intersection(between_commas(each.items))
            or ("treasure" in rolled.kept and each.name != FIND)
        ]
        foes = Stocker(writer, area, room).write(first_time=False)
        writer.script.tie_up()
        return foes


def _added(notes: str, more: str) -> str:
    text = "\n\n".join(filter(None, (notes, more)))
    require(len(text) <= NOTES_LENGTH, "The place’s notes are too long to take the story too. Shorten them.")
    return text
