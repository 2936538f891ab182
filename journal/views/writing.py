"""Writing, revealing and deleting pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.forms.prefilled import SHOWN
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.pictures import uploads
from campaigns.play import replies, table
from journal import chapters, links, markup, syntax, writing
from journal.forms import AudienceForm, EditForm, PageForm
from journal.models import RUNNING, TITLE_LENGTH, Audience, JournalPage, Kind, Picture, Version
from journal.readers import Reader, Sight
from rules.core.refusal import Refusal
from rules.text import hidden

SUGGESTED = 200


def _editable(reader: Reader, key: str) -> JournalPage:
    leaf: JournalPage = get_object_or_404(reader.pages(), key=key)
    if not reader.edits(leaf):
        who = "the Guides" if leaf.kind in RUNNING else "its writer and the Guides"
        raise PermissionDenied(f"Only {who} can change a {leaf.kind}.")
    return leaf


def _managed(reader: Reader, key: str) -> JournalPage:
    leaf: JournalPage = get_object_or_404(reader.pages(), key=key)
    if not reader.manages(leaf):
        raise PermissionDenied("Only its writer and the Guides can do that to a page.")
    return leaf


def _draft(form: PageForm) -> writing.Draft:
    data = form.cleaned_data
    return writing.Draft(data["title"], data["text"], data["kind"], opened=data["seen"])


@contextmanager
def _drafted(seat: Seat, form: PageForm) -> Iterator[writing.Draft]:
    """The form's page, under the campaign's lock. Its picture is stored first, as that is slow."""
    draft, picture = _draft(form), None
    if upload := form.cleaned_data["picture"]:
        name, width, height = uploads.store(seat.campaign.pk, upload, upload.size)
        picture = Picture(campaign=seat.campaign, name=name, width=width, height=height)
        draft.text = f"{hidden.closed(draft.text)}\n\n![](picture:{name})"
        draft.uploads = [picture]
    try:
        with table.locked(seat.campaign):
            yield draft
    finally:
        if picture and not Picture.objects.filter(name=picture.name).exists():
            default_storage.delete(picture.path)


def _file(reader: Reader, leaf: JournalPage, form: PageForm) -> None:
    if (chapter := form.cleaned_data.get("chapter", leaf.chapter)) != leaf.chapter:
        chapters.put(reader, leaf, chapter)


def _editor(
    request: HttpRequest, seat: Seat, form: PageForm, status: int = 0, **context: Any
) -> HttpResponse:
    if request.FILES and "picture" not in form.errors:
        context["unsent"] = "Pick the picture again: a browser forgets it when the form comes back."
    titles = Reader.at(seat).pages().order_by("-updated").values_list("title", flat=True)[:SUGGESTED]
    shown: dict[str, Any] = {"form": form, "titles": titles, "preview": None}
    if seat.is_guide:
        referee = seat.campaign.rules.referee
        check = next((f"{name} check" for name in referee.checks.values()), "")
        shown["checks"] = f"DC 12 {check}" if referee.has_dcs else check
        shown["chapters"] = list(chapters.contents(Reader.at(seat)))
    failed = form.errors or ("audience" in context and context["audience"].errors)
    status = status or (replies.UNPROCESSABLE if failed else 200)
    return Page(seat).render(request, "journal/edit.html", shown | context, status)


def _preview(
    reader: Reader, leaf: JournalPage, form: PageForm, base: Version | None = None
) -> dict[str, str]:
    binding = writing.bind(reader, leaf, _draft(form), reader.sight(leaf).of(base.text) if base else "")
    return {
        "html": markup.render(leaf, binding.text, binding.links, Sight(True, set())),
        "hidden_html": markup.render_hidden(leaf, binding.text, binding.links, Sight(True, set())),
    }


@require_http_methods(["GET", "POST"])
@seated()
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    reader, preview = Reader.at(seat), None
    if request.method == "GET":
        title = syntax.one_line(request.GET.get("title", ""))[:TITLE_LENGTH]
        chapter = syntax.one_line(request.GET.get("chapter", ""))[:TITLE_LENGTH]
        form = PageForm(
            reader, initial={"title": title, "kind": request.GET.get("kind", Kind.NOTE), "chapter": chapter}
        )
        return _editor(request, seat, form, audience=AudienceForm(reader))
    form, audience = PageForm(reader, request.POST, request.FILES), AudienceForm(reader, request.POST)
    try:
        if form.is_valid() and "preview" in request.POST:
            preview = _preview(reader, JournalPage(campaign=seat.campaign), form)
        elif form.is_valid() and audience.is_valid():
            with _drafted(seat, form) as draft:
                leaf = writing.just_written(reader, draft)
                if leaf is None:
                    writing.must_be_free(reader, draft.title)
                    leaf = writing.create(reader, draft, *audience.choice)
                    _file(reader, leaf, form)
            return redirect(leaf)
    except Refusal as refusal:
        form.add_error(refusal.field, refusal.reason)
    return _editor(request, seat, form, audience=audience, preview=preview)


def _gone(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Someone is still typing in a page that has been deleted or hidden. What they typed is theirs."""
    if request.method == "GET":
        if "X-Revision" in request.headers:
            return HttpResponse(status=204)
        raise Http404
    form = PageForm(Reader.at(seat), initial=request.POST.dict() | {"base": ""})
    audience = AudienceForm(Reader.at(seat))
    audience.initial["audience"] = Audience.GUIDES
    return _editor(request, seat, form, 404, audience=audience, gone=True)


