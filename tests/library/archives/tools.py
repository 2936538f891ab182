import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from campaigns.models import Campaign
from library.archives import exporting, importing
from places.models import Place, Resident
from rules.core.records import plain
from rules.easyplay.state import Foe
from rules.places import state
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


CRYPT = {
    "id": "crypt",
    "name": "The crypt",
    "size": [8, 6],
    "rock": "0,0,8",
    "walls": [[4, 1, 4, 3]],
    "doors": [{"line": [4, 3, 4, 4], "state": "locked"}],
    "areas": [{"number": 1, "region": "4,1,4 4,2,4", "read_aloud": "Dust."}],
    "treasures": [{"at": [7, 1], "minor": 2}],
    "exits": [{"at": [0, 5]}],
}


def dig(cast, **fields):
    """A place with one of everything. Returns its key."""
    record = plain(msgspec.convert(CRYPT | fields, state.Place))
    place = cast.campaign.places.create(key=record.pop("id"), **Place.values_of(record))
    foe = plain(Foe(id="ghoul", name="Ghoul", tier="minion", hp=3, at=(6, 2)))
    place.residents.create(key=foe.pop("id"), **Resident.values_of(foe))
    return place.key
