"""What a page's button stands for. Each gives the game's own commands, under the campaign's lock."""

from dataclasses import dataclass, field
from typing import Any, ClassVar
from urllib.parse import urlencode

from django.urls import reverse

from campaigns.models import Entry
from campaigns.pages import Page
from campaigns.play import table
from campaigns.play.stored import Outcome
from journal import syntax, writing
from journal.models import Audience, JournalPage, Kind, Showing
from journal.readers import Reader
from journal.showing import easel
from rules.core.commands import AnyCommand, hero_choices
from rules.core.play import derived_id
from rules.core.refusal import Refusal, require
from rules.fight.scaling import absentees
from rules.ground.grid import Square
from rules.ground.layout import layout_of
from rules.pages.commands import Buy, GiveTreasure, ReadAloud, Restock, RollTable
from rules.pages.tables import read_table
from rules.pages.wares import Ware, read_treasure
from rules.places.arriving import spare_heroes
from rules.text import hidden
from rules.text.problems import converted
from rules.tray.rolling import RollDice


@dataclass
class Tap:
    page: Page
    key: str  # of its first command
    site: str = ""  # the place whose area has the words
    area: str = ""
    asked: str = ""  # the hero who is to make a check; else all are
    entries: list[Entry] = field(default_factory=list)
    given: int = 0
    go: str = ""
    text: str = ""

    def give(self, command: AnyCommand, site: str | None = None) -> Outcome:
        key = derived_id(self.key, self.given) if self.given else self.key
        self.given += 1
        outcome = table.submit(self.page.seat, command, key=key, fight=site or None)
        self.entries += outcome.entries
        return outcome

    def do(self, command: str, site: str | None = None, /, **fields: Any) -> Outcome:
        """One that each game has in its own form."""
        return self.give(converted(fields, self.page.campaign.rules.commands[command]), site)

    def lead_to(self, route: str, key: str) -> None:
        self.go = reverse(route, args=[self.page.campaign.pk, key])

    @property
    def at_hand(self) -> str:
        """The fight or the place whose log the players have before them, if there is one."""
        fight = self.page.current_fight
        if fight and fight.status == "running":
            return fight.key
        place = self.page.current_place
        if place and self.page.campaign.places.filter(key=place, deleted=None).exists():
            return place
        return fight.key if fight else ""

    @property
    def free_heroes(self) -> list[str]:
        busy = {each for fight in self.page.loaded.started for each in fight.figures}
        return [each.value for each in hero_choices(self.page.scene) if each.value not in busy]

    @property
    def fighters(self) -> list[str]:
        absent = absentees(self.page.scene)
        return [each for each in self.free_heroes if each not in absent]


@dataclass(frozen=True)
class Action:
    for_players: ClassVar[bool] = False

    def run(self, tap: Tap) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Roll(Action):
    for_players = True

    dice: str
    secret: bool

    def run(self, tap: Tap) -> None:
        hints = RollDice.hints(tap.page.scene, tap.page.sender, {})
        by, person = (str(hints[name].initial or "") for name in ("by", "person"))
        tap.give(RollDice(dice=self.dice, secret=self.secret, by=by, person=person), tap.at_hand)


@dataclass(frozen=True)
class Call(Action):
    kind: str
    dc: int | None

    def run(self, tap: Tap) -> None:
        site = tap.at_hand
        scene = Page(tap.page.seat, site).scene
        standing = [hero.id for hero in scene.at_hand() if hero.up]
        require(heroes := [tap.asked] if tap.asked else standing, "No hero is standing.")
        tap.do("call-check", site, kind=self.kind, heroes=heroes, **({"dc": self.dc} if self.dc else {}))


@dataclass(frozen=True)
class Show(Action):
    words: str

    def run(self, tap: Tap) -> None:
        """On every screen, in the log, and as a handout to read later."""
        tap.give(ReadAloud(words=" ".join(self.words.split())), tap.at_hand)
        reader = Reader.at(tap.page.seat)
        text = "\n".join(map(syntax.escape, self.words.split("\n")))
        title = syntax.opening(self.words.translate(str.maketrans("[]|%", "()/ ")), 50)
        with table.locked(tap.page.campaign):
            if handout := reader.pages().filter(kind=Kind.HANDOUT, audience=Audience.ALL, text=text).first():
                writing.announce(reader, handout)
            else:
                writing.create(reader, writing.Draft(title, text, Kind.HANDOUT), Audience.ALL)
            campaign = tap.page.campaign
            on_screen = bool(campaign.screen_token)
            easel.put_up(Showing(campaign=campaign, words=self.words, to_all=True, on_screen=on_screen))
        tap.text = "The table has been shown those words, as a handout."