@require_http_methods(["GET", "POST"])
@seated()
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    reader, preview = Reader.at(seat), None
    leaf = reader.pages().filter(key=key).first()
    if leaf is None or not reader.edits(leaf):
        if leaf and request.method == "GET" and "X-Revision" not in request.headers:
            _editable(reader, key)
        return _gone(request, seat)
    if request.method == "GET":
        # From the version, not the page, so that a save between two queries cannot part text from base.
        opened, latest = timezone.now().isoformat(), leaf.versions.latest("number")
        text = links.of_page(reader, leaf).source(reader.sight(leaf).of(latest.text))
        initial = {
            "base": latest.key,
            "seen": opened,
            "title": latest.title,
            "kind": latest.kind,
            "text": text,
            "chapter": leaf.chapter,
        }
        form = EditForm(reader, page=leaf, initial=initial)
        return _editor(request, seat, form, leaf=leaf)
    stored = {"title": leaf.title, "kind": leaf.kind, "chapter": leaf.chapter}
    form = EditForm(reader, request.POST, request.FILES, page=leaf, initial=stored)
    try:
        if form.is_valid():
            base = leaf.versions.filter(key=form.cleaned_data["base"]).first()
            if base and request.POST.get(SHOWN):  # the form has settled these against the page
                base.title, base.kind = leaf.title, leaf.kind
            if "preview" not in request.POST:
                with _drafted(seat, form) as draft:
                    news = writing.edit(reader, _editable(reader, key), draft, base)
                    _file(reader, leaf, form)
                if news:
                    messages.info(request, " ".join(news))
                return redirect(leaf)
            preview = _preview(reader, leaf, form, base)
    except Refusal as refusal:
        form.add_error(refusal.field, refusal.reason)
    except (Http404, PermissionDenied):
        return _gone(request, seat)
    return _editor(request, seat, form, leaf=leaf, preview=preview)


@require_POST
@seated()
def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    reader = Reader.at(seat)
    with table.locked(seat.campaign):
        leaf, form = _managed(reader, key), AudienceForm(reader, request.POST)
        replies.must_be_valid(form)
        writing.show_to(reader, leaf, *form.choice)
    who = "everyone" if leaf.audience == Audience.ALL else AudienceForm(reader, page=leaf).readers
    return replies.done(request, seat, text=f"“{leaf}” can be read by {who}.")


@require_POST
@seated()
def finish_quest(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with table.locked(seat.campaign):
        leaf = get_object_or_404(Reader.at(seat).pages(), key=key, kind=Kind.QUEST)
        writing.mark_done(leaf, bool(request.POST.get("done")))
    return replies.done(request, seat, text=f"“{leaf}” is {'done' if leaf.done else 'open again'}.")


@require_POST
@seated()
def bring_back(request: HttpRequest, seat: Seat, key: str, version: str) -> HttpResponse:
    reader = Reader.at(seat)
    with table.locked(seat.campaign):
        leaf = _editable(reader, key)
        writing.bring_back(reader, leaf, get_object_or_404(reader.versions(leaf), key=version))
    text = "That version is back. The one it replaced is kept too."
    return replies.done(request, seat, go=leaf.get_absolute_url(), text=text)


@require_POST
@seated()
def delete(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with table.locked(seat.campaign):
        leaf = _managed(Reader.at(seat), key)
        writing.delete(leaf)
    go = reverse("bin", args=[seat.campaign.pk])
    return replies.done(request, seat, go=go, text=f"“{leaf}” is deleted.")


@require_POST
@seated()
def restore(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with table.locked(seat.campaign):
        leaf = get_object_or_404(Reader.at(seat).deleted(), key=key)
        writing.restore(Reader.at(seat), leaf)
    return replies.done(request, seat, go=leaf.get_absolute_url(), text=f"“{leaf}” is back.")
