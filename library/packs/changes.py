"""Takes a campaign from one edition of a pack to another, under its lock.

An install starts from an empty edition, and a removal ends with one.
"""

import copy
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from django.db.models import F, Max, Min

from campaigns.models import Campaign
from campaigns.models.history import NOTICE
from campaigns.play import saving, storage
from campaigns.play.dice import fair_die
from journal import merging as text_merging
from journal import syntax, writing
from journal.models import Audience, JournalPage, Picture
from journal.readers import Reader
from library.packs.pictures import Pictures, size_of
from rules.core import records
from rules.core.facts import Narrated
from rules.core.genres import OWN_GENRE
from rules.core.play import Play
from rules.core.records import Change, Record, Records
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.core.table import People
from rules.core.telling import Named
from rules.fight.scaling import likely_party
from rules.homebrew.designs import BREW, Design, HomebrewRule
from rules.homebrew.editing import must_fit
from rules.homebrew.library import SHELVES
from rules.packs import editions, merging
from rules.packs.building import record_of
from rules.packs.editions import DESIGNS, foes_in, id_of, kind_of, name_of
from rules.packs.merging import Merge
from rules.places import reserves
from rules.places.state import Place
from rules.text import namesakes
from rules.text.documents import about
from rules.text.problems import in_words
from rules.text.words import listed

Outcome = Literal["added", "changed", "removed", "kept", "same"]
EDITED, DELETED = "You have edited it.", "You have deleted it."
BOTH = "Where you have edited it too, your edit stays."
OPEN = "Players can read it, and so its new words."
PLAYED = "Your edits and the state of play stay."


@dataclass
class Line:
    """Of the preview."""

    outcome: Outcome
    noun: str
    name: str
    note: str = ""


def _outcome(changed: bool, clashed: bool, both: str = BOTH) -> tuple[Outcome, str]:
    if changed:
        return "changed", both if clashed else ""
    return ("kept", both) if clashed else ("same", "")


def _as_typed(page: JournalPage) -> Record:
    text = syntax.rewrite(page.text, lambda place, mention: mention._replace(number=None))
    return {"title": page.title, "kind": page.kind, "chapter": page.chapter, "text": text}


def _as_saved(record: Record) -> Record:
    text = syntax.LINK.sub(lambda match: str(syntax.Mention.typed(match)), syntax.tidy(record["text"]))
    return {name: syntax.one_line(record[name]) for name in ("title", "kind", "chapter")} | {"text": text}


