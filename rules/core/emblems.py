"""The emblems in static/emblems.svg, and the words in a name that suggest each."""

import re
from typing import Annotated

from msgspec import Meta

STRANGER = "hood"  # for a foe of whom nothing suggests another
# Emblem: its name, and its words. Creatures come before trades, so that a Skeleton Archer is a skull.
_TABLE = {
    "rat": ("Rat", "rat mouse mice vermin rodent gnawer"),
    "wolf": ("Wolf", "wolf wolves werewolf hound dog jackal coyote hyena fox warg mastiff"),
    "paw": ("Paw", "bear beast cat lion tiger panther cougar ape"),
    "bull": ("Bull", "bull boar ox minotaur bison longhorn ram"),
    "spider": ("Spider", "spider weaver widow tick crawler"),
    "beetle": ("Beetle", "beetle bug roach ant insect swarm swarmer mite locust scarab wasp"),
    "scorpion": ("Scorpion", "scorpion stinger crab"),
    "snake": ("Snake", "snake serpent viper cobra adder rattler eel worm lizard naga"),
    "bat": ("Bat", "bat vampire gargoyle"),
    "bird": ("Bird", "bird crow raven hawk eagle vulture buzzard harpy owl"),
    "shark": ("Shark", "shark fish piranha pike"),
    "tentacles": ("Tentacles", "tentacle kraken squid octopus horror lurker spawn leech"),
    "ooze": ("Ooze", "ooze slime blob jelly sludge"),
    "fungus": ("Fungus", "fungus mushroom spore mould mold plant vine"),
    "dragon": ("Dragon", "dragon drake wyrm wyvern hydra"),
    "skull": ("Skull", "skull skeleton bone undead lich husk wight"),
    "hand": ("Grasping hand", "zombie ghoul corpse shambler mummy drowned revenant"),
    "ghost": ("Ghost", "ghost wraith spectre specter spirit phantom shade banshee wisp"),
    "goblin": ("Goblin", "goblin kobold imp gremlin hobgoblin"),
    "ogre": ("Ogre", "ogre orc troll giant brute hulk"),
    "demon": ("Demon", "demon devil fiend tyrant"),
    "golem": ("Golem", "golem statue construct colossus"),
    "alien": ("Alien", "alien xeno grey invader"),
    "eye": ("Eye", "eye watcher psychic psion seer telekinetic telekinesis telepath mind"),
    "claw": ("Claw marks", "mutant claw feral abomination ravager"),
    "drone": ("Drone", "drone probe copter"),
    "turret": ("Turret", "turret cannon artillery autogun"),
    "mech": ("Walker", "mech walker juggernaut tank exosuit"),
    "robot": ("Robot", "robot bot warbot droid android automaton synth"),
    "cog": ("Cog", "clockwork machine engine engineer mechanic tinker"),
    "cyborg": ("Cyborg", "cyborg chrome augment borg"),
    "ship": ("Starship", "ship starship starfighter gunship shuttle pilot piloting"),
    "crown": ("Crown", "king queen lord lady prince baron emperor regent warlord overlord boss chief abbot"),
    "banner": ("Banner", "captain commander leader officer sergeant general lieutenant herald"),
    "wizard": ("Pointed hat", "wizard witch mage sorcerer warlock shaman necromancer caster hexer"),
    "hood": ("Hood", "cultist acolyte priest monk assassin rogue thief stalker skirmisher"),
    "bandit": ("Bandit", "bandit brigand robber pirate smuggler cutthroat thug looter"),
    "punk": ("Punk", "punk ganger raider marauder"),
    "gasmask": ("Gas mask", "scavenger scav junker wastelander hazmat"),
    "cowboy": ("Wide hat", "outlaw gunslinger rustler sheriff marshal deputy cowboy drifter"),
    "agent": ("Dark glasses", "agent spy detective fixer hitman mobster bodyguard"),
    "tophat": ("Top hat", "gentleman magnate noble aristocrat inspector"),
    "helm": ("Great helm", "knight paladin champion guard"),
    "soldier": ("Soldier", "soldier mercenary merc militia commando police cop grunt"),
    "trooper": ("Space helmet", "trooper stormtrooper marine spacer enforcer"),
    "flame": ("Flame", "flame fire elemental pyro burner flamethrower"),
    "bolt": ("Lightning", "lightning shock storm spark disruptor"),
    "radiation": ("Radiation", "radiation toxic glowing irradiated"),
    "chip": ("Chip", "hacker hacking slicer slicing netrunner ai"),
    "shield": ("Shield", "warden shield defender protector sentinel"),
    "hammer": ("Hammer", "breaker hammer smith mace"),
    "axe": ("Axe", "axe berserker barbarian reaver executioner"),
    "sword": ("Sword", "sword swordsman warrior fighter duellist blade vibroblade"),
    "saber": ("Energy blade", "saber sabre lightsaber"),
    "daggers": ("Daggers", "prowler dagger knife knives"),
    "fist": ("Fist", "fist brawler brawling bruiser boxer unarmed martial"),
    "bow": ("Bow", "marksman bow archer bowman crossbowman hunter ranger"),
    "crosshair": ("Crosshair", "sniper sharpshooter sniping"),
    "pistol": ("Pistol", "gunman pistol gun revolver"),
    "rifle": ("Rifle", "rifle rifleman gunner blaster carbine"),
    "bomb": ("Bomb", "saboteur bomb bomber grenadier grenade sapper demolition explosive"),
    "medic": ("Medic’s bag", "survivalist medic healer doctor medicine"),
    "compass": ("Compass", "scout explorer"),
    "unknown": ("Question mark", ""),
}
EMBLEMS = {key: name for key, (name, _) in _TABLE.items()}
# Empty leaves it to the foe's name.
Emblem = Annotated[str, Meta(pattern=rf"^({'|'.join(EMBLEMS)})?\Z", title="Emblem", extra={"emblems": True})]
_PLACES = {
    word: (place, key) for place, (key, (_, words)) in enumerate(_TABLE.items()) for word in words.split()
}


def guess(name: str) -> str:
    """The emblem that a name suggests, if any."""
    words = re.findall(r"[a-z]+", name.lower())
    found = [_PLACES[form] for word in words for form in (word, word.removesuffix("s")) if form in _PLACES]
    return min(found)[1] if found else ""
