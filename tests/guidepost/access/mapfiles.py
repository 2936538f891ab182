import io

from places.files import previews
from tests.guidepost.access import GUIDE, GUIDE_DOES, IN, WRONG_METHOD
from tests.rules.mapfiles.samples import encoded, hut

GUIDE_TRIES = (422, 403, 403, 404, IN)

ACCESS = {
    "import-place": ("campaign", GUIDE, GUIDE_TRIES, {}),
    "preview-place": ("campaign map_preview", GUIDE, GUIDE_TRIES, {}),
    "preview-picture": ("campaign map_preview", GUIDE, GUIDE, {}),
    "discard-preview": ("campaign spare_preview", WRONG_METHOD, GUIDE_DOES, {}),
    "export-place": ("campaign fight", GUIDE, GUIDE, {}),
}


def parts(cast, scene):
    preview = previews.of(io.BytesIO(encoded(hut())), "hut.uvtt", cast.campaign.rules.ground)
    return {name: previews.save(cast.campaign.pk, preview) for name in ("map_preview", "spare_preview")}
