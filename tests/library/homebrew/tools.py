import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def png(colour="red", size=(30, 50)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return SimpleUploadedFile("portrait.png", file.getvalue())


def submit(cast, kind, key="", /, **fields):
    """The editor's form, as a browser posts it."""
    url = cast.guide.url("edit-homebrew", kind, key) if key else cast.guide.url("new-homebrew", kind)
    return cast.guide.client.post(url, fields)


def make(cast, kind, /, **fields):
    """Returns its key."""
    response = submit(cast, kind, **fields)
    assert response.status_code == 302, response.context["form"].errors
    return latest(cast).changed[0].id


def latest(cast):
    return cast.campaign.entries.filter(undone=None, automatic=False).latest("id")


def undo(cast, entry=None):
    return cast.guide.post("undo", (entry or latest(cast)).key)


def empower(cast, fight, foe, **power):
    """Through the editor's page, on a foe in that fight."""
    response = cast.guide.client.post(cast.guide.url("edit-foes-power", fight, foe), power)
    assert response.status_code == 302, response.context["form"].errors
