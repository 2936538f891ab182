"""Makes a pack of what a Guide picks, with all that those things need."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
from django.utils.text import slugify

from campaigns import upgrades
from campaigns.members.seats import Seat
from campaigns.pictures import uploads
from campaigns.play import storage
from journal import links, syntax
from journal.links import Lead
from journal.models import TITLE_LENGTH, Kind
from journal.readers import Reader
from journal.running.names import Names, page_called
from journal.syntax import Mention
from library.packs import opening
from rules.core.commands import Choice
from rules.core.play import derived_id
from rules.core.refusal import Refusal
from rules.core.stored import NAME_LENGTH
from rules.homebrew.designs import BREW, SavedEncounter
from rules.homebrew.library import BESTIARY, SAVED
from rules.homebrew.templates import snapshot
from rules.packs import building, merging
from rules.packs.contents import Manifest, Pack, Page, Start
from rules.packs.editions import id_of, kind_of
from rules.packs.making import Maker
from rules.packs.unplaying import unplayed
from rules.places.state import Place
from rules.text import namesakes
from rules.text.words import between_commas

LISTS_ITEMS = (Kind.SHOP, Kind.TREASURE)
RUNS = (Kind.TABLE, *LISTS_ITEMS)  # the only pages that a link brings along, or it would bring the journal
_PICTURE = re.compile(rf"(!\[[^\]\n]*\]\()?{syntax.PICTURE.pattern}(\))?")


def _key(thing: str) -> str:
    """In the pack. It follows the thing through a rename, so a later download updates an earlier one."""
    own = id_of(thing)
    return own if re.fullmatch("[a-z0-9]+", own) else derived_id(own, "")[:10]


class Gatherer:
    """A thing is named as its record is, such as `place:KEY`; a page is `page:KEY`."""

    def __init__(self, seat: Seat) -> None:
        self.campaign, self.reader = seat.campaign, Reader.at(seat)
        self.scene = scene = storage.read(self.campaign).state.scene()
        self.maker = Maker(scene, self._picture, lambda key: self._wanted.append(f"{BESTIARY}:{key}"))
        self._names = Names(self.campaign)
        self._wanted: list[str] = []
        self._pictures: dict[str, bytes] = {}
        pages = self.reader.pages().order_by("order", "id").values_list("key", "title", "kind")
        places = self.campaign.places.filter(lasting=True, deleted=None).order_by("name")
        fights = self.campaign.encounters.filter(status="prepared").order_by("name")

        def shelf(name: str) -> list[Choice]:
            designs = scene.homebrew if name == BREW else scene.library.shelf(name)
            found = (Choice(f"{name}:{key}", each.name) for key, each in designs.items())
            return sorted(found, key=lambda choice: choice.label.casefold())

        def rows(kind: str, found: Any) -> list[Choice]:
            return [Choice(f"{kind}:{key}", name) for key, name in found.values_list("key", "name")]

        self._runnable = {f"page:{key}" for key, _, kind in pages if kind in RUNS}
        self.offered = {
            "places": rows("place", places),
            "encounters": rows("fight", fights) + shelf(SAVED),
            "pages": [Choice(f"page:{key}", title) for key, title, _ in pages],
            "foes": shelf(BESTIARY),
            "homebrew": shelf(BREW),
        }
        self._things = {choice.value: choice.label for group in self.offered.values() for choice in group}
        self._named: dict[str, list[str]] = defaultdict(list)
        for thing, name in self._things.items():
            if kind_of(thing) != "page" or thing in self._runnable:
                self._named[syntax.fold(name)].append(thing)

    def _picture(self, name: str) -> str:
        if data := uploads.read(self.campaign.pk, name):
            self._pictures[f"{name}.webp"] = data
        return f"{name}.webp" if data else ""

    def _link(self, lead: Lead) -> str:
        """Under today's names, as a pack has no history. Its words stay, since a new name may be a secret."""
        link, things = lead.source, self._names.things(*lead.mentions).values()
        names = [each.name for each in things if f"{each.kind}:{each.key}" in self._things]
        self._wanted += [thing for name in (link.title, *names) for thing in self._named[syntax.fold(name)]]
        names = [name for name in names if not re.search(r"[\[\]|]|%%", name)]  # which no link can hold
        if not names or {syntax.fold(link.name), syntax.fold(link.title)} & set(map(syntax.fold, names)):
            return str(link)
        renamed = Mention(names[0], link.public)
        return f"{renamed} ({link._replace(words='page')})" if lead.page else str(renamed)

    def _words(self, text: str) -> str:
        """Of a place."""

        def today(match: re.Match[str]) -> str:
            typed = link = Mention.typed(match)
            page = page_called(self.reader, typed)
            if page and page.folded_title not in (syntax.fold(typed.name), syntax.fold(typed.title)):
                link = Mention(page.title + typed.heading, typed.public)
            return self._link(Lead(link.public, link, page, typed=typed))

        return syntax.LINK.sub(today, text)

    def _wares(self, text: str) -> None:
        text = syntax.fold(text)
        for rule in self.scene.homebrew.values():
            names = (rule.name, *rule.item_names().values(), *dict(rule.former_names))
            if any(name and syntax.fold(name) in text for name in names):
                self._wanted.append(f"{BREW}:{rule.id}")

    def _page(self, key: str) -> Page:
        row = self.reader.pages().get(key=key)
        known = links.of_page(self.reader, row)
        text = syntax.rewrite(row.text, lambda place, mention: self._link(known.lead(place, mention)))
        if row.kind in LISTS_ITEMS:
            self._wares(text)

        def in_the_pack(found: re.Match[str]) -> str:
            name = found[1] and self._picture(found[2])
            return f"{found[1]}pictures/{name}{found[3] or ''}" if name else ""

        return Page(title=row.title, kind=row.kind, chapter=row.chapter, text=_PICTURE.sub(in_the_pack, text))

    def _place(self, key: str) -> Any:
        scene = storage.read(self.campaign, key).state.scene()
        fights = self.campaign.encounters.filter(place__key=key).values_list("key", flat=True)
        entries = self.campaign.entries.filter(undone=None, fight__in=[key, *fights]).order_by("id")
        steps = ((each.command.get("do", ""), each.changed) for each in entries.iterator(50))
        record, foes = unplayed(key, building.record_of(scene.the_place()), merging.as_built(scene), steps)
        try:
            place = msgspec.convert(record | {"id": key}, Place)
            figures = [msgspec.convert(foe | {"id": ""}, scene.system.foe_type) for foe in foes.values()]
        except msgspec.ValidationError as error:  # an imported history can say anything
            raise Refusal(f"The history of {record['name']} no longer fits it.") from error
        made = self.maker.place(place, figures)
        for way in made.exits:
            self._wanted.append(beyond := f"place:{way.to}")
            way.to = _key(beyond) if beyond in self._things else ""
        made.notes = self._words(made.notes)
        for area in made.areas:
            area.read_aloud, area.notes = self._words(area.read_aloud), self._words(area.notes)
        self._wares(", ".join(item for each in made.treasures for item in between_commas(each.items)))
        return made

    def _made(self, thing: str) -> Any:
        kind, key = kind_of(thing), id_of(thing)
        if kind in ("page", "place"):
            return self._page(key) if kind == "page" else self._place(key)
        if kind == "fight":
            return self.maker.encounter(snapshot(storage.read(self.campaign, key).state.scene()))
        design = (self.scene.homebrew if kind == BREW else self.scene.library.shelf(kind))[key]
        return (self.maker.encounter if isinstance(design, SavedEncounter) else self.maker.entry)(design)

    def _manifest(self, name: str, blurb: str, start: Iterable[str]) -> Manifest:
        """Its id is the same for each download under that name, and unlike any other Guide's."""
        mark = derived_id(f"{self.campaign.created.timestamp():.6f}", name.casefold())[:6]
        fields = {"page": "page", "place": "place", "fight": "encounter", SAVED: "encounter"}
        first: dict[str, Any] = {fields[kind_of(thing)]: _key(thing) for thing in start}
        return Manifest(
            id=f"{slugify(name).replace('_', '-').strip('-')[:50] or 'pack'}-{mark}",
            name=name,
            blurb=blurb,
            system=self.campaign.system,
            genre=self.campaign.genre,
            schema=upgrades.SCHEMA,
            start=Start(**first) if first else None,
        )

    def pack(self, name: str, picked: Iterable[str], blurb: str = "", start: Iterable[str] = ()) -> Pack:
        start, made = list(start), dict[str, Any]()
        self._wanted += [*picked, *start]
        while self._wanted:
            if (thing := self._wanted.pop()) in self._things and thing not in made:
                made[thing] = self._made(thing)
        groups = {
            group: {_key(each.value): made[each.value] for each in choices if each.value in made}
            for group, choices in self.offered.items()
        }
        pack = Pack(manifest=self._manifest(name, blurb, start), pictures=self._pictures, **groups)
        for site in (*pack.places.values(), *pack.encounters.values()):
            for foe in (foe for foe in site.foes if isinstance(foe.foe, str)):
                foe.foe = _key(f"{BESTIARY}:{foe.foe}")
        _tell_apart(pack.pages.values(), "title", TITLE_LENGTH)
        _tell_apart(pack.encounters.values(), "name", NAME_LENGTH)
        building.build(pack, opening.shipped)  # so that no pack leaves here which would be refused there
        opening.check_pages(pack)
        return pack


def _tell_apart(things: Iterable[Any], field: str, length: int) -> None:
    taken: list[str] = []
    for thing in things:
        taken.append(namesakes.distinct(getattr(thing, field), taken, length=length))
        setattr(thing, field, taken[-1])
