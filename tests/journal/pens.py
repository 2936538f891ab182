"""What people do in the journal, through its pages."""

import io
import re
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from journal.models import JournalPage, Night
from tests.tools.forms import form_values


def write(person, title, text="", audience="all", kind="note", chosen=(), **more):
    data = {"title": title, "text": text, "audience": audience, "kind": kind, **more}
    response = person.post("new-page", chosen=[each.membership.pk for each in chosen], **data)
    assert response.status_code == 302, re.findall(r'data-errors="\w+">([^<]+)', response.text)
    return response["Location"].split("/")[-2]


def opened(person, key):
    """The edit form's values."""
    values = form_values(person.get("edit-page", key))
    return values | {"text": values["text"].replace("\r\n", "\n")}


def edit(person, key, form=None, **changes):
    response = person.post("edit-page", key, **(form or opened(person, key)) | changes)
    assert response.status_code == 302, re.findall(r'data-errors="\w+">([^<]+)', response.text)


def show(person, key, audience, *chosen):
    chosen = [each.membership.pk for each in chosen]
    assert person.post("show-page", key, audience=audience, chosen=chosen).status_code == 200


def finish(cast):
    """Ends the night, and returns its recap's key."""
    night = Night.objects.get(started__isnull=False, ended=None)
    return cast.guide.post("end-night", night.key)["HX-Redirect"].split("/")[-2]


def html(person, key):
    return person.get("journal-page", key).context["html"]


def leads(person, key):
    """The words and the page's key of each link that leads to one."""
    return [
        (words, to)
        for to, words in re.findall(r'href="[^"?]*/journal/(\w+)/"[^>]*>([^<]*)', html(person, key))
    ]


def backlinks(person, key):
    return [each.title for each in person.get("journal-page", key).context["found"]]


def listed(person, **query):
    return [each.title for each in person.get("journal", **query).context["found"]]


def downloaded(person):
    with ZipFile(io.BytesIO(person.get("download-journal").getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def row(key):
    return JournalPage.objects.get(key=key)


def png():
    file = io.BytesIO()
    Image.new("RGB", (6, 4), "red").save(file, "PNG")
    return SimpleUploadedFile("map.png", file.getvalue())
