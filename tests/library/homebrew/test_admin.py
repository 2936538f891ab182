import pytest

from combat.models import Beast
from tests.fixtures import Admin, New
from tests.library.homebrew.tools import latest, make, undo


@pytest.fixture
def admin(db):
    return Admin()


def test_an_edit_enters_the_history_in_secret_and_can_be_undone(cast, admin):
    new = New(Beast, campaign=cast.campaign, kind="foe")
    assert admin.save(new, {"name": "Wolf", "max_hp": 9}).status_code == 302
    assert Beast.objects.get().state["max_hp"] == 9
    admin.save(Beast.objects.get(), {"name": "Bear"})
    assert (latest(cast).secret, Beast.objects.get().name) == (True, "Bear")
    undo(cast)
    assert Beast.objects.get().name == "Wolf"


def test_nonsense_is_refused(cast, admin):
    make(cast, "foe", name="Wolf")
    make(cast, "talent", name="Jab", damage=2)
    beast, brew = cast.campaign.beasts.get(), cast.campaign.homebrew_rules.get()
    for row, changes, words in [
        (beast, {"max_hp": -1}, "The least that it can be is 1"),
        (beast, {"role": "wizard"}, "one of the choices"),
        (brew, {"damage": 0}, "does nothing"),
    ]:
        before = type(row).objects.values().get()
        assert words in str(admin.save(row, changes).context["adminform"].form.errors)
        assert type(row).objects.values().get() == before


def test_homebrew_is_retired_by_a_tick(cast, admin):
    make(cast, "weapon", name="Pike")
    admin.save(cast.campaign.homebrew_rules.get(), {"retired": "on"})
    assert cast.campaign.homebrew_rules.get().retired
    assert latest(cast).headline(guide=True).endswith("Retired from no to yes.")


def test_what_a_hero_holds_cannot_be_deleted(cast, admin):
    cast.guide.do("give-homebrew", entry=make(cast, "weapon", name="Pike"), to=cast.bram)
    admin.delete(cast.campaign.homebrew_rules.get())
    assert cast.campaign.homebrew_rules.exists()


def test_a_bookmark_of_the_earlier_address_still_opens(admin_client):
    response = admin_client.get("/admin/combat/brew/?q=spark", follow=True)
    assert (response.status_code, response.redirect_chain) == (
        200,
        [("/admin/combat/homebrewrule/?q=spark", 302)],
    )
