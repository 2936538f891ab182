from rules.ground.regions import region_of
from rules.places.state import Area, Rolled
from tests.guidepost.access import GUIDE, GUIDE_DOES, IN, WRONG_METHOD
from tests.places.dungeons import dungeon

ABSENT = (404, 404, 404, 404, IN)

ACCESS = {
    "make-adventure": ("campaign", GUIDE, (422, *GUIDE[1:]), {}),
    "next-adventure": ("campaign", ABSENT, ABSENT, {}),  # unless the computer guides
    "stock-place": ("campaign hall", GUIDE, (422, *GUIDE[1:]), {}),
    "roll-area": ("campaign stocked area", WRONG_METHOD, GUIDE_DOES, {}),
}


def parts(cast, scene):
    rolled = Rolled(genre="fantasy", site="abbey", story="sermon")
    areas = [Area(number=1, region=region_of([(1, 1), (2, 1)]), rolled=rolled)]
    return {"stocked": dungeon(cast.campaign, "stocked", areas=areas), "area": 1}
