import io

from PIL import Image

from campaigns.members import pairing
from campaigns.pictures import uploads
from journal import writing
from journal.models import Picture
from journal.readers import Reader
from rules.places.state import Area
from tests.guidepost.access import (
    EVERYONE,
    EVERYONE_LED_ON,
    GUIDE,
    GUIDE_DOES,
    IN,
    MEMBERS,
    MEMBERS_DO,
    WRONG_METHOD,
)
from tests.places.dungeons import dungeon

CHOSEN = (200, 200, 404, 404, IN)
TO_THE_SCREEN = {"to": "screen"}

ACCESS = {
    "point": ("campaign hall", MEMBERS_DO, MEMBERS, {"at": "2,2"}),
    "pings": ("campaign", MEMBERS, WRONG_METHOD, {}),
    "screen-pings": ("screen", EVERYONE, WRONG_METHOD, {}),
    "show-page-now": ("campaign chosen_page", GUIDE, GUIDE_DOES, TO_THE_SCREEN),
    "show-area-now": ("campaign shrine first_area", GUIDE, GUIDE_DOES, TO_THE_SCREEN),
    "take-down": ("campaign showing", WRONG_METHOD, GUIDE_DOES, {}),
    "showing": ("campaign", MEMBERS, WRONG_METHOD, {}),
    "shown-picture": ("campaign showing shown_picture", CHOSEN, CHOSEN, {}),
    "pair-screen": ("pairing_code", EVERYONE_LED_ON, EVERYONE_LED_ON, {}),
    "screen-showing": ("screen", EVERYONE, WRONG_METHOD, {}),
    "screen-shown-picture": ("screen showing shown_picture", EVERYONE, EVERYONE, {}),
}


def parts(cast, scene):
    file = io.BytesIO()
    Image.new("RGB", (5, 4)).save(file, "PNG")
    name, width, height = uploads.store(cast.campaign.pk, file, file.tell())
    picture = Picture(name=name, width=width, height=height)
    draft = writing.Draft("A seal", f"![](picture:{name})", uploads=[picture])
    page = writing.create(Reader.of(cast.guide.membership), draft, "guides")
    showing = cast.campaign.showings.create(page=page, on_screen=True)
    showing.chosen.add(cast.owner.membership)
    shrine = dungeon(cast.campaign, "shrine", areas=[Area(number=1, region="", read_aloud="Dust.")])
    scene.pairing_code = pairing.code_for(scene.screen)
    return {"showing": showing.key, "shown_picture": name, "shrine": shrine, "first_area": 1}
