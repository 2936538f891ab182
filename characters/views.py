from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.members.seats import Seat, seated
from campaigns.models import Entry
from campaigns.pages import Page, draft_of
from campaigns.play import notes as notes_view
from campaigns.play import replies, table
from campaigns.play.commandforms import CommandForm, given_values
from campaigns.play.dice import fair_die
from campaigns.play.previews import preview
from campaigns.play.views import destination, give, submission_key
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.heroes.notes import WriteNotes

RECENT = 6
CHECKS_WITHIN = 16  # steps; enough for a whole party's checks and what comes of them
CHECKS_LAST = timedelta(minutes=10)


def _fresh_checks(log: list[tuple[Entry, list[Event]]]) -> dict[str | None, Event]:
    """Each hero's latest."""
    since = timezone.now() - CHECKS_LAST
    fresh = (events for entry, events in reversed(log) if entry.created > since and not entry.undone)
    return {event.who: event for events in fresh for event in events if event.kind == "check" and event.roll}


@seated()
def party(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    members = {
        member.pk: member for member in seat.campaign.memberships.select_related("user").order_by("id")
    }
    heroes = sorted(
        page.scene.heroes.values(), key=lambda h: (h.status == "dead", h.id not in page.sender.heroes)
    )
    waiting = [hero for hero in page.scene.away.values() if hero.away == "waiting"]
    arriving = [hero for hero in waiting if hero.id in page.sender.heroes and not seat.is_guide]
    log = page.log(page.entries()[:CHECKS_WITHIN])
    checks = _fresh_checks(log)
    context = {
        "sheets": [
            (
                page.system.sheet(page.scene, h, {}),
                members.get(page.loaded.players[h.id] or 0),
                checks.get(h.id),
            )
            for h in heroes
        ],
        "shared": page.system.party(page.scene),
        "former": [hero for hero in page.scene.away.values() if hero.away != "deleted"],
        "waiting": waiting,
        "arriving": arriving,
        "needs_hero": not (seat.is_guide or arriving or any(h.status != "dead" for h in page.heroes)),
        "alone": len(members) == 1,
        "unclaimed": any(h.status != "dead" and not page.loaded.players[h.id] for h in heroes),
        "log": log[:RECENT],
    }
    return page.render(request, "characters/party.html", context)


@require_http_methods(["GET", "POST"])
@seated()
def build(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    kind = page.system.commands["create-hero"]

    hints = partial(kind.hints, page.scene, page.sender)

    def show(form: CommandForm, status: int = 200) -> HttpResponse:
        values = {name: form[name].value() for name in form.fields}
        trial = CommandForm(kind, form.hints, initial=values).as_shown(name="?")  # numbers need no name
        context = {"form": form, "preview": preview(page, trial)}
        return page.render(request, "characters/build.html", context, status)

    data = request.POST if request.method == "POST" else request.GET
    changed = data.get("roll") or request.headers.get("X-Changed", "")
    values = page.system.propose_hero(given_values(kind, data), changed, fair_die)
    if request.method == "POST" and not changed:
        return give(request, seat, kind, hints, show, values)
    return show(CommandForm(kind, hints(values), initial=values))


@require_POST
@seated()
def ready_hero(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    try:
        outcome = table.submit(
            seat, page.system.ready_hero(page.scene, fair_die), key=submission_key(request)
        )
    except Refusal as refusal:
        return replies.refused(request, seat, refusal)
    go = "" if request.POST.get("stay") else destination(seat, outcome)
    return replies.done(request, seat, outcome.entries, go=go)


def _hero_page(seat: Seat, key: str) -> Page:
    page = Page(seat, about=[key])
    if key not in page.scene.heroes:
        raise Http404
    return page


@seated()
def sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, about=[key])
    hero = page.scene.heroes.get(key) or page.scene.away.get(key)
    if hero is None or hero.away == "deleted":
        raise Http404
    scene = replace(page.scene, heroes=page.scene.heroes | {key: hero})
    mine = page.sender.controls(key) and not hero.away
    members = list(seat.campaign.memberships.select_related("user").order_by("id"))
    context = {
        "hero": hero,
        "sheet": page.system.sheet(scene, hero, draft_of(request.GET) if mine else {}),
        "mine": mine,
        "guides_it": seat.is_guide and mine,
        "keeper": page.sender.controls(key),
        "members": members,
        "player": next((member for member in members if member.pk == page.loaded.players[key]), None),
        "notes": notes_view.Notes(hero.notes, request.path + "notes/"),
    }
    return page.render(request, "characters/sheet.html", context)


@require_POST
@seated()
def notes(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    _hero_page(seat, key)
    return notes_view.save(
        request, seat, WriteNotes, {"hero": key}, lambda: _hero_page(seat, key).scene.heroes[key].notes
    )


@require_POST
@seated()
def claim(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with table.locked(seat.campaign) as campaign:
        character = get_object_or_404(campaign.characters.select_related("player__user"), key=key, away="")
        if character.player not in (None, seat.membership):
            return replies.refused(request, seat, Refusal(f"Too late: {character.player} plays {character}."))
        character.player = seat.membership
        character.save(update_fields=["player"])
    return replies.done(request, seat, go=character.get_absolute_url(), text=f"You play {character}.")


@require_POST
@seated(guide=True)
def hand_over(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with table.locked(seat.campaign) as campaign:
        character = get_object_or_404(campaign.characters, key=key)
        members = {str(member.pk): member for member in campaign.memberships.all()}
        if (chosen := request.POST.get("player", "")) and chosen not in members:
            return replies.refused(request, seat, Refusal("They are no longer in this campaign.", "player"))
        character.player = members.get(chosen)
        character.save(update_fields=["player"])
    return replies.done(request, seat, text=f"{character} is played by {character.player or 'nobody yet'}.")
