"""Every URL, against the Guide, a hero's owner, another player, a stranger and someone signed out."""

import re
from types import SimpleNamespace

import pytest
from django.urls import get_resolver, reverse

from campaigns.models import Campaign
from guidepost import links
from rules.notes import fingerprint
from tests.factories import PASSWORD, UserFactory
from tests.site.tools import PEOPLE, on_trial, routes, rows

IN = "to the sign-in page"
#               guide owner other stranger anonymous
EVERYONE = (200, 200, 200, 200, 200)
EVERYONE_LED_ON = (302, 302, 302, 302, 302)
NOBODY = (404, 404, 404, 404, 404)
WRONG_METHOD = (405, 405, 405, 405, 405)
MEMBERS = (200, 200, 200, 404, IN)
MEMBERS_DO = (302, 302, 302, 404, IN)
OWNER_DOES = (302, 302, 403, 404, IN)
GUIDE = (200, 403, 403, 404, IN)
GUIDE_DOES = (302, 403, 403, 404, IN)

NEW_PASSWORD = {"password1": "seven dry wells", "password2": "seven dry wells"}

# name: (the parts of the scene that fill its path, GET, POST, what is posted)
ACCESS = {
    "home": ("", EVERYONE, EVERYONE, {}),
    "health": ("", EVERYONE, EVERYONE, {}),
    "sign-up": ("", (302, 302, 302, 302, 200), EVERYONE_LED_ON, {"username": "ada", **NEW_PASSWORD}),
    "sign-in": ("", EVERYONE, EVERYONE, {"username": "nobody", "password": "wrong"}),
    "sign-out": ("", WRONG_METHOD, EVERYONE_LED_ON, {}),
    "change-password": ("", (200, 200, 200, 200, IN), (200, 200, 200, 200, IN), {"old_password": "wrong"}),
    "personal-link": ("", WRONG_METHOD, (404, 404, 404, 404, IN), {}),
    "guest-sign-in": ("guest_token", EVERYONE, EVERYONE_LED_ON, {}),
    "join": ("invite_token", (302, 302, 302, 200, 200), EVERYONE_LED_ON, {"name": "Kit"}),
    "first-admin": ("admin_token", EVERYONE, EVERYONE_LED_ON, {"username": "ada", **NEW_PASSWORD}),
    "demo-sign-in": ("demo_token", NOBODY, NOBODY, {}),
    "screen": ("screen", EVERYONE, EVERYONE, {}),
    "screen-picture": ("screen picture", EVERYONE, EVERYONE, {}),
    "new-campaign": (
        "",
        (200, 200, 200, 200, IN),
        (302, 302, 302, 302, IN),
        {"name": "Ash", "system": "easyplay", "genre": "fantasy", "foe_hp": "none"},
    ),
    "party": ("campaign", MEMBERS, MEMBERS, {}),
    "settings": ("campaign", GUIDE, GUIDE_DOES, {"name": "Ash", "genre": "fantasy", "foe_hp": "none"}),
    "preferences": ("campaign", MEMBERS, MEMBERS_DO, {"own_dice": "on"}),
    "reference": ("campaign", MEMBERS, MEMBERS, {}),
    "loot": ("campaign", MEMBERS, MEMBERS, {}),
    "history": ("campaign", MEMBERS, MEMBERS, {}),
    "undo": ("campaign owners_step", WRONG_METHOD, OWNER_DOES, {}),
    "redo": ("campaign undone_step", WRONG_METHOD, GUIDE_DOES, {}),
    "command": ("campaign command", MEMBERS, OWNER_DOES, {"target": "{bram}", "amount": "1"}),
    "answer": (
        "campaign waiting",
        WRONG_METHOD,
        OWNER_DOES,
        {"question": "{question}", "option": "{option}"},
    ),
    "drop": ("campaign waiting", WRONG_METHOD, GUIDE_DOES, {}),
    "members": ("campaign", MEMBERS, MEMBERS, {}),
    "set-role": ("campaign owner", WRONG_METHOD, GUIDE_DOES, {"role": "co-guide"}),
    "remove-member": ("campaign owner", (200, 200, 403, 404, IN), OWNER_DOES, {}),
    "guest-link": ("campaign guest", WRONG_METHOD, GUIDE, {}),
    "invite": ("campaign", WRONG_METHOD, GUIDE_DOES, {"role": "player"}),
    "revoke": ("campaign invite", WRONG_METHOD, GUIDE_DOES, {}),
    "view-as": ("campaign", WRONG_METHOD, GUIDE_DOES, {"member": "0"}),
    "share-screen": ("campaign", WRONG_METHOD, GUIDE_DOES, {"on": "1"}),
    "build": ("campaign", MEMBERS, (422, 422, 422, 404, IN), {"name": ""}),
    "ready-hero": ("campaign", WRONG_METHOD, MEMBERS_DO, {}),
    "hero": ("campaign bram", MEMBERS, MEMBERS, {}),
    "notes": ("campaign bram", WRONG_METHOD, OWNER_DOES, {"seen": fingerprint(""), "text": "Owes Wren"}),
    "claim": ("campaign bram", WRONG_METHOD, (422, 302, 422, 404, IN), {}),
    "hand-over": ("campaign bram", WRONG_METHOD, GUIDE_DOES, {"player": ""}),
    "fights": ("campaign", MEMBERS, MEMBERS, {}),
    "fight": ("campaign fight", MEMBERS, MEMBERS, {}),
    "fight-notes": ("campaign fight", WRONG_METHOD, GUIDE_DOES, {"seen": fingerprint(""), "text": "A trap"}),
    "upload-picture": ("campaign fight", GUIDE, (422, 403, 403, 404, IN), {}),
    "picture": ("campaign fight picture", MEMBERS, MEMBERS, {}),
}
ROUTES = list(routes(get_resolver().url_patterns))


