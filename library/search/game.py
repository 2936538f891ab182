"""A campaign's things, as one viewer may know them.

A player's foes and areas come only from scenes that their `Page` has masked, and never from rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from django.urls import reverse

from campaigns.pages import Page
from combat.models import Combatant, Encounter
from journal import searching
from journal.readers import Reader
from library.search.hits import Hit, holds, in_order
from places.models import Place, Resident
from rules.text import reference

MOST = 8  # of each kind
LATEST = 4  # encounters, and places, whose scenes are read for a player


def _url(page: Page, route: str, *args: str, **query: object) -> str:
    return f"{reverse(route, args=[page.campaign.pk, *args])}?{urlencode(query)}".removesuffix("?")


def heroes(page: Page, words: list[str]) -> list[Hit]:
    found = (hero for hero in page.scene.heroes.values() if holds(hero.name, words))
    return in_order((Hit(hero.name, _url(page, "hero", hero.id)) for hero in found), words)


def _encounters(page: Page) -> list[tuple[str, str, str]]:
    """Each one's key, name and status, the newest first."""
    unknown = [Encounter.Status.DELETED, *([] if page.is_guide else [Encounter.Status.PREPARED])]
    rows = page.campaign.encounters.exclude(status__in=unknown).order_by("-id")
    return list(rows.values_list("key", "name", "status"))


def encounters(page: Page, words: list[str]) -> list[Hit]:
    found = (each for each in _encounters(page) if holds(each[1], words))
    return in_order((Hit(name, _url(page, "fight", key), s.capitalize()) for key, name, s in found), words)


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


def _areas(page: Page, names: dict[str, str]) -> Iterator[tuple[str, int, str]]:
    """Each one's place, number and name."""
    if page.is_guide:
        for key, areas in page.campaign.places.filter(key__in=names).values_list("key", "state__areas"):
            yield from ((key, each["number"], each.get("name", "")) for each in areas or ())
    else:
        for key in list(names)[:LATEST]:
            yield from ((key, each.number, each.name) for each in _seen(page, key).scene.the_place().areas)


def places(page: Page, words: list[str]) -> list[Hit]:
    names = _places(page)
    whole = (Hit(name, _look(page, key)) for key, name in names.items() if holds(name, words))
    parts = (
        Hit(name, _look(page, key, area=number) if page.is_guide else _look(page, key), f"In {names[key]}")
        for key, number, name in _areas(page, names)
        if holds(name, words)
    )
    return [*in_order(whole, words), *in_order(parts, words)]


def _gathered(names: Iterable[str], url: str, site: str) -> Iterator[Hit]:
    """Ghoul 1 and Ghoul 2 are one result."""
    kinds = defaultdict(list)
    for name in names:
        kinds[name.rstrip("0123456789 ") or name].append(name)
    for kind, (first, *others) in kinds.items():
        yield Hit(kind, url, f"{len(others) + 1} in {site}") if others else Hit(first, url, f"In {site}")


def _guides_foes(page: Page) -> dict[str, list[str]]:
    """Their names, by the key of their encounter or place."""
    columns = ("name", "state__true_name")
    fighting = Combatant.objects.filter(encounter__campaign=page.campaign, character=None).order_by("order")
    living = Resident.objects.filter(place__campaign=page.campaign).order_by("order")
    found = defaultdict(list)
    for key, name, true_name in (
        *fighting.values_list("encounter__key", *columns),
        *living.values_list("place__key", *columns),
    ):
        found[key].append(f"{name} ({true_name})" if true_name else name)
    return found


def foes(page: Page, words: list[str]) -> list[Hit]:
    fights = [(key, name, _url(page, "fight", key)) for key, name, _ in _encounters(page)]
    lasting = [(key, name, _look(page, key)) for key, name in _places(page).items()]
    if page.is_guide:
        sites, names = [*fights, *lasting], _guides_foes(page)
    else:
        sites = [*fights[:LATEST], *(each for each in lasting if each[0] == page.current_place)]
        names = {key: [foe.name for foe in _seen(page, key).scene.foes.values()] for key, *_ in sites}
    found = [
        hit
        for key, site, url in sites
        for hit in _gathered((name for name in names[key] if holds(name, words)), url, site)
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
        Hit(leaf.title, leaf.get_absolute_url(), excerpt=searching.excerpt(leaf, words))
        for leaf in (leaves[pk] for pk in ids if pk in leaves)
    ]


def rules(page: Page, words: list[str]) -> list[Hit]:
    sections = page.system.views.reference(page.scene)
    found = reference.search(sections, " ".join(words))
    if found is sections:  # nothing but punctuation was typed
        return []
    hits = [
        Hit(rule.name, _url(page, "reference", q=rule.name), rule.text)
        for section in found
        for rule in section.rules
    ]
    return sorted(hits, key=lambda hit: not holds(hit.name, words))
