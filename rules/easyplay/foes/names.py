"""Names for the foes that a Guide adds by tier and role. Each has a word that suggests its emblem."""

import zlib

from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.state import Scene, TierKey

# Foes that belong together, from Minion to Boss.
BANDS = {
    "fantasy": (
        ("Well Rat", "Salt Husk", "Barrow Knight", "The Brine Abbot"),
        ("Ditch Goblin", "Toll Bandit", "Bridge Troll", "The Cinder Wyrm"),
        ("Crypt Bat", "Ash Cultist", "Grave Wraith", "The Hollow King"),
    ),
    "cyberpunk": (
        ("Gutter Punk", "Contract Merc", "Chrome Hound", "The Black Ice AI"),
        ("Spy Drone", "Tower Enforcer", "Razor Cyborg", "The Eviction Mech"),
    ),
    "sci-fi": (
        ("Hull Mite", "Void Trooper", "Xeno Stalker", "The Airlock Horror"),
        ("Picket Drone", "Rogue Android", "Siege Walker", "The Star Tyrant"),
    ),
    "post-apoc": (
        ("Silo Roach", "Road Raider", "Crater Mutant", "The Scrap Baron"),
        ("Cinder Dog", "Dust Scavenger", "Glowing Ghoul", "The Reactor Hulk"),
    ),
    "steampunk": (
        ("Brass Beetle", "Sky Pirate", "Boiler Golem", "The Soot Magnate"),
        ("Chimney Imp", "Tin Soldier", "Clockwork Duellist", "The Iron Queen"),
    ),
    "space-west": (
        ("Mesa Scorpion", "Comet Outlaw", "Bounty Droid", "The Rail Baron"),
        ("Moon Coyote", "Claim Rustler", "Grey Gunslinger", "The Canyon Worm"),
    ),
    "modern": (
        ("Corner Thug", "Hired Gun", "Rogue Agent", "The Dock Boss"),
        ("Yard Dog", "Night Mercenary", "Masked Assassin", "The Silent General"),
    ),
}
ROLES = ("brute", "sniper", "disruptor", "protector", "commander", "swarmer")
BY_ROLE = {
    "fantasy": ("Bog Ogre", "Thorn Archer", "Hedge Witch", "Gate Warden", "War Captain", "Moor Wolf"),
    "cyberpunk": ("Pit Bruiser", "Roof Sniper", "Grid Hacker", "Riot Bot", "Gang Leader", "Wasp Swarm"),
    "sci-fi": ("Cargo Mech", "Rail Sniper", "Void Psion", "Shield Droid", "Deck Officer", "Brood Crawler"),
    "post-apoc": ("Slag Brute", "Tower Sniper", "Gas Bomber", "Scrap Guard", "Convoy Chief", "Ash Jackal"),
    "steampunk": (
        "Steam Hulk",
        "Spire Rifleman",
        "Spark Adept",
        "Iron Sentinel",
        "Air Captain",
        "Key Spider",
    ),
    "space-west": ("Iron Bull", "Ridge Sniper", "Mine Sapper", "Vault Guard", "Posse Leader", "Dune Rattler"),
    "modern": ("Club Bruiser", "Roof Sniper", "Van Hacker", "Bodyguard", "Crew Leader", "Attack Dog"),
}
GRADES = {"minion": "Lesser ", "elite": "Veteran "}


def name_for(scene: Scene, tier: TierKey, role: str) -> str:
    """The encounter's name picks the band, so that its foes match, and the next one's may differ."""
    if role and tier != "boss":
        return GRADES.get(tier, "") + BY_ROLE[scene.genre][ROLES.index(role)]
    bands = BANDS[scene.genre]
    return bands[zlib.crc32(scene.the_site().name.encode()) % len(bands)][list(TIERS).index(tier)]
