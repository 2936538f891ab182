from rules.heroes.notes import fingerprint
from rules.places.state import Exit
from tests.guidepost.access import GUIDE_DOES, MEMBERS, OWNER_DOES, WRONG_METHOD
from tests.places.dungeons import dungeon

ACCESS = {
    "places": ("campaign", MEMBERS, MEMBERS, {}),
    "place": ("campaign hall", MEMBERS, MEMBERS, {}),
    "place-portrait": ("campaign fight portrait", MEMBERS, MEMBERS, {}),
    "print-place": ("campaign hall", MEMBERS, MEMBERS, {}),
    "place-notes": ("campaign hall", WRONG_METHOD, GUIDE_DOES, {"seen": fingerprint(""), "text": "Damp"}),
    "take-exit": ("campaign hall", WRONG_METHOD, OWNER_DOES, {"hero": "{scout}", "at": "2,2"}),
}


def parts(cast, scene):
    """Straight to the rows, as a command would take the Undo and the Redo that other routes need."""
    cellar = dungeon(cast.campaign, "cellar")
    hall = dungeon(cast.campaign, "hall", status="visited", exits=[Exit(at=(2, 2), to=cellar)])
    scout = cast.campaign.characters.get(key=cast.bram)
    scout.pk, scout.key, scout.name = None, "scout", "Scout"
    scout.state |= {"place": hall, "spot": [2, 2]}
    scout.save()
    return {"hall": hall, "scout": scout.key}
