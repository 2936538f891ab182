"""Ways in that once worked, and must not any more."""

import pytest
from django.conf import settings
from django.urls import reverse

from campaigns.live import sockets
from campaigns.models import Campaign, User


def socket_rights(person):
    cookie = f"{settings.SESSION_COOKIE_NAME}={person.client.session.session_key}"
    path = f"/live/campaigns/{person.campaign.pk}/"
    return sockets.admit({"path": path, "headers": [(b"cookie", cookie.encode())]})


def test_a_session_from_before_a_new_password_opens_no_campaign(cast):
    cast.owner.user.set_password("another road altogether")
    cast.owner.user.save()
    assert cast.owner.get("party")["Location"].startswith("/sign-in/")


@pytest.mark.parametrize("change", [{"is_active": False}, {"is_staff": True}, {"is_guest": False}])
def test_a_personal_link_signs_in_none_but_a_plain_guest(guest, client, change):
    link = reverse("guest-sign-in", args=[guest.user.new_link()])
    assert client.get(link).status_code == 200
    User.objects.filter(pk=guest.user.pk).update(**change)
    assert client.post(link).status_code == 404


@pytest.mark.parametrize("by", ["guide", "admin"])
def test_a_campaign_in_the_bin_has_no_socket_invite_screen_or_seat(cast, invite, admin, client, by):
    Campaign.objects.update(screen_token="television")
    cast.campaign.memberships.create(user=User.new_guest("Sam"), claim_token="seat")
    links = [
        invite.get_absolute_url(),
        reverse("screen", args=["television"]),
        reverse("claim-seat", args=["seat"]),
    ]
    assert ([client.get(link).status_code for link in links], bool(socket_rights(cast.owner))) == (
        [200] * 3,
        True,
    )
    if by == "guide":
        cast.guide.post("delete-campaign")
    else:
        admin.delete(cast.campaign)
    assert ([client.get(link).status_code for link in links], socket_rights(cast.owner)) == ([404] * 3, None)
