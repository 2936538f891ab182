"""What the viewer may do now, each as a POST that is ready to send."""

from collections.abc import Iterator
from typing import Any, Literal
from urllib.parse import urlencode

import msgspec
from django.urls import reverse
from msgspec import Struct, structs

from campaigns.pages import Page
from rules.core.commands import AnyCommand, Given
from rules.core.refusal import Refusal
from rules.ground.grid import Square
from rules.talks.commands import LeaveTalk, ResumeTalk
from rules.talks.views import talk_view
from rules.views.audience import Asking
from rules.views.exploits import exploits
from rules.views.exploring import explorer
from rules.views.picks import Ready, ReadyKind

Kind = Literal[ReadyKind, "answer", "undo", "redo"]


class Action(Struct):
    """POST `body` to `url`. If there are `squares`, the body's `to` can be any of them instead.

    `chance` is that of success, in percent.
    """

    kind: Kind
    label: str
    url: str
    body: dict[str, Any] = {}
    detail: str = ""
    chance: int | None = None
    squares: list[Square] = []


def _url(page: Page, route: str, *parts: str) -> str:
    return reverse(f"api-{route}", args=[page.campaign.pk, *parts])


def _is_allowed(page: Page, command: AnyCommand) -> bool:
    try:
        command.authorize(page.scene, page.sender)
        command.check(page.scene)
    except Refusal:
        return False
    return True


def _action(page: Page, ready: Ready) -> Action:
    """The stamp has a late POST refused, where it would be played in the next phase."""
    command, fight = ready.command, page.scene.fight
    given = (each.name for each in structs.fields(command) if getattr(command, each.name) != each.default)
    body = {"do": command.key()} | msgspec.to_builtins({name: getattr(command, name) for name in given})
    body |= {"stamp": fight.stamp} if fight and hasattr(command, "stamp") else {}
    url = f"{_url(page, 'commands')}?{urlencode({'site': page.scene.site_id})}"
    return Action(ready.kind, ready.label, url, body, ready.detail, ready.chance, list(ready.squares))


def _on_the_spot(page: Page, hero: str) -> Iterator[Ready]:
    if talk := talk_view(page.scene, hero):
        for offer in talk.offers:
            yield Ready("talk", offer.label, offer.command, offer.cost, offer.chance if offer.check else None)
        if talk.leave:
            yield Ready("talk", talk.leave, LeaveTalk(hero=hero, talk=talk.key))
        yield from (Ready("talk", each.name, ResumeTalk(hero=hero, talk=each.id)) for each in talk.aside)
    yield from (
        Ready("explore", each.label, each.command, each.detail) for each in exploits(page.scene, hero)
    )


def _guiding(page: Page) -> Iterator[Ready]:
    """A fight is ended with the rewards that its form opens with."""
    scene, over = page.scene, page.audience.table.phase.won or not any(h.up for h in page.scene.fighters())
    for name in ("start", "resume", *(["finish"] if over and scene.the_fight().started else [])):
        kind = page.system.commands[name]
        hints = kind.hints(scene, page.sender, {})
        values = {field: hint.initial for field, hint in hints.items() if hint.initial is not None}
        yield Ready("guide", kind.title, msgspec.convert(values, kind))


def _offered(page: Page, found: list[Ready]) -> list[Action]:
    return [_action(page, each) for each in found if _is_allowed(page, each.command)]


def in_a_fight(page: Page, draft: Given) -> tuple[str | None, list[Action]]:
    """Also whose they are."""
    controls = page.system.views.controls(page.scene, page.sender, draft, None)
    actor, found = controls.actor, list(_guiding(page)) if page.is_guide else []
    found += page.system.views.ready(page.scene, page.sender, draft)
    if actor and controls.acting and actor.id in page.scene.party:
        found += _on_the_spot(page, actor.id)
    return actor.id if actor else None, _offered(page, found)


def in_a_place(page: Page, draft: Given) -> tuple[str | None, list[Action]]:
    if (hero := explorer(page.scene, page.sender, draft)) is None:
        return None, []
    key, url = hero.token.id, _url(page, "exit", page.scene.the_place().id)
    ways = [Action("explore", way.label, url, {"hero": key, "at": way.at}) for way in hero.ways_out]
    return key, _offered(page, list(_on_the_spot(page, key)) if hero.can_act else []) + ways


def answers(page: Page, asking: Asking) -> list[Action]:
    question, url = asking.question, _url(page, "answer", asking.key)
    body = {"question": question.key}
    if marking := question.marking:
        return [Action("answer", "Confirm", url, {**body, "squares": marking.proposed})]
    if not question.options:
        return [Action("answer", "Roll for me", url, body)]
    return [
        Action(
            *("answer", each.label, url, body | {"option": each.key}),
            *(" · ".join(filter(None, (each.cost, each.detail))), each.chance),
        )
        for each in question.options
        if not each.why_not
    ]


def rewinding(page: Page) -> Iterator[Action]:
    if back := page.undo.back:
        yield Action("undo", back.text, _url(page, "undo", back.key))
    if again := page.undo.again:
        yield Action("redo", again.text, _url(page, "redo", again.key))
