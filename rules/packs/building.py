"""A pack as the records that a campaign stores. To check a pack is to build it.

Beside the rules' own records there is `page:ID`. Every foe of a place is a `resident` with no letter yet.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal

import msgspec
from msgspec import structs

from rules.core.genres import GENRES
from rules.core.play import Play, derived_id
from rules.core.records import Record, Records, State, plain
from rules.core.refusal import Refusal, require
from rules.core.scene import MAX_HEROES, AnyScene
from rules.core.stored import NAME_LENGTH
from rules.core.table import People
from rules.fight.muster import MAX_FOES
from rules.fight.scaling import suits
from rules.ground.grid import Square, within
from rules.ground.layout import layout_of
from rules.homebrew.designs import Design, HomebrewRule, SavedEncounter
from rules.homebrew.templates import lay_out, snapshot
from rules.packs.contents import PAGE_KINDS, Entry, Pack, PackEncounter, PackFoe, PackPlace, Page, Site
from rules.packs.files import FOES, HOMEBREW, MANIFEST
from rules.packs.ground import Survey, entry
from rules.places.routes import room_around
from rules.places.state import Picture, Place
from rules.registry import SYSTEMS
from rules.talks import validation as talks
from rules.talks.state import Goal
from rules.text.documents import about
from rules.text.words import listed

Use = Literal["portrait", "map", "page"]
Shipped = Callable[[str], Pack | None]  # by id
Pictures = Callable[[bytes, Use], tuple[str, float]]  # the name that it is stored under, and its ratio
PAGE_PICTURE = re.compile(r"(?<=\]\()(?:\.\./)?pictures/([^\s()]+)")
STORED_PICTURE = re.compile("picture:[0-9a-f]{32}")
# An install holds the campaign's lock.
# An install is one transaction, for which every other write on SQLite must wait.
MOST = {"places": 50, "pages": 200}
MOST_SQUARES, MOST_FOES = 250_000, 1000  # of all its maps together
CROWD = 8  # paces; as far as foes spread round their square on a map with no edges


def unstored(data: bytes, use: Use) -> tuple[str, float]:
    return "0" * 32, 1


def id_in(salt: str, kind: str, key: str) -> str:
    """The salt is secret, as a player could otherwise tell a foe of a known pack by its id."""
    return derived_id(salt, f"{kind}/{key}")[:10]


def record_of(value: object) -> Record:
    return {name: each for name, each in plain(value).items() if name != "id"}


def recruited(scene: AnyScene, beast: Any, *, hidden: bool = False) -> Any:
    """One foe of that entry. It is left alone in the scene, which must be a spare one."""
    scene.foes = {}
    scene.system.workshop.recruit(Play(scene, People(lambda sides: 1), ""), beast, 1, hidden=hidden)
    return next(iter(scene.foes.values()))


def _sizes(foe: Any) -> range:
    return range(foe.least or 1, (foe.most or MAX_HEROES) + 1)


def _meet(foe: Any, other: Any) -> bool:
    """Is there a party that finds both?"""
    mine, theirs = _sizes(foe), _sizes(other)
    return mine.start in theirs or theirs.start in mine


def _squares(site: Site) -> int:
    width, height = (site.board and site.board.size) or (0, 0)
    return width * height + sum(map(len, site.plan))


def _must_differ(names: list[str], field: str) -> None:
    counts = Counter(" ".join(name.casefold().split()) for name in names)
    twice = next((name for name in names if counts[" ".join(name.casefold().split())] > 1), None)
    require(twice is None, f"two have the “{field}” “{twice}”")


@dataclass
class Builder:
    pack: Pack
    shipped: Shipped
    salt: str = ""
    pictures: Pictures = unstored
    records: Records = field(default_factory=dict)

    def __post_init__(self) -> None:
        manifest = self.pack.manifest
        with about(MANIFEST):
            require(manifest.system in SYSTEMS, f"its “system” must be {listed(SYSTEMS, 'or')}")
            require(manifest.genre in ("", *GENRES), f"its “genre” must be {listed(GENRES, 'or')}")
        self.system = SYSTEMS[manifest.system]

    def _scene(self) -> AnyScene:
        return State(self.system, self.pack.manifest.genre or "fantasy").scene()

    def _picture(self, name: object, use: Use, pack: Pack | None = None) -> tuple[str, float]:
        files = (pack or self.pack).pictures
        require(isinstance(name, str) and name in files, f"there is no “picture” pictures/{name!s:.70}")
        with about(f"pictures/{name}"):
            return self.pictures(files[str(name)], use)

    def _design(self, given: Entry, kind: type[Design], pack: Pack | None = None) -> Any:
        require("id" not in given, "it has an unknown field, “id”. Correct or remove it")
        if given.get("picture") and kind.is_pictured:
            given = given | {"picture": self._picture(given["picture"], "portrait", pack)[0]}
        design = msgspec.convert(given, kind)
        try:
            design.validate()
        except Refusal as refusal:
            named = not refusal.field or f"“{refusal.field}”" in refusal.reason
            raise Refusal(refusal.reason if named else f"“{refusal.field}”: {refusal.reason}") from refusal
        return design

    def _shelve(self, path: str, designs: dict[str, Design]) -> None:
        with about(path):
            for kind in {type(each) for each in designs.values()}:
                _must_differ([each.name for each in designs.values() if type(each) is kind], "name")
                require(len(designs) <= kind.most, f"it has {len(designs):,}; the limit is {kind.most}")
            for key, design in designs.items():
                design_id = getattr(design, "only_id", "") or id_in(self.salt, design.shelf, key)
                require(f"{design.shelf}:{design_id}" not in self.records, f"it can have one {design.noun}")
                self.records[f"{design.shelf}:{design_id}"] = record_of(design)

    def _shelves(self) -> None:
        workshop, foes, rules = self.system.workshop, {}, {}
        kinds = {key: kind for key, kind in workshop.kinds.items() if issubclass(kind, HomebrewRule)}
        for key, given in self.pack.foes.items():
            with about(f"{FOES}, “{key}”"):
                foes[key] = self._design(given, workshop.beast)
        for key, given in self.pack.homebrew.items():
            with about(f"{HOMEBREW}, “{key}”"):
                require(str(given.get("kind")) in kinds, f"its “kind” must be {listed(kinds, 'or')}")
                rules[key] = self._design(given, kinds[given["kind"]])
        self._shelve(FOES, foes)
        self._shelve(HOMEBREW, rules)

    def _beast(self, given: PackFoe) -> Any:
        kind = self.system.workshop.beast
        if not isinstance(given.foe, str):
            with about("“foe”"):
                return self._design(given.foe, kind)
        pack_id, _, key = given.foe.rpartition("/")
        pack = self.shipped(pack_id) if pack_id else self.pack
        if pack is None or pack.manifest.system != self.system.key:
            raise Refusal(f"its “foe” is from “{pack_id[:60]}”, which is no pack that ships for this game")
        require(key in pack.foes, f"its “foe”, “{key[:60]}”, is not in {pack_id or FOES}")
        return self._design(pack.foes[key], kind, pack)

    def _room(self, place: Place, at: Square, taken: set[Square | None]) -> Iterator[Square]:
        """Its own square first, even if that is a hazard."""
        if place.size:
            around = room_around(place, at, taken)
        else:
            around = (each for each in within(at, CROWD) if layout_of(place).stands(each))
        return (each for each in chain([at], around) if each not in taken)

    def _foes(self, scene: AnyScene, survey: Survey, site_id: str) -> list[Any]:
        foes: list[Any] = []
        seen: Counter[str] = Counter()
        for index, given in enumerate(survey.site.foes):
            with about(entry("foes", index)):
                require(_sizes(given), "its “least” is more than its “most”")
                require(len(foes) + given.number <= 3 * MAX_FOES, f"that makes over {3 * MAX_FOES} foes")
                beast, at = self._beast(given), None if given.at is None else survey.floor(given.at)
                taken = {foe.at for foe in foes if _meet(foe, given)}
                room = self._room(survey.place, at, taken) if at else None
                area = survey.place.area_at(at)
                for _ in range(given.number):
                    foe = recruited(scene, beast, hidden=given.hidden)
                    # By what it is and where, so that an edition can add another without a mix-up.
                    what = f"{given.foe if isinstance(given.foe, str) else beast.name}/{area and area.number}"
                    seen[what] += 1
                    foe.id, foe.order = id_in(self.salt, site_id, f"{what}/{seen[what]}"), len(foes) + 1
                    foe.name, foe.unnumbered = given.name or beast.name, ""
                    if given.disguise:
                        foe.name, foe.true_name = given.disguise, foe.name
                    foe.notes, foe.unaware = given.notes or foe.notes, given.unaware
                    foe.least, foe.most = given.least, given.most
                    if room is None and foe.at:  # an encounter's foe that the game has lined up
                        foe.at = next(self._room(survey.place, foe.at, taken), None)
                    elif room is not None:
                        foe.at = at if scene.ground.shared_squares and given.number == 1 else next(room, None)
                        require(foe.at, "there is no room there for so many")
                    taken.add(foe.at)
                    foes.append(foe)
        records = [{"least": foe.least, "most": foe.most} for foe in foes]
        for heroes in {1, *(foe.least for foe in foes)}:
            crowd = sum(suits(each, heroes) for each in records)
            require(crowd <= MAX_FOES, f"its “foes” come to {crowd} at once; the limit is {MAX_FOES}")
        return foes

    def _survey(self, site: Site) -> Survey:
        survey = Survey(site, self.system.ground)
        if given := site.picture:
            require(site.plan or site.board, "its “picture” needs a “plan” or a “board” to lie on")
            name, ratio = self._picture(given.name, "map")
            across = given.across or (survey.place.size or self.system.ground.size)[0]
            survey.place.picture = Picture(name=name, ratio=ratio, across=across, x=given.x, y=given.y)
        return survey

    def _place(self, key: str, site: PackPlace) -> None:
        survey, scene = self._survey(site), self._scene()
        survey.stock(site)
        scene.place = place = survey.place
        place.id = id_in(self.salt, "place", key)
        for index, way in enumerate(place.exits):
            with about(entry("exits", index)):
                require(
                    way.to in ("", *self.pack.places), f"it leads “to” “{way.to}”, which is no place here"
                )
                way.to = way.to and id_in(self.salt, "place", way.to)
        scene.foes = {foe.id: foe for foe in self._foes(scene, survey, place.id)}
        place.numbering = {}
        self.system.validate(scene)
        self.records[f"place:{place.id}"] = record_of(place)
        self.records |= {f"resident:{place.id}/{foe.id}": record_of(foe) for foe in scene.foes.values()}

    def _script(self, key: str, site: PackPlace) -> None:
        """Its talks and its goal, once the place is built."""
        place_id, start = id_in(self.salt, "place", key), self.pack.manifest.start
        foes = (each for name, each in self.records.items() if name.startswith(f"resident:{place_id}/"))
        names, areas = {foe["true_name"] or foe["name"] for foe in foes}, {area.number for area in site.areas}
        with about(f"talks/{key}.json"):
            talks.validate(site.talks, self.system.referee)
            for talk in site.talks:
                with about(f"the talk “{talk.key}”"):
                    talks.must_be_found(talk, areas, names)
        if goal := site.goal:
            with about(f"places/{key}.json, “goal”"):
                talks.must_be_found(goal, areas, names)
        elif start and start.goal and start.goal.place == key:
            level = min(99, start.levels[1] + 1) if start.levels else 0
            goal = Goal(text=start.goal.text, foe=start.goal.foe, area=start.goal.area, level=level)
        self.records[f"place:{place_id}"] |= {"talks": plain(site.talks), "goal": plain(goal)}

    def _encounter(self, site: PackEncounter) -> SavedEncounter:
        survey, scene = self._survey(site), self._scene()
        with about("“fight”"):
            unknown = sorted(site.fight.keys() - set(self.system.workshop.kept_of_fight))
            require(not unknown, f"it has an unknown field, “{''.join(unknown[:1]):.60}”")
            shared = {"id": "fight", "name": site.name, "notes": site.notes}
            scene.fight = fight = msgspec.convert(site.fight | shared, self.system.fight_type)
        if site.plan or site.board:
            place = scene.give_map(survey.place.as_board())
            place.picture, place.fog, place.dark = survey.place.picture, site.fog, site.dark
        foes = self._foes(scene, survey, "")
        crowded = [foe for foe in foes if sum(o.name == foe.name and _meet(o, foe) for o in foes) > 1]
        fight.numbering = {}
        for foe in foes:
            foe.unnumbered = foe.name if foe.hidden and not foe.true_name else ""
        for foe in crowded:
            number = fight.numbering[foe.name] = fight.numbering.get(foe.name, 0) + 1
            foe.name = f"{foe.name[: NAME_LENGTH - 5]} {number}"
        scene.foes = {foe.id: foe for foe in foes}
        saved = snapshot(scene)
        for kept, foe in zip(saved.foes, foes, strict=True):
            kept |= {"least": foe.least, "most": foe.most}
        saved = structs.replace(saved, squares={"start": survey.place.start} if survey.place.start else {})
        lay_out(trial := self._scene(), saved, (), [str(number) for number in range(len(foes) + 1)])
        self.system.validate(trial)
        return saved

    def _page(self, page: Page) -> Record:
        require(page.kind in PAGE_KINDS, f"its “kind” must be {listed(PAGE_KINDS, 'or')}")
        require(
            page.title.strip() and not re.search(r"[\x00-\x1f]", page.title),
            "its “title” must be a line of text",
        )
        require(not set("[]|") & set(page.title), "its “title” cannot hold [, ] or |, which links use")
        require(not STORED_PICTURE.search(page.text), "show a picture of the pack, as ![](pictures/NAME.png)")
        text = PAGE_PICTURE.sub(lambda found: f"picture:{self._picture(found[1], 'page')[0]}", page.text)
        return structs.asdict(page) | {"text": text}

    def _start(self) -> None:
        pack, start = self.pack, self.pack.manifest.start
        if start is None:
            return
        for name, things in (("page", pack.pages), ("place", pack.places), ("encounter", pack.encounters)):
            key = getattr(start, name)
            require(key in ("", *things), f"its “{name}”, “{key}”, is not in {name}s/")
        require(start.page or start.place or start.encounter, "give it a “page”, a “place” or an “encounter”")
        require(not start.levels or start.levels[0] <= start.levels[1], "its “levels” must go upwards")
        if (goal := start.goal) and (goal.place or goal.foe or goal.area is not None):
            require(
                goal.place in pack.places, f"the “place” of its “goal”, “{goal.place}”, is not in places/"
            )
            numbers = [None, *(area.number for area in pack.places[goal.place].areas)]
            require(goal.area in numbers, f"the “area” of its “goal”, {goal.area}, is not in that place")
            stem = f"resident:{id_in(self.salt, 'place', goal.place)}/"
            names = [r["true_name"] or r["name"] for key, r in self.records.items() if key.startswith(stem)]
            require(goal.foe in ("", *names), f"the “foe” of its “goal”, “{goal.foe}”, is not in that place")

    def build(self) -> Records:
        pack, encounters = self.pack, {}
        for folder, most in MOST.items():
            require(
                len(getattr(pack, folder)) <= most, f"{folder}/ holds more than {most:,}. Split the pack."
            )
        sites = [*pack.places.values(), *pack.encounters.values()]
        for things, total, most in (
            ("squares", sum(map(_squares, sites)), MOST_SQUARES),
            ("foes", sum(foe.number for site in sites for foe in site.foes), MOST_FOES),
        ):
            require(
                total <= most, f"Its maps have {total:,} {things}; the limit is {most:,}. Split the pack."
            )
        self._shelves()
        for key, place in pack.places.items():
            with about(f"places/{key}.json"):
                self._place(key, place)
            self._script(key, place)
        for key, encounter in pack.encounters.items():
            with about(f"encounters/{key}.json"):
                encounters[key] = self._encounter(encounter)
        self._shelve("encounters/", dict(encounters))
        for number, (key, page) in enumerate(pack.pages.items()):
            with about(f"pages/{key}.md"):
                self.records[f"page:{id_in(self.salt, 'page', key)}"] = self._page(page) | {"order": number}
        with about("pages/"):
            _must_differ([page.title for page in pack.pages.values()], "title")
        with about(f"{MANIFEST}, “start”"):
            self._start()
        return self.records


def build(pack: Pack, shipped: Shipped, salt: str = "", pictures: Pictures = unstored) -> Records:
    """Refuses a bad pack, with the file and the field."""
    return Builder(pack, shipped, salt, pictures).build()
