"""Whom a member may speak as."""

from collections.abc import Iterator

from campaigns.pages import Page
from rules.core import emblems
from rules.core.refusal import Forbidden, Refusal, require
from rules.core.stored import NAME_LENGTH
from rules.views.faces import Face, foe_face, hero_face
from rules.views.things import View


class Voice(View, frozen=True):
    key: str
    name: str  # as the players know it, like its face
    face: Face


UNSEEN = "A voice"  # a foe that the players cannot see


def _heroes(page: Page) -> Iterator[Voice]:
    for hero in page.scene.heroes.values() if page.is_guide else page.heroes:
        yield Voice(hero.id, hero.name, hero_face(page.scene, hero))


def _foes(page: Page) -> Iterator[Voice]:
    """Those of the fights that are on, or else of the place where the party is."""
    snapshot = page.snapshot
    for site in [fight.key for fight in snapshot.started] or filter(None, [page.current_place]):
        loaded = snapshot.loaded(site)
        seen = {} if loaded.unseen else snapshot.audience(loaded, guide=False).scene.foes
        for foe in snapshot.audience(loaded, guide=True).scene.foes.values():
            if known := seen.get(foe.id):
                yield Voice(foe.id, known.name, foe_face(known, guide=False))
            else:
                yield Voice(foe.id, UNSEEN, Face())


def _all(page: Page) -> list[Voice]:
    return [*_heroes(page), *(_foes(page) if page.is_guide else ())]


def on_offer(page: Page) -> list[Voice]:
    return [each for each in _all(page) if each.name != UNSEEN]


def figure(page: Page, key: str) -> Voice:
    if voice := next((each for each in _all(page) if each.key == key), None):
        return voice
    if page.is_guide:
        raise Refusal(
            "That hero or foe is no longer at the table. Type a name for them.", "speaker", "not-found"
        )
    raise Forbidden("You can speak as yourself, or as a hero of your own.", "speaker")


def named(name: str, *, guide: bool) -> Voice:
    if not guide:
        raise Forbidden("Only a Guide can speak under another name.", "name")
    require(len(name) <= NAME_LENGTH, f"A name has at most {NAME_LENGTH} characters.", "name", "limit")
    return Voice("", name, Face(emblems.guess(name) or emblems.STRANGER))
