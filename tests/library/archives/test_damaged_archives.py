"""An import is all or nothing, and a refusal names its cause."""

import json
import random
import tracemalloc
from contextlib import suppress
from zipfile import ZIP_BZIP2

import pytest

from campaigns.models import User
from library.archives import unpacking
from rules.core.refusal import Refusal
from rules.text import jsontext
from tests.cast import Person
from tests.guidepost.limits.junk import SEEDS, VALUES, Faults, places
from tests.library.archives.tools import content, edited, exported, files_of, imported, zipped
from tests.tools.forms import on_trial, rows

MANIFEST = "guidepost.json"


def setting(part, field, value, row=0):
    return lambda data: edited(data, f"{part}/0001.json", lambda doc: doc["rows"][row].update({field: value}))


def with_files(files):
    return lambda data: zipped(files_of(data) | files)


def without(prefix):
    return lambda data: zipped({k: v for k, v in files_of(data).items() if not k.startswith(prefix)})


def picture(given):
    return lambda data: zipped({k: given if "webp" in k else v for k, v in files_of(data).items()})


def last_comma(data):
    row = json.dumps(content(data)["homebrew/0001.json"]["rows"][0])
    return with_files({"homebrew/0001.json": f'{{"rows": [{row},]}}'})(data)


def flipped(data):
    at = data.index(b"history/0001.json") + 200
    return data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]


DAMAGE = {
    "no zip file": lambda data: b"Dear diary",
    "or it was cut short": lambda data: data[: len(data) // 2],
    "history/0001.json is damaged": flipped,
    "has no guidepost.json": without(MANIFEST),
    "holds another zip": lambda data: zipped({"inner.zip": data}),
    "from a newer Guidepost: it has version 2": lambda data: edited(
        data, MANIFEST, lambda d: d.update(version=2)
    ),
    "has no version number": lambda data: edited(data, MANIFEST, lambda d: d.pop("version")),
    "row 1: it has schema 99": setting("heroes", "schema", 99),
    "rows in history/, but there are 0": without("history/"),
    "lists 2 pictures, but there are 0": without("pictures/"),
    "is no PNG": picture(b"<svg onload=alert(1)>"),
    "“../escape.txt” leads out": with_files({"../escape.txt": "x"}),
    "“/tmp/escape.txt” leads out": with_files({"/tmp/escape.txt": "x"}),
    "leads out of the archive": with_files({"pictures\\..\\..\\escape.txt": "x"}),
    "nested more than 32 deep": with_files({"tags/0001.json": "[" * 40 + "]" * 40}),
    "row 3: it repeats an earlier row": lambda data: edited(
        data, "history/0001.json", lambda doc: doc["rows"][2].update(key=doc["rows"][0]["key"])
    ),
    "“key”: it has a character that it cannot have": setting("heroes", "key", "a b"),
    "rows in heroes/, but there are more": lambda data: edited(
        data, MANIFEST, lambda d: d["rows"].update(heroes=1)
    ),
    "must hold a list of “rows”": lambda data: edited(
        data, "heroes/0001.json", lambda doc: doc.update(rows=3)
    ),
    "remove the comma": last_comma,
    "nested too deeply": with_files({"tags/0001.json": "[" * 100_000}),
    "the limit for one is 30 MB": with_files({"tags/0001.json": " " * 31_000_000}),
    "not packed the usual way": lambda data: zipped(files_of(data), ZIP_BZIP2),
    "not JSON at line 1": with_files({"tags/0001.json": "{,"}),
    "NUL character": setting("heroes", "name", "a\0b"),
    "“name”: it is too long. Shorten it to 60": setting("heroes", "name", "n" * 61),
    "“hp”: It must be a whole number, not text. Correct that": setting("heroes", "hp", "many"),
    "HP goes from 0 to 23, not 999": setting("heroes", "hp", 999),
    "there is no field “mood”": setting("heroes", "mood", "grim"),
    "“holder”: there is no hero “nobody”": setting("items", "holder", "nobody"),
    "tags/0001.json, row 1: its fields do not go together": setting("tags", "kind", "minor"),
    "There is no role “jester”": lambda data: edited(
        data, "combatants/0001.json", lambda doc: doc["rows"][-1]["state"].update(role="jester")
    ),
    "“fact” in entry 1 cannot be “gossip”": setting("history", "events", [{"fact": "gossip"}]),
    "row 1: Entry 1 lacks “reason”": lambda data: edited(
        data, "questions/0001.json", lambda doc: doc["rows"][0]["data"].update(events=[{"fact": "dropped"}])
    ),
    "which is no kind of record": setting(
        "history", "changes", [{"key": "x:1", "before": None, "after": {}}]
    ),
    "“system”: it cannot be “chess”": lambda data: edited(
        data, MANIFEST, lambda d: d["campaign"].update(system="chess")
    ),
}


def test_each_kind_of_damage_is_named_and_leaves_nothing(lived_in, settings):
    data, before, uploads = exported(lived_in.campaign), rows(), set(settings.MEDIA_ROOT.rglob("*"))
    for cause, damage in DAMAGE.items():
        with pytest.raises(Refusal) as caught:
            imported(damage(data))
        assert cause in caught.value.reason
        assert "`" not in caught.value.reason
        assert (rows(), set(settings.MEDIA_ROOT.rglob("*"))) == (before, uploads), cause


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_FILES", "files; the limit is 0"),
        ("MAX_MEGABYTES", "Unpacked, it is"),
        ("MAX_ROWS", "rows, and the limit"),
    ],
)
def test_an_archive_past_a_limit_is_refused(cast, monkeypatch, limit, cause):
    data = exported(cast.campaign)
    monkeypatch.setattr(unpacking, limit, 0)
    with pytest.raises(Refusal, match=cause):
        imported(data)


