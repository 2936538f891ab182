"""The buttons of one page for one reader, each with what came of its latest tap.

A button is known by its `spot`, a digest of what it does. A tap sends only that, and the server draws the
page again to find it, so nobody can give what their own page does not offer. The key of the step that it
makes begins with the spot, by which the result finds its way back to the button.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial

from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Entry
from campaigns.pages import Page
from campaigns.snapshots import entries_for
from journal import links, markup, syntax
from journal.links import Lead
from journal.models import Audience, JournalPage, Kind
from journal.readers import Reader
from journal.running import actions
from journal.running.actions import Action
from journal.running.names import Names, Thing
from rules.core.facts import TableRolled
from rules.core.play import derived_id
from rules.core.refusal import Refusal
from rules.homebrew.library import BESTIARY, SAVED
from rules.pages import prose
from rules.pages.tables import read_table
from rules.text import hidden

SPOT = 12  # characters
RECENT, FRESH = 60, timedelta(hours=6)  # the steps whose results are still shown
_SPELT = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER = re.compile(rf"(?<![\w.,+−–-])(?:([1-9][0-9]?) ?[x×]?|({'|'.join(_SPELT)})) $")
_NOTHING = SafeString()


@dataclass
class Board:
    """What all the buttons of one drawing share."""

    page: Page
    url: str  # ends so that a spot can be added to its query
    actions: dict[str, Action] = field(default_factory=dict)
    drawn: Counter[str] = field(default_factory=Counter)

    @cached_property
    def steps(self) -> list[Entry]:
        """The newest first."""
        entries = entries_for(self.page.campaign, guide=self.page.is_guide)[:RECENT]
        return [each for each in entries if not each.undone and each.created > timezone.now() - FRESH]

    @cached_property
    def names(self) -> Names:
        return Names(self.page.campaign)

    def is_given(self, treasure: JournalPage) -> bool:
        return treasure.key in self.page.scene.world.taken


@dataclass(frozen=True)
class Buttons:
    board: Board
    scope: str  # a page's key, or that of the step whose result holds them
    secret: bool = False

    def in_secret(self) -> "Buttons":
        return replace(self, secret=self.board.page.is_guide)

    def spot(self, action: Action) -> str:
        what = f"{self.scope}/{action}"
        self.board.drawn[what] += 1
        spot = derived_id(what, self.board.drawn[what])[:SPOT]
        if action.for_players or self.board.page.is_guide:
            self.board.actions[spot] = action
        return spot

    def url(self, action: Action) -> str:
        return f"{self.board.url}spot={self.spot(action)}"

    def _button(self, action: Action, words: str, css: str, label: str) -> tuple[SafeString, Entry | None]:
        url = self.url(action)
        html = format_html(
            '<button class="{}" form="run" formaction="{}" aria-label="{}" data-again>{}</button>',
            *(css, url, label, words),
        )
        return html, next((each for each in self.board.steps if each.key.startswith(url[-SPOT:])), None)

    def button(self, action: Action, words: str, label: str = "", css: str = "run") -> SafeString:
        html, step = self._button(action, words, css, label or words)
        lines = step.seen(guide=self.board.page.is_guide) if step else []
        return html + _outcome(" ".join(line.text for line in lines[:3]))

    def _dice(self, formula: str, words: str) -> SafeString:
        label = f"Roll {words}{' in secret' if self.secret else ''}"
        html, step = self._button(actions.Roll(formula, self.secret), words, "run word", label)
        rolled = [fact for fact in step.facts if fact.roll] if step else []
        if not rolled or rolled[0].void:
            return html
        faces = [str(face) for fact in rolled if fact.roll for face in fact.roll.faces]
        shown = "" if faces == [str(rolled[0].total)] else f" ({', '.join(faces)})"
        who = f"{rolled[0].who}: " if rolled[0].who else ""
        return html + _outcome(format_html("{}<b>{}</b>{}", who, rolled[0].total, shown))

    def _check(self, check: prose.Check, words: str) -> SafeString:
        html, step = self._button(actions.Call(check.kind, check.dc), words, "run word", f"Call for: {words}")
        if step is None:
            return html
        facts = (fact for each in self.board.steps if each.parent == step.key for fact in each.facts)
        rolls = {fact.who.id: fact for fact in facts if fact.roll and not fact.void}
        waiting = (row.value() for row in self.board.page.loaded.waiting)
        owed = {each.command.get("hero") for each in waiting if each.parent == step.key}
        results = [
            f"{hero} {'passes' if fact.success else 'fails'} ({fact.total})"
            if (fact := rolls.get(hero.id))
            else f"{hero} is to roll"
            for called in step.facts
            for hero in called.group
            if hero.id in rolls or hero.id in owed
        ]
        return html + _outcome(", ".join(results))

    def marks(self, text: str) -> Iterator[markup.Mark]:
        for dice in prose.dice_in(text):
            yield markup.Mark(dice.start, dice.end, dice.start, partial(self._dice, dice.formula))
        page = self.board.page
        for check in prose.checks_in(text, page.campaign.rules.referee) if page.is_guide else ():
            yield markup.Mark(check.start, check.end, check.named_at, partial(self._check, check))

    def aloud(self, words: str) -> SafeString:
        if not (self.board.page.is_guide and words):
            return _NOTHING
        html, step = self._button(actions.Show(words), "Show the table", "run", "Show the table")
        if self.board.page.system.wording.has_chat:
            copy = ' <button type="button" class="run" data-copy-text="{}">Copy for chat</button>'
            html += format_html(copy, " ".join(words.split()))
        return format_html("<p>{}{}</p>", html, _outcome("Shown" if step else ""))

    def under_picture(self, name: str) -> SafeString:
        button = '<button class="run show" form="show-picture" name="picture" value="{}">Show now</button>'
        return format_html(button, name) if self.board.page.is_guide else _NOTHING

    def roll_on(self, table: JournalPage, words: str = "Roll", css: str = "run") -> SafeString:
        html, step = self._button(actions.RollOn(table.key), words, css, f"{words} on {table}")
        html = html if self.board.page.is_guide else _NOTHING  # a player sees only the result
        fact = next((each for each in step.facts if isinstance(each, TableRolled)), None) if step else None
        if step is None or fact is None:
            return html
        result = self._result(table, fact, step.key)
        return html + format_html('<span class="outcome rolled"><b>{}</b> {}</span>', fact.total, result)

    def _result(self, table: JournalPage, fact: TableRolled, step: str) -> str:
        """With buttons of its own, unless the table has been changed since."""
        try:
            found = read_table(hidden.shown(table.text))
        except Refusal:
            found = None
        if found is None or (row := found.row(fact.total)) is None:
            return fact.result
        own = Buttons(self.board, step, self.board.page.is_guide and table.audience != Audience.ALL)
        return markup.phrase(table, row.text, links.of_page(Reader.at(self.board.page.seat), table), own)

    def give(self, treasure: JournalPage, words: str = "Give", css: str = "run") -> SafeString:
        html = self._button(actions.Give(treasure.key), words, css, f"{words}: {treasure}")[0]
        return _outcome("Given") if self.board.is_given(treasure) else html

    def _link(self, route: str, key: str, words: str) -> SafeString:
        url = reverse(route, args=[self.board.page.campaign.pk, key])
        return format_html('<a class="run" href="{}">{}</a>', url, words)

    def _encounter(self, lead: Lead, fight: Thing | None, saved: Thing | None) -> SafeString:
        if fight and fight.status == "prepared":
            words, label = _naming("Start", fight, lead), f"Start {fight.name}"
            return self._button(actions.Start(fight.key), words, "run", label)[0]
        if fight and fight.status != "ended":
            return self._link("fight", fight.key, _naming("To the fight", fight, lead))
        if saved:
            verb = "Start again" if fight else "Start"
            words, label = _naming(verb, saved, lead), f"{verb}: {saved.name}"
            return self._button(actions.Start(saved=saved.key), words, "run", label)[0]
        return self._link("fight", fight.key, _naming("Fought", fight, lead)) if fight else _NOTHING

    def _place(self, lead: Lead, place: Thing) -> SafeString:
        heroes = [hero for hero in self.board.page.scene.heroes.values() if hero.in_play]
        if heroes and all(hero.place == place.key for hero in heroes):
            return self._link("place", place.key, _naming("To the party", place, lead))
        words = _naming("Go there", place, lead)
        return self._button(actions.Go(place.key), words, "run", f"Go there: {place.name}")[0]

    def _for(self, lead: Lead, before: str) -> Iterator[SafeString]:
        if lead.page and lead.page.kind == Kind.TABLE:
            yield self.roll_on(lead.page)
        elif lead.page and lead.page.kind == Kind.TREASURE:
            yield self.give(lead.page)
        things = self.board.names.things(*lead.mentions)
        yield self._encounter(lead, things.get("fight"), things.get(SAVED))
        if place := things.get("place"):
            yield self._place(lead, place)
        if foe := things.get(BESTIARY):
            number = _how_many(before)
            words = f"Add {number}" if number > 1 else "Add"
            yield self.button(
                actions.AddFoes(foe.key, number), _naming(words, foe, lead), f"{words} {foe.name}"
            )

    def after_link(self, lead: Lead, before: str) -> SafeString:
        """A player gets none, so their page is the same whatever the name stands for."""
        found = filter(None, self._for(lead, before)) if self.board.page.is_guide else ()
        return format_html_join("", " {}", ((each,) for each in found))


def _how_many(before: str) -> int:
    """By the words before a foe's name."""
    if not (match := _NUMBER.search(before[-8:].lower())):
        return 1
    return int(match[1]) if match[1] else _SPELT.index(match[2]) + 2


def _naming(words: str, thing: Thing, lead: Lead) -> str:
    """A button says what its thing is called now, if the link does not."""
    is_named = syntax.fold(thing.name) in map(syntax.fold, (lead.source.name, lead.source.title))
    return words if is_named else f"{words}: {thing.name}"


def _outcome(words: str) -> SafeString:
    return format_html(' <span class="outcome">{}</span>', words) if words else _NOTHING