@dataclass(frozen=True)
class Start(Action):
    fight: str = ""
    saved: str = ""

    def run(self, tap: Tap) -> None:
        key = self.fight
        if self.saved:
            key = tap.do("prepare-saved", entry=self.saved, heroes=tap.fighters).created("fight")
        tap.lead_to("fight", key)
        page = Page(tap.page.seat, key)
        waiting = (row.value() for row in page.loaded.waiting)
        if any(each.fight == key and each.command["do"] == "start" for each in waiting):
            return
        try:
            if not page.scene.party and tap.fighters:
                tap.do("join", key, heroes=tap.fighters)
            tap.do("start", key)
        except Refusal as refusal:  # its own page has what is still to be settled
            tap.text = f"It has not started yet. {refusal.reason}"


@dataclass(frozen=True)
class Go(Action):
    place: str

    def run(self, tap: Tap) -> None:
        heroes = tap.page.scene.heroes
        coming = [each for each in tap.free_heroes if heroes[each].place != self.place]
        require(
            coming, "No hero is free to come. End the fight first." if heroes else "There are no heroes yet."
        )
        tap.lead_to("place", self.place)
        if all(heroes[each].place for each in spare_heroes(tap.page.scene)):
            tap.do("open-place", self.place, heroes=coming)
        else:  # the form asks who comes
            query = urlencode({"fight": self.place, "next": tap.go})
            tap.lead_to("command", "open-place")
            tap.go += f"?{query}"


@dataclass(frozen=True)
class AddFoes(Action):
    entry: str
    number: int

    def run(self, tap: Tap) -> None:
        site = tap.at_hand
        if tap.site and not Page(tap.page.seat, tap.site).scene.fought_over:
            site = tap.site
        if not site:
            site = tap.do("prepare", heroes=tap.fighters).created("fight")
            tap.lead_to("fight", site)
        scene = Page(tap.page.seat, site).scene
        at = self._square(tap, scene) if scene.exploring else None
        tap.do("add-from-bestiary", site, entry=self.entry, number=self.number, at=at)

    def _square(self, tap: Tap, scene: Any) -> Square | None:
        """In the middle of the area that names them, or else beside the party."""
        area = next((each for each in scene.place.areas if str(each.number) == tap.area), None)
        floor = sorted(filter(layout_of(scene.place).stands, area.squares)) if area else []
        return floor[len(floor) // 2] if floor else next((hero.at for hero in scene.fighters()), None)


def _page(tap: Tap, key: str) -> tuple[JournalPage, str]:
    """With the text that all its readers have."""
    leaf = Reader.at(tap.page.seat).pages().get(key=key)
    return leaf, hidden.shown(leaf.text)


@dataclass(frozen=True)
class RollOn(Action):
    page: str

    def run(self, tap: Tap) -> None:
        leaf, text = _page(tap, self.page)
        if (found := read_table(text)) is None:
            raise Refusal(f"“{leaf}” has no rows yet.")
        secret = leaf.audience != Audience.ALL
        tap.give(RollTable(name=leaf.title, die=found.die, rows=found.rows, secret=secret), tap.at_hand)


@dataclass(frozen=True)
class Give(Action):
    page: str

    def run(self, tap: Tap) -> None:
        leaf, text = _page(tap, self.page)
        if (hoard := read_treasure(text)) is None:
            raise Refusal(f"“{leaf}” lists nothing yet.")
        tap.give(GiveTreasure(page=leaf.key, hoard=hoard), tap.at_hand)


@dataclass(frozen=True)
class Purchase(Action):
    for_players = True

    shop: str
    ware: Ware
    hero: str
    stash: bool

    def run(self, tap: Tap) -> None:
        tap.give(Buy(shop=self.shop, ware=self.ware, hero=self.hero, stash=self.stash))


@dataclass(frozen=True)
class Refill(Action):
    shop: str
    name: str

    def run(self, tap: Tap) -> None:
        tap.give(Restock(shop=self.shop, name=self.name))
