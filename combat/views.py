from functools import cache
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import prepared
from campaigns.audiences import Audience, players_view
from campaigns.forms import PictureForm
from campaigns.live import pushes
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Membership
from campaigns.pages import Page, draft_of
from campaigns.pictures import uploads
from campaigns.play import notes as notes_view
from campaigns.play import replies, table
from combat.models import STARTED
from combat.pushes import shared_context
from rules.core.refusal import Refusal
from rules.core.scene import Picture
from rules.fight.managing import SetPicture
from rules.heroes.notes import WriteGuideNotes


@seated()
def fights(request: HttpRequest, seat: Seat) -> HttpResponse:
    foes = Count("combatants", filter=Q(combatants__character=None))
    encounters = seat.campaign.encounters.defer("state", "notes").annotate(foes=foes).order_by("-id")
    context = {
        "started": encounters.filter(status__in=STARTED),
        "prepared": encounters.filter(status="prepared") if seat.is_guide else (),
        "saved": seat.campaign.saved_encounters.exists() if seat.is_guide else False,
        "has_bestiary": seat.is_guide and seat.campaign.beasts.exists(),
        "ended": Paginator(encounters.filter(status="ended"), 20).get_page(request.GET.get("page")),
    }
    return Page(seat).render(request, "combat/fights.html", context)


@cache
def _members() -> prepared.Objects[Membership]:
    return prepared.Objects(
        Membership.objects.filter(campaign=prepared.number("campaign")).order_by("id"), "user"
    )


@seated()
def fight(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    held = request.headers.get("X-Held")
    page = Page(seat, key, at_hand=pushes.as_pushed(seat.campaign, key) if held else None)
    draft = draft_of(request.GET)
    asking = next((each for each in page.questions if each.question.marking and each.fight == key), None)
    marking = asking.question.marking if asking else None
    if "pick" in draft or "square" in draft:
        tapped = page.system.tap(page.scene, page.sender, draft, marking)
        return redirect(f"{request.path}?{urlencode(tapped, doseq=True)}")
    view = page.system.fight(page.scene, page.sender, draft, marking)
    context = {"view": view, "fight_key": key, "fight": page.scene.fight, "marking": asking}
    context |= {"cues": page.own_cues(view), "frame": page.frame(request)}
    context["held"] = held == f"{seat.campaign.revision} {context['frame']}"
    if seat.is_guide:
        context["notes"] = notes_view.Notes(page.scene.the_fight().notes, request.path + "notes/")
        context["has_bestiary"] = seat.campaign.beasts.exists()
        context["members"] = _members()(campaign=seat.campaign.pk)
    return page.render(request, "combat/fight.html", context)


@require_POST
@seated(guide=True)
def notes(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return notes_view.save(
        request, seat, WriteGuideNotes, {}, lambda: Page(seat, key).scene.the_fight().notes, key
    )


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def upload_picture(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)
    form = PictureForm(request.POST, request.FILES) if request.method == "POST" else PictureForm()
    if form.is_valid():
        try:
            SetPicture().check(page.scene)
            upload = form.cleaned_data["picture"]
            name, width, height = uploads.store(seat.campaign.pk, upload, upload.size)
            with uploads.dropped_if_refused(seat.campaign.pk, name):
                table.submit(seat, SetPicture(picture=Picture(name=name, ratio=height / width)), fight=key)
            return redirect(reverse("fight", args=[seat.campaign.pk, key]) + "?mode=picture")
        except Refusal as refusal:
            form.add_error("picture", refusal.reason)
    context = {"form": form, "title": "Background picture", "button": "Upload"}
    return page.render(request, "campaigns/form.html", context, replies.UNPROCESSABLE if form.errors else 200)


def _picture(audience: Audience, name: str) -> FileResponse:
    shown = audience.scene.fight and audience.scene.fight.picture
    return uploads.response(audience.campaign.pk, name, allowed=bool(shown and shown.name == name))


@seated()
def picture(request: HttpRequest, seat: Seat, key: str, name: str) -> FileResponse:
    return _picture(Page(seat, key), name)


def screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, screen_token=token)
    if request.headers.get("X-Revision") == str(campaign.revision):
        return HttpResponse(status=204)
    audience = players_view(campaign)
    context = shared_context(audience) if audience.scene.fight else {"campaign": campaign}
    return render(request, "combat/screen.html", context | {"token": token})


def screen_picture(request: HttpRequest, token: str, name: str) -> FileResponse:
    return _picture(players_view(get_object_or_404(Campaign, screen_token=token)), name)