@pytest.mark.parametrize(
    ("rows_given", "cause"),
    [
        ("{}," * 3_000_000 + "{}", "history/0001.json, row 1: “command”: it is missing"),
        ("[]," * 3_000_000 + "[]", "history/0001.json, row 1: It must be a group"),
        ('{"events": [' + "{}," * 3_000_000 + "{}]}", "values in one piece"),
    ],
    ids=["empty rows", "empty lists", "one vast row"],
)
def test_a_vast_file_is_refused_at_its_first_bad_row_in_little_memory(cast, monkeypatch, rows_given, cause):
    monkeypatch.setattr(jsontext, "MAX_ENTRY_VALUES", 50_000)
    history = f'{{"format": "guidepost-rows", "version": 1, "rows": [{rows_given}]}}'
    data = with_files({"history/0001.json": history})(exported(cast.campaign))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=cause):
            imported(data)
        assert tracemalloc.get_traced_memory()[1] < 6 * len(history)
    finally:
        tracemalloc.stop()


TRIES = 30


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.strict
@pytest.mark.thorough
def test_junk_anywhere_is_refused_or_leaves_every_page_working(lived_in, seed):
    rng, files = random.Random(seed), files_of(exported(lived_in.campaign))
    user, faults, accepted = lived_in.stranger.user, Faults(), 0
    for _ in range(TRIES):
        name = rng.choice([name for name in files if name.endswith(".json")])
        document = json.loads(files[name])
        holder, key = rng.choice(list(places(document)))
        holder[key] = rng.choice(VALUES)
        with (
            faults.watching(name, key, holder[key]),
            on_trial(lived_in.stranger) as client,
            suppress(Refusal),
        ):
            campaign = imported(zipped(files | {name: json.dumps(document)}), User.objects.get(pk=user.pk))
            accepted, url = accepted + 1, Person(campaign).url
            pages = [
                url(page) for page in ("party", "loot", "history", "members", "nights", "homebrew", "fights")
            ]
            pages += [
                each.get_absolute_url()
                for kind in ("characters", "encounters", "pages")
                for each in getattr(campaign, kind).all()
            ]
            for page in [*pages, url("export-rolls"), url("download-journal")]:
                assert client.get(page).status_code in (200, 404), page
    faults.must_be_none()
    assert accepted < TRIES


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.once
@pytest.mark.thorough
def test_changed_bytes_are_refused_or_change_nothing(cast, seed):
    rng, data, faults = random.Random(seed), exported(cast.campaign), Faults()
    for _ in range(60):
        at = rng.choice([rng.randrange(len(data)), len(data) - rng.randrange(1, 300)])  # the index is last
        with faults.watching(at), on_trial(cast.guide), suppress(Refusal):
            campaign = imported(data[:at] + rng.randbytes(1) + data[at + 1 :])
            assert sorted(map(str, campaign.characters.all())) == ["Bram", "Wren"]
    faults.must_be_none()
