"""A place's page, on which it is drawn, stocked and explored."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from msgspec import structs

from campaigns.live.fragments import Drawn
from campaigns.live.visits import Shown, Visit, shows, visit_of
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play.notes import Notes
from places import preview, watching
from rules.places.meeting import foes_of
from rules.talks.standing import has_ended
from rules.talks.views import ending_of, talk_view
from rules.views import keys
from rules.views.exploring import explorer, overlay_for
from rules.views.ground.palette import palette_of
from rules.views.picking import MAP_MODES


class Elsewhere(Http404):
    """The viewer belongs on another page. An open one finds that out as it does for any 404, by asking."""

    def __init__(self, route: str, page: Page, key: str) -> None:
        self.url = reverse(route, args=[page.campaign.pk, key])


def _page(visit: Visit, key: str) -> Page:
    page = visit.page(key)
    if not page.scene.exploring:
        raise Http404
    place = page.scene.the_place()
    if not (page.is_guide or place.lasting):
        raise Http404
    if "look" in visit.query:
        return page
    if place.fight and (page.is_guide or any(each.key == place.fight for each in page.loaded.started)):
        raise Elsewhere("fight", page, place.fight)
    if (
        not page.is_guide
        and page.current_place not in ("", key)
        and not page.sender.heroes & {*page.scene.party}
    ):
        raise Elsewhere("place", page, page.current_place)
    return page


def _draw_watched(page: Page) -> dict[str, list[Drawn]]:
    table, holding_up = page.audience.place_table, page.audience.holding_up
    draw = partial(page.draw, fight_key=table.place.id)
    sides = [side for side in (table.heroes, table.foes) if side.tokens]
    return watching.log_slots(page, page.snapshot.log(table.place.id, guide=page.is_guide)) | {
        "phase": [
            draw(
                "places/_head.html",
                place=table.place,
                holding_up=holding_up,
                since=page.waiting_since,
                deadline=page.deadline,
                talking=bool(page.scene.the_place().story.open),
                empty=not table.heroes.tokens,
                ended=has_ended(page.scene),
            )
        ],
        "rosters": [draw("combat/_roster.html", side=side) for side in sides],
    }


def watched(page: Page) -> dict[str, list[Drawn]]:
    """The slots of combat/_table.html that a whole audience shares."""
    return page.snapshot.once(("place", page.loaded.fight, page.is_guide), lambda: _draw_watched(page))


def guides_notes(page: Page, visit: Visit, text: str) -> Drawn:
    """A place's or a fight's, with who is connected."""
    members = [(pk, str(member)) for pk, member in page.snapshot.members.items()]
    notes = Notes(text, visit.path + "notes/")
    return page.draw("combat/_guide_notes.html", notes=notes, members=members, fight_key=page.loaded.fight)


def _guides_own(page: Page, visit: Visit, key: str) -> dict[str, list[Drawn]]:
    table, place = page.audience.place_table, page.scene.the_place()
    draw = partial(page.draw, fight_key=key)
    tools = {"place": table.place, "has_party": bool(table.heroes.tokens), "has_picture": bool(place.picture)}
    tools["can_forecast"] = bool(place.goal or foes_of(page.scene)) and not has_ended(page.scene)
    return {
        "toolbar": [draw("places/_toolbar.html", barred=page.barred(), undo=page.undo, **tools)],
        "notes": [
            draw("places/_contents.html", contents=keys.contents(page.scene)),
            guides_notes(page, visit, place.notes),
        ],
    }


def _for_the_guide(page: Page, visit: Visit) -> dict[str, Any]:
    key = keys.key_to(page.scene, visit.draft)
    given: dict[str, Any] = {"key": key, "party_is_in": page.current_place}
    if key.spot:
        others = page.campaign.places.filter(lasting=True, deleted=None).exclude(key=page.loaded.fight)
        given["destinations"] = list(others.order_by("name").values_list("key", "name"))
        given["has_bestiary"] = page.campaign.beasts.exists()
    return given


def _draw_table(page: Page, visit: Visit, key: str) -> Drawn:
    table, hero = page.audience.place_table, explorer(page.scene, page.sender, visit.draft)
    slots, given = dict(watched(page)), {}
    mode = next((mode for mode in MAP_MODES if page.is_guide and mode == visit.draft.get("mode")), "")
    actor = hero.token.id if hero else ""
    picked = page.scene.hero(actor).at if hero else None
    if page.is_guide:
        slots |= _guides_own(page, visit, key)
        given = _for_the_guide(page, visit)
        if not hero:
            picked, actor = given["key"].focus, given["key"].foe.token.id if given["key"].foe else ""
    elif page.seat.manages and page.campaign.computer_guides:
        slots["toolbar"] = [page.draw("places/_invite.html")]
    # Each further tap would ask the question again, or walk away from what it is about.
    walks = hero and hero.can_act and not any(each.mine for each in page.viewer.questions)
    taps = mode or ("walk" if walks else "" if page.is_guide else "look")
    speaker = hero.token.id if hero and page.scene.hero(hero.token.id).up else ""
    overlay = overlay_for(page.scene, picked)
    if page.is_guide and not hero:
        overlay = structs.replace(overlay, squares=keys.shaded(page.scene, visit.draft))
    slots["map"] = watching.map_of(page, table.board, taps, watching.layers(page, overlay, actor))
    slots["dock"] = [
        page.draw(
            "places/_dock.html",
            **given,
            fight_key=key,
            place=table.place,
            hero=hero,
            talk=talk_view(page.scene, speaker, beside_the_key=page.is_guide and not hero),
            ending=ending_of(page.scene),
            mode=mode,
            palette=palette_of(page.scene, visit.draft) if mode else None,
            viewer=page.viewer,
            undo=page.undo if page.seat.rewinds and not page.is_guide else None,
            tip=None if mode else page.tip(hero.token.id if hero else ""),
            query=visit.query,
        )
    ]
    return page.draw("combat/fight.html", slots, shared=page.audience.shared, fight_key=key, barred=[])


def _place(visit: Visit, key: str) -> Shown:
    page = _page(visit, key)
    main = (preview.is_wanted(visit) and preview.draw_preview(page, visit)) or _draw_table(page, visit, key)
    return Shown(page.scene.the_place().name, {"header": page.header(visit.path, visit.match), "main": main})


@shows(_place)
@seated()
def place(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    visit = visit_of(request, seat)
    try:
        if ("pick" in request.GET or "square" in request.GET) and not preview.is_wanted(visit):
            scene, picked = _page(visit, key).scene, request.GET.get("pick", "")
            tapped = keys.tap(scene, visit.draft) if seat.is_guide else {"by": picked}
            return redirect(f"{request.path}?{urlencode(tapped)}")
        return visit.render(request)
    except Elsewhere as elsewhere:
        return redirect(elsewhere.url)
