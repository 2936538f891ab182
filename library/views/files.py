"""Sending a file, and asking for one."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

from django import forms
from django.http import FileResponse, HttpRequest

from campaigns.pictures import disk, uploads
from campaigns.play import replies
from journal.download import file_name


def download(name: str, ending: str, content_type: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    with disk.writing(), ExitStack() as failing:
        file = failing.enter_context(tempfile.TemporaryFile())
        write(file)
        file.seek(0)
        failing.pop_all()  # the response closes it
    return FileResponse(
        file, as_attachment=True, filename=file_name(name) + ending, content_type=content_type
    )


class FileForm(forms.Form):
    file = forms.FileField(error_messages=uploads.FILE_ERRORS | {"required": "Pick a file first."})

    def __init__(self, request: HttpRequest, accept: str, label: str) -> None:
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))
        self.fields["file"].label, self.fields["file"].widget.attrs["accept"] = label, accept


def status_of(form: forms.Form) -> int:
    return replies.UNPROCESSABLE if form.errors else 200
