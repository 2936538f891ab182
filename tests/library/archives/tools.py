import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

from campaigns.models import Campaign
from library.archives import exporting, importing
from tests.factories import UserFactory


def exported(campaign):
    file = io.BytesIO()
    exporting.export(Campaign.objects.get(pk=campaign.pk), file)
    return file.getvalue()


def imported(data, guide=None):
    return importing.import_campaign(io.BytesIO(data), guide)


def files_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    file = io.BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def content(data):
    """Its documents, less the time of export, and only the names of its pictures, which are encoded anew."""
    found = {
        name: json.loads(each) if name.endswith(".json") else None for name, each in files_of(data).items()
    }
    del found["guidepost.json"]["exported"]
    return found


def edited(data, name, change):
    files = files_of(data)
    document = json.loads(files[name])
    change(document)
    return zipped(files | {name: json.dumps(document)})


def namesake(person):
    return UserFactory(name=str(person.user))
