import io

from PIL import Image

from campaigns.pictures import uploads
from tests.guidepost.access import EVERYONE, EVERYONE_LED_ON, GUIDE, GUIDE_DOES, IN, MEMBERS, WRONG_METHOD

ACCESS = {
    "homebrew": ("campaign", GUIDE, GUIDE, {}),
    "new-homebrew": ("campaign foe_kind", GUIDE, (422, 403, 403, 404, IN), {"name": ""}),
    "edit-homebrew": ("campaign foe_kind beast", GUIDE, GUIDE_DOES, {"name": "Dire Wolf"}),
    "edit-power": ("campaign beast", GUIDE, GUIDE_DOES, {"name": "Howl", "damage": "1"}),
    "edit-foes-power": ("campaign fight pictured_foe", GUIDE, GUIDE_DOES, {"name": "Howl", "damage": "1"}),
    "homebrew-bookmark": ("foe_kind", EVERYONE_LED_ON, EVERYONE_LED_ON, {}),
    "clone-fight": ("campaign fight", WRONG_METHOD, GUIDE_DOES, {}),
    "bestiary-portrait": ("campaign portrait", GUIDE, GUIDE, {}),
    "portrait": ("campaign fight portrait", MEMBERS, MEMBERS, {}),
    "screen-portrait": ("screen portrait", EVERYONE, EVERYONE, {}),
}


def parts(cast, scene):
    """Written straight to the rows, since a command would clear the scene's redo."""
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "PNG")
    portrait = uploads.store_portrait(cast.campaign.pk, file, file.tell())
    beast = cast.campaign.beasts.create(kind="foe", name="Wolf", picture=portrait)
    foe = cast.campaign.encounters.get(key=scene.fight).combatants.filter(character=None).first()
    foe.state["picture"] = portrait
    foe.save()
    return {"foe_kind": "foe", "beast": beast.key, "portrait": portrait, "pictured_foe": foe.key}
