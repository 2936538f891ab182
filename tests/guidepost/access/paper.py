from tests.guidepost.access import GUIDE, MEMBERS

ACCESS = {
    "print": ("campaign", MEMBERS, MEMBERS, {}),
    "print-hero": ("campaign bram", MEMBERS, MEMBERS, {}),
    "print-blank": ("campaign", MEMBERS, MEMBERS, {}),
    "print-party": ("campaign", MEMBERS, MEMBERS, {}),
    "print-roster": ("campaign", MEMBERS, MEMBERS, {}),
    "print-encounter": ("campaign fight", GUIDE, GUIDE, {}),
    "print-portrait": ("campaign fight portrait", MEMBERS, MEMBERS, {}),
    "print-rules": ("campaign", MEMBERS, MEMBERS, {}),
}
