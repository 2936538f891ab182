from contextlib import ExitStack
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST
from msgspec import structs

from campaigns.files import download, file_field
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.pictures import disk, uploads
from campaigns.play import replies, table
from campaigns.play.stored import Outcome
from campaigns.play.views import destination, submission_key
from places.files import painting, previews
from places.files.previews import Preview
from rules.core.refusal import Refusal, require
from rules.core.stored import NAME_LENGTH
from rules.mapfiles import uvtt
from rules.mapfiles.contents import counts
from rules.mapfiles.importing import ImportPlace
from rules.mapfiles.sketches import sketch_of


class FileForm(forms.Form):
    file = file_field("Map file or picture", "")


class NameForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, help_text="Players see it once they are there.")


def _ask(request: HttpRequest, seat: Seat, problem: str, status: int) -> HttpResponse:
    context = {"title": "Import a map", "problem": problem}
    return Page(seat).render(request, "places/files/upload.html", context, status)


def _keep(seat: Seat, preview: Preview, key: str) -> Outcome:
    campaign_id = seat.campaign.pk
    with ExitStack() as undone:
        if picture := preview.place.picture:
            uploads.must_have_room(campaign_id)
            uploads.write(campaign_id, picture.name, preview.picture)
            undone.enter_context(uploads.dropped_if_refused(campaign_id, picture.name))
        return table.submit(seat, ImportPlace(place=preview.place), key=key)


def _take(request: HttpRequest, seat: Seat, file: Any) -> HttpResponse:
    campaign = seat.campaign
    preview = previews.of(file, file.name, campaign.rules.ground)
    if preview.format:
        return redirect("preview-place", campaign.pk, previews.save(campaign.pk, preview))
    disk.must_be_within_quota(disk.used(campaign.pk) + len(preview.picture))
    outcome = _keep(seat, preview, submission_key(request))
    return replies.done(request, seat, outcome.entries, go=destination(seat, outcome) + "?mode=picture")


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        try:
            return _take(request, seat, form.cleaned_data["file"])
        except Refusal as refusal:
            form.add_error("file", refusal.reason)
    problem = " ".join(map(str, form.errors.get("file", ())))
    return _ask(request, seat, problem, replies.UNPROCESSABLE if problem else 200)


def _gone(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """After a second tap, or the Back button, the place may be there instead."""
    outcome = table.already_done(seat.campaign, key)
    if (
        outcome
        and seat.campaign.places.filter(key=outcome.created("place")).exclude(status="deleted").exists()
    ):
        return redirect(destination(seat, outcome))
    return _ask(request, seat, "That preview is no longer kept. Pick the file again.", 404)


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def preview(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if (waiting := previews.load(seat.campaign.pk, key)) is None:
        return _gone(request, seat, key)
    place = waiting.place
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": place.name})
    if form.is_valid():
        named = structs.replace(place, name=form.cleaned_data["name"])
        try:
            outcome = _keep(seat, structs.replace(waiting, place=named), key)
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
        else:
            previews.DRAFTS.discard(seat.campaign.pk, key)
            return replies.done(request, seat, outcome.entries, go=destination(seat, outcome))
    context = {"title": "Import a map", "key": key, "form": form, "format": waiting.format, "map": place}
    context |= {"sketch": sketch_of(place), "counts": counts(place), "remarks": waiting.remarks}
    status = replies.UNPROCESSABLE if form.errors else 200
    return Page(seat).render(request, "places/files/preview.html", context, status)


@seated(guide=True)
def preview_picture(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if not ((waiting := previews.load(seat.campaign.pk, key)) and waiting.picture):
        raise Http404
    return HttpResponse(waiting.picture, "image/webp", headers={"Cache-Control": "private, max-age=86400"})


@require_POST
@seated(guide=True)
def discard(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if previews.load(seat.campaign.pk, key) is None:
        return _gone(request, seat, key)
    previews.DRAFTS.discard(seat.campaign.pk, key)
    return redirect("places", seat.campaign.pk)


@seated(guide=True)
def export(request: HttpRequest, seat: Seat, key: str) -> HttpResponseBase:
    place = Page(seat, key).scene.the_place()
    require(place.size, "That map has no edges, so it cannot be exported. Give it a size first.")
    stored = uploads.read(seat.campaign.pk, place.picture.name) if place.picture else None
    data = uvtt.write(place, *uploads.in_turn(lambda: painting.picture_of(place, stored)))
    return download(place.name, ".uvtt", "application/octet-stream", lambda file: file.write(data))