@dataclass
class Changes:
    campaign: Campaign
    reader: Reader
    pictures: Pictures
    base: Records
    theirs: Records
    strict: bool = False  # refuse to take away what play rests on, rather than keep it
    lines: list[Line] = field(default_factory=list)
    renamed: set[str] = field(default_factory=set)

    def _say(self, outcome: Outcome, note: str, noun: str, name: str) -> None:
        if outcome == "added" and name in self.renamed:
            note = "You have one of that name, so this one is marked."
        self.lines.append(Line(outcome, noun, name, note))

    def _keys(self, *kinds: str) -> list[str]:
        return [key for key in self.theirs | self.base if kind_of(key) in kinds]

    def _in_play(self, reason: str, advice: str) -> tuple[Outcome, str]:
        require(not self.strict, f"Play rests on it. {reason} {advice}")
        return "kept", reason

    def _save(self, before: Records, scene: AnyScene) -> None:
        after = records.records_of(scene)
        changes = records.changes(before, after)
        saving.save(saving.Write(self.campaign, self.reader.user_id), changes, after)
        for change in changes:
            if change.names:
                self._tell_of_rename(change.key, *change.names)

    def _tell_of_rename(self, key: str, old: str, new: str) -> None:
        """In the history, where the Guide's own links look for a former name."""
        fact = Narrated(
            "A pack renames {who} to {whom}.", who=Named("", old), whom=Named("", new), secret=True
        )
        self.campaign.entries.create(
            author_id=self.reader.user_id or None,
            automatic=True,
            secret=True,
            command=NOTICE,
            events=records.plain([fact]),
            changes=records.plain([Change(key, {"name": old}, {"name": new})]),
        )

    def _settle_names(self, before: Records) -> None:
        """Against the Guide's own things. A design that is there already, to the letter, is left out."""
        ours = self.base.keys() | {key for key in self.theirs if id_of(key) != OWN_GENRE}
        own = {key: record for key, record in before.items() if kind_of(key) in DESIGNS and key not in ours}
        for key in [key for key in self._keys(*DESIGNS) if key not in self.base and key in self.theirs]:
            if key in own or self.theirs[key] in own.values():
                record = self.theirs.pop(key)
                noun = self.campaign.rules.workshop.kinds[record["kind"]].noun
                self._say("kept", "You have it already, or one of your own.", noun, name_of(record))
        taken = defaultdict(list)
        for key, record in own.items():
            taken[editions.family(key, record)].append(name_of(record))
        pages = self.reader.pages().values_list("key", "title")
        places = self.campaign.places.filter(lasting=True, deleted=None).values_list("key", "name")
        for kind, rows in (("page", pages), ("place", places)):
            taken[kind] = [name for key, name in rows if f"{kind}:{key}" not in ours]
        # One that came in unmarked stays so: a later namesake is what the Guide has put in its place.
        had = {key: name_of(record) for key, record in self.base.items()}
        new = {key: record for key, record in self.theirs.items() if had.get(key) != name_of(record)}
        renamed = editions.new_names(new, taken)
        self.theirs, self.renamed = editions.with_names(self.theirs, renamed), set(renamed.values())

    def _design(self, scene: AnyScene, key: str, kind: type[Design]) -> tuple[Outcome, str]:
        shelf, old, new = kind.shelf_in(scene), self.base.get(key), self.theirs.get(key)
        design: Any = shelf.get(id_of(key))
        mine, merge = design and record_of(design), Merge()
        if mine and old and kind.shelf == BREW:  # an update's own rename adds one, which is no edit
            mine["former_names"] = old["former_names"]
        if design is None and old:
            return ("kept", DELETED) if new else ("same", "")
        if new is None:
            if isinstance(design, HomebrewRule) and (holders := design.holders(scene)):
                return self._in_play(f"{design.name} is with {listed(holders)}.", "Take it from them first.")
            if mine != old:
                return "kept", EDITED
            del shelf[id_of(key)]
            return "removed", ""
        if design is not None and type(design) is not kind:
            return "kept", "The pack has made it another kind of thing."
        if (merged := merge.fields(old, mine, new)) == mine:
            return _outcome(False, merge.clashed or mine != new, EDITED)
        try:
            (design := msgspec.convert(merged | {"id": id_of(key)}, kind)).validate()
        except (Refusal, msgspec.ValidationError):
            return "kept", "Your edits and the pack’s do not go together."
        others = [each.name for each in kind.all_in(scene) if each.id != design.id]
        design = msgspec.structs.replace(design, name=namesakes.distinct(design.name, others, editions.MARK))
        with about(f"The {kind.noun} “{design.name}”"):
            must_fit(scene, design)
        shelf[design.id] = design.in_place_of(shelf[design.id]) if mine else design
        return _outcome(True, merge.clashed) if mine else ("added", "")

    def _designs(self, before: Records, scene: AnyScene) -> None:
        workshop, rules = self.campaign.rules.workshop, dict(scene.homebrew)
        for key in sorted(self._keys(*DESIGNS), key=self.theirs.__contains__):  # what goes makes room first
            record = self.theirs.get(key) or self.base[key]
            kind = workshop.kinds[record["kind"]]
            outcome, note = self._design(scene, key, kind)
            if kind.shelf == BREW and outcome == "added" and not scene.homebrew[id_of(key)].is_secret(scene):
                note = "Players can read it on the Rules page."
            self._say(outcome, note, kind.noun, name_of(record))
        if scene.homebrew != rules:
            workshop.rules_changed(Play(scene, People(fair_die), ""))
            self.campaign.rules.validate(scene)
        self._save(before, scene)

    def _add_place(self, place_id: str, before: Records, scene: AnyScene) -> None:
        scene.place = place = msgspec.convert(self.theirs[f"place:{place_id}"] | {"id": place_id}, Place)
        place.reserves = [foe | {"id": key} for key, foe in foes_in(self.theirs, place_id).items()]
        place.reserves.sort(key=lambda foe: foe["order"])
        reserves.settle(scene, likely_party(scene))
        self._save(before, scene)

    def _remove_place(self, row: Any, scene: AnyScene) -> tuple[Outcome, str]:
        place, old = scene.the_place(), self.base[f"place:{row.key}"]
        if place.status == "visited" or row.encounters.exists():
            return self._in_play(f"The party has been to {place.name}.", "Delete that place first.")
        derived: Record = {"reserves": [], "numbering": {}}
        if record_of(place) | derived != old or merging.as_built(scene) != foes_in(self.base, row.key):
            return "kept", EDITED
        if any(each.value().fight == row.key for each in self.campaign.waiting.all()):
            return self._in_play(f"A question is open in {place.name}.", "Answer or drop it first.")
        row.delete()
        return "removed", ""

    def _update_place(self, key: str, before: Records, loaded: storage.Loaded) -> tuple[Outcome, str]:
        place_id, new = id_of(key), self.theirs[key]
        earlier = self.base if key in self.base else self.theirs
        versions = earlier[key], before[key] | {"id": place_id}, new
        foes = foes_in(earlier, place_id), foes_in(self.theirs, place_id)
        if earlier[key] == new and foes[0] == foes[1]:
            return ("kept", PLAYED) if before[key]["status"] == "visited" else ("same", "")

        def merged(*, words_only: bool) -> tuple[AnyScene, bool]:
            scene, merge = loaded.state.scene(), Merge()
            scene.place = merging.place(merge, *copy.deepcopy(versions), words_only=words_only)
            merging.foes(merge, scene, *foes, words_only=words_only)
            self.campaign.rules.validate(scene)
            return scene, merge.clashed or scene.place.status == "visited"

        try:
            require(merging.ground_fits(*versions), "")
            (scene, clashed), note = merged(words_only=False), PLAYED
        except (Refusal, msgspec.ValidationError):
            scene, clashed = merged(words_only=True)[0], True
            note = "Its map has been played on or edited, so only its words are updated."
        self._save(before, scene)
        return _outcome(records.records_of(scene) != before, clashed, note)

    def _place(self, key: str) -> tuple[Outcome, str]:
        row = self.campaign.places.filter(key=id_of(key)).only("key", "status").first()
        if (row.status == "deleted") if row else key in self.base:
            return ("kept", DELETED) if key in self.theirs else ("same", "")
        loaded = storage.load(self.campaign, row.key if row else None)
        before = storage.normalise(loaded)
        if row is None:
            self._add_place(id_of(key), before, loaded.state.scene())
            return "added", ""
        if key not in self.theirs:
            return self._remove_place(row, loaded.state.scene())
        return self._update_place(key, before, loaded)

    def _draft(self, page: JournalPage, record: Record) -> writing.Draft:
        held = set(page.pictures.values_list("name", flat=True)) if page.pk else set()
        found = {
            name: self.pictures.read(name) for name in set(syntax.PICTURE.findall(record["text"])) - held
        }
        sizes = {name: size_of(data) for name, data in found.items() if data}
        uploads = [Picture(name=name, width=width, height=height) for name, (width, height) in sizes.items()]
        others = self.reader.pages().exclude(pk=page.pk).filter(folded_title=syntax.fold(record["title"]))
        title = record["title"]
        if others.exists():
            title = namesakes.distinct(
                title, self.reader.pages().values_list("title", flat=True), editions.MARK
            )
        return writing.Draft(title, record["text"], record["kind"], uploads)

    def _add_page(self, key: str, order: int) -> None:
        new, pages = _as_saved(self.theirs[key]), self.campaign.pages
        page = writing.create(self.reader, self._draft(JournalPage(), new), Audience.GUIDES)
        pages.filter(order__gte=order).update(order=F("order") + 1)
        pages.filter(pk=page.pk).update(key=id_of(key), chapter=new["chapter"], order=order)

    def _page(self, key: str, order: int) -> tuple[Outcome, str]:
        page = self.campaign.pages.filter(key=id_of(key)).first()
        if page.deleted if page else key in self.base:
            return ("kept", DELETED) if key in self.theirs else ("same", "")
        if page is None:
            self._add_page(key, order)
            return "added", ""
        old, mine, merge = _as_saved(self.base.get(key) or self.theirs[key]), _as_typed(page), Merge()
        if key not in self.theirs:
            if mine != old or page.audience != Audience.GUIDES:
                return "kept", EDITED if mine != old else "Players can read it."
            writing.delete(page)  # which tells open pages
            page.leaves_its_files = bool(self.theirs)  # for an undo of the update
            page.delete()
            return "removed", ""
        new = _as_saved(self.theirs[key])
        text, clashed = text_merging.merge(old["text"], mine["text"], new["text"])
        merged = merge.fields(old, mine, new | {"text": old["text"]}) | ({} if clashed else {"text": text})
        if merged == mine:
            return _outcome(False, mine != new, EDITED)
        page.chapter = merged["chapter"]
        page.save(update_fields=["chapter"])
        writing.edit(self.reader, page, self._draft(page, merged), page.versions.order_by("-number").first())
        outcome, note = _outcome(True, mine != old)
        return outcome, note if page.audience == Audience.GUIDES else f"{OPEN} {note}".strip()

    def _pages(self) -> None:
        """A new one goes after the one before it in the pack."""
        pages = self.campaign.pages
        ours = pages.filter(key__in=[id_of(key) for key in self.base if kind_of(key) == "page"])
        order = ours.aggregate(first=Min("order"))["first"]
        if order is None:
            order = pages.aggregate(last=Max("order", default=0))["last"] + 1
        for key in sorted(self._keys("page"), key=lambda key: self.theirs.get(key, {}).get("order", -1)):
            title = name_of(self.theirs.get(key) or self.base[key])
            with about(f"The page “{title}”"):
                self._say(*self._page(key, order), "page", title)
            if key in self.theirs and (page := pages.filter(key=id_of(key)).only("order").first()):
                order = page.order + 1

    def make(self) -> list[Line]:
        loaded = storage.load(self.campaign)
        for shelf in SHELVES:
            loaded.state.open(shelf)
        before = storage.normalise(loaded)
        self._settle_names(before)
        self._designs(before, loaded.state.scene())
        for key in self._keys("place"):
            name = name_of(self.theirs.get(key) or self.base[key])
            try:
                self._say(*self._place(key), "place", name)
            except msgspec.ValidationError as error:  # a marked name has made a text too long
                raise Refusal(f"The place “{name}”: {in_words(error)}") from error
        self._pages()
        return self.lines
