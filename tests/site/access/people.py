from tests.site.access import (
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

ACCESS = {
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
    "members": ("campaign", MEMBERS, MEMBERS, {}),
    "set-role": ("campaign owner", WRONG_METHOD, GUIDE_DOES, {"role": "co-guide"}),
    "remove-member": ("campaign owner", (200, 200, 403, 404, IN), OWNER_DOES, {}),
    "guest-link": ("campaign guest", WRONG_METHOD, GUIDE, {}),
    "invite": ("campaign", WRONG_METHOD, GUIDE_DOES, {"role": "player"}),
    "revoke": ("campaign invite", WRONG_METHOD, GUIDE_DOES, {}),
    "view-as": ("campaign", WRONG_METHOD, GUIDE_DOES, {"member": "0"}),
    "share-screen": ("campaign", WRONG_METHOD, GUIDE_DOES, {"on": "1"}),
}
