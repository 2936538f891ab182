from django.db.models import Count, Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.forms import PictureForm
from campaigns.live.visits import Shown, Visit, live
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign
from campaigns.pages import Page, onlooker
from campaigns.paging import paged
from campaigns.pictures import uploads
from campaigns.play import notes as notes_view
from campaigns.play import replies, table
from campaigns.play.storage import STARTED
from rules.core.refusal import Refusal
from rules.core.scene import Picture
from rules.fight.managing import SetPicture
from rules.heroes.notes import WriteGuideNotes
from rules.views.things import View


class Listed(View, frozen=True):
    key: str
    name: str
    status: str
    round: int
    foes: int


@live
def fights(visit: Visit) -> Shown:
    page, campaign = visit.page(), visit.seat.campaign
    foes = Count(
        "combatants", filter=Q(combatants__character=None, combatants__hidden__in={False, page.is_guide})
    )
    encounters = campaign.encounters.defer("state", "notes").annotate(foes=foes).order_by("-id")
    main = page.draw(
        "combat/fights.html",
        started=[Listed.of(each) for each in encounters.filter(status__in=STARTED)],
        prepared=[Listed.of(each) for each in encounters.filter(status="prepared")] if page.is_guide else [],
        ended=paged(encounters.filter(status="ended"), visit.query, Listed),
        saved=page.is_guide and campaign.saved_encounters.exists(),
        has_bestiary=page.is_guide and campaign.beasts.exists(),
    )
    return Shown("Encounters", page.frame(visit.path, visit.match) | {"main": main})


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


def _picture(page: Page, name: str) -> FileResponse:
    shown = page.scene.fight and page.scene.fight.picture
    return uploads.response(page.campaign.pk, name, allowed=bool(shown and shown.name == name))


@seated()
def picture(request: HttpRequest, seat: Seat, key: str, name: str) -> FileResponse:
    return _picture(Page(seat, key), name)


def screen_picture(request: HttpRequest, token: str, name: str) -> FileResponse:
    return _picture(onlooker(get_object_or_404(Campaign, screen_token=token)), name)
