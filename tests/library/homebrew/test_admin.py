import json

import pytest

from combat.models import Beast
from tests.fixtures import Admin
from tests.library.homebrew.tools import latest, make, undo


@pytest.fixture
def admin(db):
    return Admin()


def test_an_edit_enters_the_history_in_secret_and_can_be_undone(cast, admin):
    fields = {"campaign": cast.campaign.pk, "kind": "foe", "name": "Wolf", "state": '{"max_hp": 9}'}
    assert admin.save(Beast, fields).status_code == 302
    admin.save(Beast.objects.get(), {"name": "Bear"})
    assert (latest(cast).secret, Beast.objects.get().name) == (True, "Bear")
    undo(cast)
    assert Beast.objects.get().name == "Wolf"


def test_nonsense_is_refused(cast, admin):
    make(cast, "foe", name="Wolf")
    make(cast, "talent", name="Jab", damage=2)
    cast.guide.do("save-as-template", cast.prepare(), name="Ambush")
    beast, brew, saved = (
        getattr(cast.campaign, name).get() for name in ("beasts", "brews", "saved_encounters")
    )
    for row, changes, words in [
        (beast, {"state": '{"max_hp": -1}'}, "max_hp"),
        (beast, {"state": '{"role": "wizard"}'}, "no such role"),
        (brew, {"kind": "spell"}, "no kind of homebrew"),
        (brew, {"state": "{}"}, "does nothing"),
        (saved, {"state": json.dumps({"foes": [{"name": "Imp"}]})}, "cannot be read"),
    ]:
        before = type(row).objects.values().get()
        assert words in str(admin.save(row, changes).context["adminform"].form.errors)
        assert type(row).objects.values().get() == before


def test_what_a_hero_holds_cannot_be_deleted(cast, admin):
    cast.guide.do("give-homebrew", entry=make(cast, "weapon", name="Pike"), to=cast.bram)
    admin.delete(cast.campaign.brews.get())
    assert cast.campaign.brews.exists()