@pytest.fixture
def scene(cast, invite, guest, add_picture):
    campaign = cast.campaign
    fight = cast.start(map=True)
    picture = add_picture(fight)
    cast.guide.do("call-check", heroes=[cast.bram])
    waiting = campaign.waiting.get().value()
    owners_step = cast.owner.do("damage", target=cast.bram, amount=2).entries[0].key
    undone_step = cast.guide.do("award-tags").entries[0].key
    cast.guide.post("undo", undone_step)
    Campaign.objects.filter(pk=campaign.pk).update(screen_token="television")
    return SimpleNamespace(
        campaign=campaign.pk,
        bram=cast.bram,
        fight=fight,
        picture=picture,
        owner=cast.owner.membership.pk,
        guest=guest.membership.pk,
        guest_token=guest.user.new_link(),
        invite=invite.pk,
        invite_token=invite.token,
        admin_token=links.admin_path().split("/")[2],
        demo_token=links.demo_token(UserFactory(username="demo-guide", in_demo=True).username),
        screen="television",
        command="damage",
        waiting=waiting.id,
        question=waiting.question.key,
        option=waiting.question.options[0].key,
        owners_step=owners_step,
        undone_step=undone_step,
    )


def status(response):
    return IN if response.get("Location", "").startswith("/sign-in/?next=/") else response.status_code


def test_every_url_is_covered():
    assert sorted(name for name, _ in ROUTES if not str(name).startswith("admin:")) == sorted(ACCESS)


def test_each_person_gets_what_is_theirs_and_a_refusal_changes_nothing(cast, scene):
    before, found, expected = rows(), {}, {}
    for name, (parts, get, post, data) in ACCESS.items():
        url = reverse(name, args=[getattr(scene, part) for part in parts.split()])
        data = {field: value.format(**vars(scene)) for field, value in data.items()}
        for method, statuses in (("get", get), ("post", post)):
            expected[name, method], found[name, method] = list(statuses), []
            for who in PEOPLE:
                with on_trial(getattr(cast, who)) as client:
                    got = status(client.post(url, data) if method == "post" else client.get(url))
                    found[name, method].append(got)
                    if method == "post" and got not in (200, 302):
                        assert rows() == before, (name, who)
    assert found == expected


def test_an_id_too_large_for_the_database_is_a_404(cast):
    huge = 10**30
    assert cast.guide.client.get(reverse("party", args=[huge])).status_code == 404
    assert cast.guide.get("remove-member", huge).status_code == 404
    assert cast.guide.post("revoke", huge).status_code == 404


def test_a_guide_reaches_nothing_of_another_campaign_through_their_own(cast, scene):
    theirs = type(cast)()
    before, tried = rows(), {}
    for name, (parts, _, _, data) in ACCESS.items():
        first, *rest = parts.split() or [""]
        if first == "campaign" and rest:
            url = theirs.guide.url(name, *(getattr(scene, part) for part in rest))
            data = {field: value.format(**vars(scene)) for field, value in data.items()}
            tried[name] = theirs.guide.client.post(url, data).status_code
    assert {name: got for name, got in tried.items() if got not in (404, 422)} == {}
    assert len(tried) > 15
    assert rows() == before


@pytest.mark.parametrize("who", ["guide", "anonymous"])
def test_every_admin_url_is_closed_to_those_who_are_not_staff(cast, who):
    client, found = getattr(cast, who).client, {}
    for name, pattern in ROUTES:
        if str(name).startswith("admin:") and name not in ("admin:login", "admin:logout"):
            url = "/" + re.sub(r"\(\?P<\w+>([^|)]*)[^)]*\)", lambda m: m[1].strip(".*"), pattern)
            url = re.sub(r"<[^>]+>", "1", url).replace("^", "").replace("$", "")
            found[url] = {
                send(url).get("Location", "").partition("?")[0] for send in (client.get, client.post)
            }
    assert {"/admin/campaigns/user/1/password/", "/admin/autocomplete/", "/admin/auth/"} <= set(found)
    assert {url: led for url, led in found.items() if led != {"/admin/login/"}} == {}


def test_the_admins_sign_in_refuses_a_guide(cast):
    response = cast.guide.client.post(
        "/admin/login/", {"username": cast.guide.user.username, "password": PASSWORD}
    )
    assert "for a staff account" in response.text


def test_an_admin_is_a_stranger_on_the_site(cast, admin):
    assert admin.client.get(cast.campaign.get_absolute_url()).status_code == 404
