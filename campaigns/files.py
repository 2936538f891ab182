"""Sending a file, and asking for one."""

import re
import tempfile
import unicodedata
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, Any

from django import forms
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.pages import Page
from campaigns.pictures import disk, uploads
from campaigns.play import replies
from rules.core.refusal import Refusal

NAME_BYTES = 120
_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]|conin\$|conout\$) *(\.|$)", re.IGNORECASE)


def file_name(title: str) -> str:
    """Safe on Windows, macOS and Linux, and never a path."""
    kept = (
        " " if each in '<>:"/\\|?*' or unicodedata.category(each)[0] == "C" else each
        for each in unicodedata.normalize("NFC", title)
    )
    name = " ".join("".join(kept).split()).encode()[:NAME_BYTES].decode(errors="ignore").strip(". -")
    return f"_{name}" if _DEVICES.match(name) else name or "Untitled"


def download(name: str, ending: str, content_type: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    with disk.writing(), ExitStack() as failing:
        file = failing.enter_context(tempfile.TemporaryFile())
        write(file)
        file.seek(0)
        failing.pop_all()  # the response closes it
    return FileResponse(
        file, as_attachment=True, filename=file_name(name) + ending, content_type=content_type
    )


def file_field(label: str, accept: str) -> forms.FileField:
    errors = uploads.FILE_ERRORS | {"required": "Pick a file first."}
    return forms.FileField(label=label, widget=forms.FileInput({"accept": accept}), error_messages=errors)


class PictureForm(forms.Form):
    picture = forms.FileField(
        help_text=uploads.HELP,
        widget=forms.FileInput({"accept": uploads.ACCEPT}),
        error_messages=uploads.FILE_ERRORS | {"required": "Pick a picture first."},
    )


def ask_for_file(
    request: HttpRequest,
    page: Page | None,
    kind: type[forms.Form],
    use: Callable[[Any], HttpResponse],
    **words: str,
) -> HttpResponse:
    """A form of one field. If `use` refuses the file, the form comes back with the reason."""
    form = kind(request.POST, request.FILES) if request.method == "POST" else kind()
    if form.is_valid():
        (name,) = form.fields
        try:
            return use(form.cleaned_data[name])
        except Refusal as refusal:
            form.add_error(name, refusal.reason)
    context, status = {"form": form, **words}, replies.UNPROCESSABLE if form.errors else 200
    if page is None:
        return render(request, "form.html", context, status=status)
    return page.render(request, "campaigns/form.html", context, status)
