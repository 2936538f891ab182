from rules.sight.patches import patches_of
from tests.guidepost.access import EVERYONE, MEMBERS

ACCESS = {
    "patch": ("campaign fight picture patch", MEMBERS, MEMBERS, {}),
    "screen-patch": ("screen picture patch", EVERYONE, EVERYONE, {}),
}


def parts(cast, scene):
    place = cast.scene(scene.fight).place
    place.known = "0,0,1"
    return {"patch": patches_of(place)[0].code}
