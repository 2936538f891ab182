from campaigns.accounts import tokens
from guidepost.gate.models import Invitation
from tests.guidepost.access import (
    EVERYONE,
    EVERYONE_LED_ON,
    GUIDE,
    GUIDE_DOES,
    IN,
    MEMBERS,
    NOBODY,
    OWNER_DOES,
    WRONG_METHOD,
)

NEW_PASSWORD = {"password1": "seven dry wells", "password2": "seven dry wells"}
SIGNED_IN = (200, 200, 200, 200, IN)


def parts(cast, scene):
    user, invitation = cast.stranger.user, Invitation(note="Ada")
    token = invitation.new_token()
    invitation.save()
    return {
        "reset_token": tokens.reset_path(user).split("/")[2],
        "email_token": tokens.confirm_path(user, "ada@example.org").split("/")[2],
        "invitation_token": token,
        "join_request": cast.campaign.join_requests.create(invite_id=scene.invite, name="Kit").pk,
    }


ACCESS = {
    "health": ("", EVERYONE, EVERYONE, {}),
    "sign-up": ("", (302, 302, 302, 302, 200), EVERYONE_LED_ON, {"username": "ada", **NEW_PASSWORD}),
    "sign-in": ("", EVERYONE, EVERYONE, {"username": "nobody", "password": "wrong"}),
    "sign-out": ("", WRONG_METHOD, EVERYONE_LED_ON, {}),
    "change-password": ("", SIGNED_IN, SIGNED_IN, {"old_password": "wrong"}),
    "account": ("", SIGNED_IN, (302, 302, 302, 302, IN), {"name": "Ada"}),
    "change-email": ("", SIGNED_IN, SIGNED_IN, {"password": "wrong"}),
    "delete-account": ("", SIGNED_IN, SIGNED_IN, {"password": "wrong"}),
    "forgot-password": ("", EVERYONE, EVERYONE, {}),
    "reset-password": ("reset_token", EVERYONE, EVERYONE, {"new_password1": "short"}),
    "confirm-email": ("email_token", EVERYONE, EVERYONE_LED_ON, {}),
    "invited": (
        "invitation_token",
        (302, 302, 302, 302, 200),
        EVERYONE_LED_ON,
        {"username": "ada", **NEW_PASSWORD},
    ),
    "personal-link": ("", WRONG_METHOD, (404, 404, 404, 404, IN), {}),
    "guest-sign-in": ("guest_token", EVERYONE, EVERYONE_LED_ON, {}),
    "join": ("invite_token", (302, 302, 302, 200, 200), EVERYONE_LED_ON, {"name": "Kit"}),
    "show-link": ("guest_token", EVERYONE, WRONG_METHOD, {}),
    "ask-for-seat": ("invite_token", (302, 200, 200, 200, 200), EVERYONE_LED_ON, {"seat": "{guest}"}),
    "wait": ("campaign", (302, 302, 302, 404, 404), (302, 302, 302, 404, 404), {}),
    "first-admin": ("admin_token", EVERYONE, EVERYONE_LED_ON, {"username": "ada", **NEW_PASSWORD}),
    "demo-sign-in": ("demo_token", NOBODY, NOBODY, {}),
    "members": ("campaign", MEMBERS, MEMBERS, {}),
    "set-role": ("campaign owner", WRONG_METHOD, GUIDE_DOES, {"role": "co-guide"}),
    "remove-member": ("campaign owner", (200, 200, 403, 404, IN), OWNER_DOES, {}),
    "guest-link": ("campaign guest", GUIDE, GUIDE_DOES, {}),
    "answer-request": ("campaign join_request", WRONG_METHOD, GUIDE_DOES, {"answer": "yes"}),
    "open-invite": ("campaign invite", WRONG_METHOD, GUIDE_DOES, {}),
    "invite": ("campaign", WRONG_METHOD, GUIDE_DOES, {"role": "player"}),
    "revoke": ("campaign invite", WRONG_METHOD, GUIDE_DOES, {}),
    "view-as": ("campaign", WRONG_METHOD, GUIDE_DOES, {"member": "0"}),
    "guide-seat": ("campaign", GUIDE, GUIDE_DOES, {"to": "computer"}),
    "hand-foes": ("campaign", WRONG_METHOD, GUIDE_DOES, {"on": "1"}),
    "discord": ("campaign", GUIDE, GUIDE_DOES, {"address": "https://discord.com/api/webhooks/1/a"}),
    "discord-act": ("campaign", WRONG_METHOD, GUIDE_DOES, {"deed": "remove"}),
    "share-screen": ("campaign", WRONG_METHOD, GUIDE_DOES, {"on": "1"}),
}
