"""A campaign's things, as one viewer may know them.

A player's foes and areas come only from scenes that their `Page` has masked, and never from rows.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

import msgspec
from django.urls import reverse

from campaigns.pages import Page
from combat.models import Combatant, Encounter
from journal import searching
from journal.readers import Reader
from library.search.hits import Hit, holds, in_order
from places.models import Place, Resident
from rules.places.state import Area, Treasure
from rules.text import reference

MOST = 8  # of each kind
LATEST = 4  # encounters, and places, whose scenes are read for a player


def _url(page: Page, route: str, *args: str, **query: object) -> str:
    return f"{reverse(route, args=[page.campaign.pk, *args])}?{urlencode(query)}".removesuffix("?")


def _mentions(name: str, url: str, detail: str, texts: Iterable[str], words: list[str]) -> Iterator[Hit]:
    """A hit if it has the words in its name, or else between that and its texts."""
    text = "\n\n".join(texts)
    if holds(name, words):
        yield Hit(name, url, detail)
    elif text.strip() and holds(f"{name} {text}", words):
        yield Hit(name, url, detail and f"{detail}: ", searching.excerpt(text, words))


def heroes(page: Page, words: list[str]) -> list[Hit]:
    found = (hero for hero in page.scene.heroes.values() if holds(hero.name, words))
    return in_order((Hit(hero.name, _url(page, "hero", hero.id)) for hero in found), words)


def _encounters(page: Page) -> list[tuple[str, str, str, str]]:
    """Each one's key, name, status and Guide's notes, the newest first."""
    unknown = [Encounter.Status.DELETED, *([] if page.is_guide else [Encounter.Status.PREPARED])]
    rows = page.campaign.encounters.exclude(status__in=unknown).order_by("-id")
    return list(rows.values_list("key", "name", "status", "notes"))


def encounters(page: Page, words: list[str]) -> list[Hit]:
    found = (
        hit
        for key, name, status, notes in _encounters(page)
        for hit in _mentions(
            name, _url(page, "fight", key), status.capitalize(), [notes] if page.is_guide else [], words
        )
    )
    return sorted(in_order(found, words), key=lambda hit: bool(hit.excerpt))


def _places(page: Page) -> dict[str, str]:
    """Their names by their keys: where the party is, and then the newest."""
    rows = page.campaign.places.filter(deleted=None, lasting=True).order_by("-id")
    known = rows if page.is_guide else rows.filter(status=Place.Status.VISITED)
    return dict(sorted(known.values_list("key", "name"), key=lambda each: each[0] != page.current_place))


def _look(page: Page, key: str, **query: object) -> str:
    """Without `look`, a player is led on to where the party is."""
    elsewhere = not page.is_guide and key != page.current_place
    return _url(page, "place", key, **({"look": 1} if elsewhere else query))


def _seen(page: Page, key: str) -> Page:
    return Page(page.seat, key, snapshot=page.snapshot)


def _prepared(page: Page, names: dict[str, str], words: list[str]) -> Iterator[Hit]:
    """All that a Guide has written in those places: notes, areas' words and treasure."""
    rows = page.campaign.places.filter(key__in=names)
    for key, notes, areas, treasures in rows.values_list("key", "notes", "state__areas", "state__treasures"):
        inside = f"In {names[key]}"
        yield from _mentions(names[key], _look(page, key), "", [notes], words)
        for area in msgspec.convert(areas or (), list[Area]):
            name, url = area.name or f"Area {area.number}", _look(page, key, area=area.number)
            yield from _mentions(name, url, inside, [area.read_aloud, area.notes], words)
        for each in msgspec.convert(treasures or (), list[Treasure]):
            url = _look(page, key, at="{},{}".format(*each.at))
            yield from _mentions(each.name or "Treasure", url, inside, [each.names, each.items], words)


def _explored(page: Page, names: dict[str, str]) -> Iterator[Hit]:
    yield from (Hit(name, _look(page, key)) for key, name in names.items())
    for key in list(names)[:LATEST]:
        areas = _seen(page, key).scene.the_place().areas
        yield from (Hit(each.name, _look(page, key), f"In {names[key]}") for each in areas)


