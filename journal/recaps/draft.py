"""The night's tally in Markdown."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from itertools import starmap

from django.db.models import Q

from campaigns.models import Campaign
from journal.models import Audience, Kind
from journal.recaps.tally import NO_FIGHT, Tally
from journal.syntax import escape
from rules.core.wording import several, tag_words
from rules.text.words import count, listed

MAX_PAGES = 30


def _named(tally: Tally, heroes: Collection[str]) -> str:
    return listed(name for hero, name in tally.names.items() if hero in heroes)


def _alike(tally: Tally, numbers: Counter[str]) -> list[tuple[int, str]]:
    """Each number above 0, the largest first, with the heroes who have it."""
    heroes = defaultdict(list)
    for hero, number in (+numbers).most_common():
        heroes[number].append(hero)
    return [(number, names) for number, alike in heroes.items() if (names := _named(tally, alike))]


def _times(number: int) -> str:
    return {1: "", 2: " twice"}.get(number, f" {number} times")


def _twenties(number: int) -> str:
    return f"{number} natural 20s" if number > 2 else f"a natural 20{_times(number)}"


def _fates(tally: Tally, fight: str) -> list[str]:
    dead = [hero for hero, where in tally.deaths.items() if where == fight]
    falls = Counter({hero: number for hero, number in tally.falls[fight].items() if hero not in dead})
    lines = [f"{names} went down{_times(number)}." for number, names in _alike(tally, falls)]
    if died := _named(tally, dead):
        lines.append(f"{died} died.")
    return lines


def _growth(tally: Tally) -> list[str]:
    reached = Counter({hero: levels[-1] for hero, levels in tally.levels.items() if levels[-1] > levels[0]})
    earned = [f"{amount} XP for {names}." for amount, names in _alike(tally, tally.xp)]
    return earned + [f"{names} reached level {level}." for level, names in _alike(tally, reached)]


def _opening(tally: Tally) -> str:
    # A ready hero who was left behind all night has joined nobody.
    arrivals = tally.arrivals & tally.present if tally.present else tally.arrivals
    old, new = _named(tally, tally.present - arrivals), _named(tally, arrivals)
    return escape(" ".join(filter(None, [old and f"With {old}.", new and f"{new} joined the party."])))


def _loot(tally: Tally) -> Iterable[str]:
    holders = {"": "the party’s stash"} | tally.names
    for holder, haul in tally.hauls.items():
        things = [*tag_words(haul.minors, haul.majors), *starmap(several, haul.items.items())]
        if things and holder in holders:
            yield f"{listed(things)} for {holders[holder]}."
    for text, number in tally.loot.items():
        yield text if number == 1 else f"{text.removesuffix('.')} ({count(number, 'time')})."


def _farewells(tally: Tally) -> Iterable[str]:
    for hero, how in tally.farewells.items():
        if hero in tally.names:
            yield f"{tally.names[hero]} {'retired' if how == 'retired' else 'was laid to rest'}."


def _sections(tally: Tally) -> Iterable[tuple[str, Iterable[str]]]:
    story, ending = tally.story.parts()
    yield "The story", story
    for key, battle in tally.battles.items():
        fates = [] if battle.report else _fates(tally, key)
        yield battle.name, [*battle.outcome(), *battle.deeds(tally.names), *fates]
    yield "Mishaps", _fates(tally, NO_FIGHT)
    yield "The end", ending
    yield "Luck", [f"{names} rolled {_twenties(n)}." for n, names in _alike(tally, tally.twenties)]
    yield "Loot", _loot(tally)
    yield "Levels", _growth(tally)
    yield "Farewells", _farewells(tally)


def _journal(campaign: Campaign, span: tuple[datetime, datetime]) -> list[str]:
    """Links to the pages for everyone that were written, revealed or finished."""
    pages = campaign.pages.filter(audience=Audience.ALL, deleted=None).exclude(kind=Kind.RECAP)
    touched = pages.filter(Q(updated__range=span) | Q(versions__created__range=span)).distinct()
    groups = defaultdict(list)
    for _, title, kind, done in touched.order_by("pk").values_list("pk", "title", "kind", "done")[:MAX_PAGES]:
        group = "Quests done" if done else "Quests open" if kind == Kind.QUEST else "New or added to"
        groups[group].append(f"[[{title}]]")
    return [f"{group}: {listed(links)}." for group, links in sorted(groups.items(), reverse=True)]


def draft(campaign: Campaign, start: datetime, end: datetime) -> str:
    tally = Tally(campaign, end)
    entries = campaign.entries.filter(created__range=(start, end), undone=None, secret=False)
    for entry in entries.order_by("id").iterator():
        tally.add(entry)
    sections = [(escape(heading), [*map(escape, lines)]) for heading, lines in _sections(tally)]
    sections.append(("In the journal", _journal(campaign, (start, end))))
    written = [
        f"## {heading}\n\n" + "\n".join(f"- {line}" for line in lines) for heading, lines in sections if lines
    ]
    return "\n\n".join(filter(None, [_opening(tally), *written])) or "No fights, loot or levels this time."
