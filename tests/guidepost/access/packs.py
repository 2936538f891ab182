from library.views.packs import DRAFTS
from rules.core.records import plain
from rules.packs.contents import Manifest, Pack
from tests.guidepost.access import GUIDE, GUIDE_DOES, IN
from tests.library.packs.tools import zipped

GUIDE_TRIES = (422, 403, 403, 404, IN)

ACCESS = {
    "packs": ("campaign", GUIDE, GUIDE_TRIES, {}),
    "make-pack": ("campaign", GUIDE, GUIDE_TRIES, {}),
    "install-pack": ("campaign pack_file", GUIDE, GUIDE_DOES, {}),
    "pack": ("campaign pack", GUIDE, GUIDE, {}),
    "undo-pack": ("campaign pack", GUIDE, GUIDE_TRIES, {}),
    "remove-pack": ("campaign pack", GUIDE, GUIDE_DOES, {}),
}


def parts(cast, scene):
    pack = Pack(manifest=Manifest(id="nothing", name="Nothing", system=cast.campaign.system))
    installed = cast.campaign.packs.create(pack="nothing", name="Nothing", manifest=plain(pack.manifest))
    return {"pack": installed.key, "pack_file": DRAFTS.save(cast.campaign.pk, zipped(pack).read())}