def places(page: Page, words: list[str]) -> list[Hit]:
    """Whole places come before their parts."""
    names = _places(page)
    explored = (hit for hit in _explored(page, names) if holds(hit.name, words))
    found = in_order(_prepared(page, names, words) if page.is_guide else explored, words)
    return sorted(found, key=lambda hit: (bool(hit.excerpt), bool(hit.detail)))


def _gathered(foes: Iterable[tuple[str, str]], url: str, site: str) -> Iterator[Hit]:
    """Ghoul 1 and Ghoul 2 are one result."""
    kinds = defaultdict(list)
    for name, foe in foes:
        kinds[re.sub(r" ([0-9]+|[A-Z])$", "", name)].append((name, foe))
    for kind, ((first, foe), *others) in kinds.items():
        at = f"{url}?{urlencode({'by': foe})}" if foe else url
        yield Hit(kind, at, f"{len(others) + 1} in {site}") if others else Hit(first, at, f"In {site}")


def _guides_foes(page: Page) -> dict[str, list[tuple[str, str]]]:
    """Their names and ids, by the key of their encounter or place."""
    columns = ("key", "name", "state__true_name")
    fighting = Combatant.objects.filter(encounter__campaign=page.campaign, character=None).order_by("order")
    living = Resident.objects.filter(place__campaign=page.campaign).order_by("order")
    found = defaultdict(list)
    for site, key, name, true_name in (
        *fighting.values_list("encounter__key", *columns),
        *living.values_list("place__key", *columns),
    ):
        found[site].append((f"{name} ({true_name})" if true_name else name, key))
    return found


def foes(page: Page, words: list[str]) -> list[Hit]:
    """A Guide's result picks the foe on its map."""
    fights = [(key, name, _url(page, "fight", key)) for key, name, *_ in _encounters(page)]
    lasting = [(key, name, _look(page, key)) for key, name in _places(page).items()]
    if page.is_guide:
        sites, known = [*fights, *lasting], _guides_foes(page)
    else:
        sites = [*fights[:LATEST], *(each for each in lasting if each[0] == page.current_place)]
        known = {key: [(foe.name, "") for foe in _seen(page, key).scene.foes.values()] for key, *_ in sites}
    found = [
        hit
        for key, site, url in sites
        for hit in _gathered((each for each in known[key] if holds(each[0], words)), url, site)
    ]
    return in_order(found, words)


def homebrew(page: Page, words: list[str]) -> list[Hit]:
    found = (
        Hit(design.name, f"{_url(page, 'homebrew')}#design-{design.id}", kind.noun.capitalize())
        for kind in (page.system.workshop.kinds.values() if page.is_guide else ())
        for design in kind.all_in(page.scene)
        if holds(design.name, words)
    )
    return in_order(found, words)


def journal(page: Page, words: list[str]) -> list[Hit]:
    """One more than is shown, at most, since each needs its text read."""
    reader = Reader.at(page.seat)
    ids = searching.search(reader.pages(), words, hidden_too=reader.guide)[: MOST + 1]
    leaves = reader.pages().defer("folded_text", "folded_hidden").in_bulk(ids)
    return [
        Hit(leaf.title, leaf.get_absolute_url(), excerpt=searching.excerpt(leaf.text, words))
        for leaf in (leaves[pk] for pk in ids if pk in leaves)
    ]


def rules(page: Page, words: list[str]) -> list[Hit]:
    sections = page.system.views.reference(page.scene)
    found = reference.search(sections, " ".join(words))
    if found is sections:  # nothing but punctuation was typed
        return []
    listed = {hit.name for hit in homebrew(page, words)}  # the reference has them too
    hits = [
        Hit(rule.name, _url(page, "reference", q=rule.name), rule.text)
        for section in found
        for rule in section.rules
        if rule.name not in listed
    ]
    return sorted(hits, key=lambda hit: not holds(hit.name, words))
