"""A hero's portrait. Every member may see it."""

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.forms import PictureForm
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.pictures import uploads
from campaigns.play import replies, table
from rules.core.refusal import Refusal
from rules.heroes.careers import SetPortrait


@seated()
def upload(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat)
    if key not in page.scene.heroes:
        raise Http404
    form: forms.Form = PictureForm(request.POST, request.FILES) if request.method == "POST" else PictureForm()
    try:
        page.sender.must_control(key)
    except Refusal as refusal:
        return replies.refused(request, seat, refusal)
    if form.is_valid():
        try:
            file = form.cleaned_data["picture"]
            portrait = uploads.store_portrait(seat.campaign.pk, file, file.size)
            with uploads.dropped_if_refused(seat.campaign.pk, portrait):
                table.submit(seat, SetPortrait(hero=key, portrait=portrait))
            return redirect("hero", seat.campaign.pk, key)
        except Refusal as refusal:
            form.add_error("picture", refusal.reason)
    title = f"{page.scene.heroes[key].name}’s portrait"
    context = {"form": form, "title": title, "lead": "It is cut to a square.", "button": "Upload"}
    return page.render(request, "campaigns/form.html", context, replies.UNPROCESSABLE if form.errors else 200)


@seated()
def portrait(request: HttpRequest, seat: Seat, name: str) -> FileResponse:
    shown = seat.campaign.characters.filter(portrait=name, deleted=None).exists()
    return uploads.response(seat.campaign.pk, name, allowed=shown)
