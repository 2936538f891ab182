from campaigns.chat.writing import say
from campaigns.members.seats import Seat
from tests.guidepost.access import EVERYONE, IN, MEMBERS, MEMBERS_DO, OWNER_DOES, WRONG_METHOD

ITS_ENDS = (200, 200, 404, 404, IN)

ACCESS = {
    "chat": ("campaign", MEMBERS, MEMBERS_DO, {"text": "Hello", "to": "all"}),
    "chat-lines": ("campaign", MEMBERS, WRONG_METHOD, {}),
    "chat-panel": ("campaign", MEMBERS, WRONG_METHOD, {}),
    "chat-found": ("campaign", MEMBERS, WRONG_METHOD, {}),
    "chat-read": ("campaign", WRONG_METHOD, MEMBERS, {"cursor": "1"}),
    "chat-line": ("campaign owners_line", (200, 200, 403, 404, IN), OWNER_DOES, {"text": "Hello"}),
    "chat-link": ("campaign whisper first", ITS_ENDS, ITS_ENDS, {}),
    "chat-portrait": ("campaign picture", ITS_ENDS, ITS_ENDS, {}),
    "screen-chat": ("screen", EVERYONE, WRONG_METHOD, {}),
}


def parts(cast, scene):
    owner = Seat(cast.owner.membership)
    whisper = say(owner, "/w gm See [[Nowhere]]")
    cast.campaign.chat.update(portrait=scene.picture)
    return {"whisper": whisper.key, "owners_line": say(owner, "Helo").key, "first": 1}
