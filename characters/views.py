from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.forms.fields import given_values
from campaigns.live.visits import Shown, Visit, live
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign
from campaigns.pages import Page
from campaigns.play import notes as notes_view
from campaigns.play import replies, table
from campaigns.play.commandforms import CommandForm
from campaigns.play.dice import fair_die
from campaigns.play.previews import preview
from campaigns.play.views import destination, give, submission_key
from characters.party import fresh_checks
from rules.computer.companions import SetCompanion, may_hand_over, may_let_spend
from rules.core.refusal import Refusal
from rules.heroes.careers import keeps
from rules.heroes.notes import WriteNotes
from rules.views.things import View


class Companion(View, frozen=True):
    """A sheet's switches for the computer."""

    on: bool
    spends: bool
    may_hand_over: bool
    may_let_spend: bool
    may_retire: bool  # though it is not theirs

    @classmethod
    def seen(cls, page: Page, key: str) -> "Companion":
        scene, sender = page.scene, page.sender
        return cls(
            scene.is_companion(key),
            key in scene.world.spenders,
            may_hand_over(scene, sender, key),
            may_let_spend(scene, sender, key),
            keeps(scene, sender, key) and not sender.controls(key),
        )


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
    outcome = table.submit(seat, page.system.ready_hero(page.scene, fair_die), key=submission_key(request))
    go = "" if request.POST.get("stay") else destination(seat, outcome)
    return replies.done(request, seat, outcome.entries, go=go)


def _hero_page(seat: Seat, key: str) -> Page:
    page = Page(seat, about=[key])
    if key not in page.scene.heroes:
        raise Http404
    return page


@live
def sheet(visit: Visit, key: str) -> Shown:
    page = visit.page(about=[key])
    hero = page.scene.heroes.get(key) or page.scene.away.get(key)
    if hero is None or hero.away == "deleted":
        raise Http404
    scene = replace(page.scene, heroes=page.scene.heroes | {key: hero})
    mine, player = page.sender.controls(key) and not hero.away, page.player_of(key)
    sheet = page.system.views.sheet(scene, hero, visit.draft if mine else {})
    checks = {line.roll.throw.label: line for line in fresh_checks(page) if line.who == key and line.roll}
    main = page.draw(
        "characters/sheet.html",
        sheet=sheet,
        checks=list(checks.values()),
        viewer=page.viewer,
        undo=page.undo if mine else None,
        barred=page.barred(hero=key, source=key) if mine else [],
        mine=mine,
        guides_it=page.is_guide and mine,
        keeper=keeps(page.scene, page.sender, key),
        companion=None if hero.away or hero.status == "dead" else Companion.seen(page, key),
        plays_it=key in page.sender.heroes,
        its_fight=page.loaded.fight,
        members=[(pk, str(member)) for pk, member in page.snapshot.members.items()]
        if page.seat.manages
        else [],
        player=str(player or ""),
        player_id=player and player.pk,
        notes=notes_view.Notes(hero.notes, visit.path + "notes/"),
    )
    frame = page.frame(visit.path, visit.match, plan=getattr(sheet, "plan", None), query=visit.query)
    return Shown(hero.name, frame | {"main": main})


@require_POST
@seated()
def notes(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    _hero_page(seat, key)
    return notes_view.save(
        request, seat, WriteNotes, {"hero": key}, lambda: _hero_page(seat, key).scene.heroes[key].notes
    )


def _take_from_computer(seat: Seat, campaign: Campaign, key: str) -> None:
    if key in campaign.world.get("companions", ()):
        with suppress(Refusal):  # it was sent twice
            table.submit(seat, SetCompanion(hero=key))


@require_POST
@seated()
def claim(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with table.locked(seat.campaign) as campaign:
        character = get_object_or_404(campaign.characters.select_related("player__user"), key=key, away="")
        if character.player not in (None, seat.membership):
            raise Refusal(f"Too late: {character.player} plays {character}.")
        character.player = seat.membership
        character.save(update_fields=["player"])
    _take_from_computer(seat, campaign, key)
    at_table = campaign.computer == Campaign.Computer.GUIDE
    go = reverse("table", args=[campaign.pk]) if at_table else character.get_absolute_url()
    return replies.done(request, seat, go=go, text=f"You play {character}.")


@require_POST
@seated(manager=True)
def hand_over(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with table.locked(seat.campaign) as campaign:
        character = get_object_or_404(campaign.characters, key=key)
        members = {str(member.pk): member for member in campaign.memberships.all()}
        if (chosen := request.POST.get("player", "")) and chosen not in members:
            raise Refusal("They are no longer in this campaign.", "player")
        was, character.player = character.player_id, members.get(chosen)
        character.save(update_fields=["player"])
    if character.player_id not in (None, was):
        _take_from_computer(seat, campaign, key)
    return replies.done(request, seat, text=f"{character} is played by {character.player or 'nobody yet'}.")
