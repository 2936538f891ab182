"""A fight's page, and the shared screen."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from campaigns.live.fragments import Drawn
from campaigns.live.visits import Shown, Visit, shows, visit_of
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign
from campaigns.pages import LULL, Page, onlooker
from combat import watching
from places import table as places
from places.watching import layers, map_of
from rules.talks import standing
from rules.talks.views import ending_of, just_said, talk_view
from rules.views.exploits import exploits
from rules.views.ground.palette import palette_of
from rules.views.keys import DoorView, fought_in
from rules.views.picking import Tools
from rules.views.things import Named


def _guides_own(page: Page, visit: Visit, tools: Tools, **given: Any) -> dict[str, list[Drawn]]:
    fight = page.audience.table.fight
    return {
        "toolbar": [page.draw("combat/_toolbar.html", undo=page.undo, fight=fight, tools=tools, **given)],
        "notes": [
            page.draw("places/_fought_in.html", areas=fought_in(page.scene), fight_key=fight.id),
            places.guides_notes(page, visit, page.scene.the_fight().notes),
        ],
    }


def _has_moved_on(page: Page, visit: Visit, place: str) -> bool:
    """Has someone played on in the place while this page showed the fight's end?

    One opened after that is being read on purpose. The computer's steps come too soon to read the result.
    """
    if visit.behind <= 0:
        return False
    entries = page.campaign.entries.filter(undone=None, secret=False)
    end = entries.filter(fight=page.loaded.fight).order_by("-id").values("id")[:1]
    since = entries.filter(fight=place, automatic=False, id__gt=end)
    return 0 < page.snapshot.once((_has_moved_on, page.loaded.fight), since.count) <= visit.behind


def _fight(visit: Visit, key: str) -> Shown:
    page = visit.page(key)
    place, is_over = page.scene.place, page.scene.the_fight().status == "ended"
    back_to = Named(place.id, place.name) if place and place.lasting and is_over else None
    if back_to and _has_moved_on(page, visit, back_to.id):
        raise places.Elsewhere("place", page, back_to.id)
    view, watched = page.audience.fighting(page.sender, visit.draft, page.played), watching.watched(page)
    fight, controls, shared = view.table.fight, view.controls, page.audience.shared
    given: dict[str, Any] = {"fight_key": key, "barred": page.barred()}
    slots = dict(watched.slots)
    if controls.desk:
        given["has_bestiary"] = page.campaign.beasts.exists()
        slots |= _guides_own(page, visit, controls.desk.tools, **given)
    if view.table.board:
        own = layers(page, controls.overlay, controls.actor.id if controls.actor else "")
        slots["map"] = map_of(page, view.table.board, "" if view.marking else controls.mode, own)
    door = place.door(visit.query.get("door", "")) if place and page.is_guide else None
    hero = controls.actor.id if controls.actor and controls.actor.id in page.scene.party else ""
    at_hand = exploits(page.scene, controls.actor.id) if controls.actor and controls.acting else []
    dock = page.draw(
        "combat/_dock.html",
        **given,
        view=controls,
        palette=palette_of(page.scene, visit.draft) if controls.mode in ("paint", "picture") else None,
        viewer=page.viewer,
        tip=page.tip(controls=controls),
        fight=fight,
        holding_up=page.audience.holding_up,
        marking=view.marking,
        query=visit.query,
        undo=None if page.is_guide else page.undo,
        has_loot=bool(page.scene.tags),
        rewards=watched.rewards,
        shared=shared,
        talk=talk_view(page.scene, hero if controls.acting else "", beside_the_key=page.is_guide),
        due_talk=standing.due(page.scene) if page.is_guide else None,
        door=door and DoorView.of(door),
        exploits=[each for each in at_hand if not each.seldom],
        seldom=[each for each in at_hand if each.seldom],
        back_to=back_to,
    )
    main = page.draw("combat/fight.html", slots | {"dock": [dock]}, shared=shared, **given)
    return Shown(fight.name, {"header": page.header(visit.path, visit.match), "main": main})


@shows(_fight)
@seated()
def fight(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    visit = visit_of(request, seat)
    if "pick" in request.GET or "square" in request.GET:
        page = visit.page(key)
        tapped = page.audience.tap(page.sender, visit.draft, page.played)
        tapped = {name: value for name, value in tapped.items() if name not in ("doorway", "door")}
        if seat.is_guide and request.GET.get("doorway"):
            tapped["door"] = request.GET["doorway"]
        return redirect(f"{request.path}?{urlencode(tapped, doseq=True)}")
    try:
        return visit.render(request)
    except places.Elsewhere as elsewhere:
        return redirect(elsewhere.url)
    except Http404:  # as when the owner undoes the step that began it
        if seat.campaign.computer_guides and (place := Page(seat).current_place):
            return redirect("place", seat.campaign.pk, place)
        raise


def _report(page: Page) -> list[str]:
    """Of a fight that has just ended, in a game that writes one."""
    since = timezone.now() - LULL
    steps = (step for step in page.snapshot.recent if step.created > since and not step.undone)
    lines = (line for step in steps for line in step.seen(guide=False))
    return next((line.chat for line in lines if line.kind == "finish"), [])


def _screen(visit: Visit, token: str) -> Shown:
    page = onlooker(visit.seat.campaign, visit.snapshot)
    given = {"shared": page.audience.shared, "showing_revision": page.showing_revision}
    if key := page.scene.site_id:
        exploring = page.scene.exploring
        table = page.audience.place_table if exploring else page.audience.table
        watched = places.watched(page) if exploring else watching.watched(page).slots
        slots = {**watched, "map": map_of(page, table.board, screen=token)}
        told: dict[str, Any] = {"talk": talk_view(page.scene) if exploring else just_said(page.scene)}
        told["ending"] = ending_of(page.scene) if exploring else None
        main = page.draw("combat/_screen.html", slots, fight_key=key, **given, **told)
    else:
        sheets = [each for each in page.audience.glances if each.record.status != "dead"]
        main = page.draw("combat/_screen.html", sheets=sheets, report=_report(page), **given)
    return Shown("Shared screen", {"main": main})


@shows(_screen)
def screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, screen_token=token)
    if request.headers.get("X-Revision") == str(campaign.revision):
        return HttpResponse(status=204)
    return visit_of(request, Seat.of_onlooker(campaign)).render(request, "combat/screen.html", token=token)
