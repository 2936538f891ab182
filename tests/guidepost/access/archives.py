import io

from PIL import Image

from campaigns.pictures import uploads
from tests.factories import MembershipFactory
from tests.guidepost.access import EVERYONE, EVERYONE_LED_ON, GUIDE, GUIDE_DOES, IN, MEMBERS, WRONG_METHOD

OWNER = (200, 200, 403, 404, IN)
OWNER_TRIES = (422, 422, 403, 404, IN)

ACCESS = {
    "data": ("campaign", MEMBERS, MEMBERS, {}),
    "export-campaign": ("campaign", GUIDE, WRONG_METHOD, {}),
    "export-ledger": ("campaign", MEMBERS, WRONG_METHOD, {}),
    "export-rolls": ("campaign", MEMBERS, WRONG_METHOD, {}),
    "export-hero": ("campaign bram", MEMBERS, MEMBERS, {}),
    "import-hero": ("campaign", MEMBERS, (422, 422, 422, 404, IN), {}),
    "copy-hero": ("campaign bram", OWNER, OWNER_TRIES, {}),
    "upload-portrait": ("campaign bram", OWNER, OWNER_TRIES, {}),
    "hero-portrait": ("campaign face", MEMBERS, MEMBERS, {}),
    "bin": ("campaign", MEMBERS, MEMBERS, {}),
    "delete-campaign": ("campaign", GUIDE, GUIDE_DOES, {}),
    "restore-campaign": ("campaign", WRONG_METHOD, (404, 404, 404, 404, IN), {}),
    "import-campaign": ("", (200, 200, 200, 200, IN), (422, 422, 422, 422, IN), {}),
    "claim-seat": ("seat_token", EVERYONE, EVERYONE_LED_ON, {}),
}


def parts(cast, scene):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "PNG")
    face = uploads.store_portrait(cast.campaign.pk, file, file.tell())
    cast.campaign.characters.filter(key=cast.bram).update(portrait=face)
    seat = MembershipFactory(campaign=cast.campaign, claim_token="a-seat-that-waits")
    return {"face": face, "seat_token": seat.claim_token}
