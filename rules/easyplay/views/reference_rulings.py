"""What we decided where the book is silent, and what we added to it."""

from rules.core.genres import GENRES
from rules.easyplay.abilities.kinds import CATALOGUE
from rules.easyplay.fight.space import HAZARDS
from rules.easyplay.foes.escalation import LAIR_RADIUS
from rules.easyplay.foes.templates import BY_HAND, TEMPLATES
from rules.easyplay.foes.tiers import BUILDS, TIERS
from rules.easyplay.foes.triggers import POWERED
from rules.easyplay.heroes.builder import ARCHETYPES, BACKGROUNDS, DRIVES, spread_text
from rules.easyplay.heroes.gear import WEAPONS
from rules.easyplay.heroes.spending import BASIC_GEAR, PRIMARY_GEAR
from rules.easyplay.heroes.stats import XP_PER_LEVEL
from rules.easyplay.heroes.vehicles import TRACK, TRACK_START
from rules.easyplay.names import kind_name
from rules.easyplay.state import BASE_THRESHOLD, Scene
from rules.places.state import DARK_SIGHT
from rules.text import place_rules
from rules.text.reference import Rule, Section
from rules.text.words import listed

Entries = dict[str, str]


def rulings(scene: Scene) -> list[Section]:
    topics = {
        "rolls": _rolls(),
        "rounds and conditions": _rounds(),
        "the map": _map(scene),
        "play with no map": _no_map(scene),
        "dying": _dying(),
        "heroes and gear": _heroes(),
        "talents and consumables": _talents(scene),
        "foes": _foes(),
        "rests and loot": _rests(scene),
    }
    return [
        Section(f"Rulings: {topic}", [Rule(name, text, origin="ruling") for name, text in entries.items()])
        for topic, entries in topics.items()
    ]


def _rolls() -> Entries:
    mods = listed(f"{tier.name} +{tier.mod}" for tier in TIERS.values())
    return {
        "Whose threshold": "The campaign’s threshold is for the heroes’ rolls only.",
        "Cancelling out": "Any advantage cancels any disadvantage, however many of each you have.",
        "Buying advantage": "Pay before you roll. Every attack uses RP, whatever its attribute. "
        "You are warned if the point would change nothing.",
        "Natural 20 and natural 1": "Read them from the die that you keep. They are special only on attacks.",
        "Tier Mod": f"{mods}.",
        "Rolling initiative": "Once a fight, with the highest Tier Mod among the foes in sight. "
        "It never has advantage or disadvantage. A hero who joins late rolls against the same number.",
        "A foe’s check": f"The player who caused it rolls d20 + the foe’s Tier Mod against {BASE_THRESHOLD}. "
        "Dazed gives it disadvantage. A foe that has just dropped makes no check.",
        "A foe’s disadvantage": "Foes never roll to attack. When one would have disadvantage, "
        "you evade it with advantage. When it would have advantage, you evade with disadvantage.",
        "Next-roll effects": "That roll uses them up, even if they are cancelled. "
        "Unused, they end with the fight.",
        "Called checks": "A check that the Guide calls for costs no Action. "
        "If it fails, the Guide may roll a complication or let it go.",
    }


def _rounds() -> Entries:
    return {
        "Phases": "Everyone in a phase acts side by side, in any order. It ends when all have ended their "
        "turn, or the Guide says so. An empty phase is skipped.",
        "Move and Action": "Take them in either order, and split the Move as you like. "
        "Something that costs the Move needs all of it: you must not have walked.",
        "Changing Speed": "Prone and Dazed together halve it only once. Adrenaline Surge doubles the result. "
        "Each Burst Step then adds a pace. Grappled is always 0.",
        "Prone and Evasion": "Being Prone does not hinder your Evasion, or your Will checks.",
        "How long Dazed and Stunned last": "To the end of the first turn that you start with them.",
        "Moving while Pinned Down": "You take the pinner’s damage, with no roll, and the condition ends. "
        "If nobody is named as the pinner, it is the other side’s hardest hitter.",
        "What cover does": "It never helps your Evasion by itself. It stops a Sniper’s bonus, "
        "allows Absolute Camouflage, and keeps you Concealed when you end a move in it.",
        "Concealed foes": "You must be beside one to attack it. Its next attack is evaded with disadvantage.",
        "The end of a fight": "Only the Guide ends it. Effects end too, and so do conditions gained in it. "
        "The dying stay Prone. A condition that you brought to the fight stays.",
        "Outside a fight": "Nothing costs an Action or a Move. Pool points and consumables are still spent.",
    }


def _map(scene: Scene) -> Entries:
    return {
        "Squares": "One square is one pace, diagonals too. Adjacent, or beside, means one open step away.",
        "Who blocks the way": "You can pass allies and the fallen, but not a standing opponent. "
        "You cannot stop where someone stands.",
        "Being in cover": "Stand on a cover square, ride a vehicle, or have the Guide mark you as in cover.",
        "Areas": "An area of 2 paces is every square within 2 of its centre and in sight of it, and "
        "likewise for other sizes.",
        "Pushes": "The foe goes straight away from you. A wall or a shut door stops it and deals the extra "
        "damage. Another combatant, or the map’s edge, just stops it.",
        "Hazards on the map": "Walking or being pushed onto one deals its damage, with no roll. "
        "Each level of hazard hurts once in a move. Routes go round known hazards when the paces allow.",
        "Hidden hazards": "Players see one after it hurts someone in sight, or Prowler’s Eye finds it. "
        "Foes know where they are.",
        "Smoke": f"{kind_name(scene, 'smoke-vial')} is centred on you or beside you, and lasts the fight. "
        "It conceals heroes only. After you attack, end a move in it to be Concealed again.",
        "Getting up in a crowd": "If someone stands on your square when you come round, "
        "you shift to the nearest free one.",
    }


def _no_map(scene: Scene) -> Entries:
    return {
        "Distances with no map": "Range and who is beside whom are taken on trust. "
        "The Guide has the last word.",
        "Moving with no map": "Say whether you end in cover or in the open. "
        "Moving shakes off the foes that are on you.",
        "Swarming with no map": "A foe is on the hero that it last attacked in melee, until either moves "
        "or it is pushed. Those foes, and the attacker, count as beside that hero.",
        "Protectors with no map": "On each hit, the Guide says whether the Protector is beside the target.",
        "Commanders with no map": "All of a Commander’s allies count as near enough.",
        "Pushes with no map": "The Guide says whether a wall is behind the foe. If not, the foe loses its "
        "cover. Funneling Fire drives a foe into the open.",
        "Vanguard Guard with no map": "As your turn ends, pick whom you stand beside: "
        "nobody, one ally or all.",
        "Areas with no map": "Pick who is caught. A cloud stays on them, and a tripwire catches the first "
        f"of them to start a turn. {kind_name(scene, 'smoke-vial')} conceals them once. "
        "The Guide picks for a lair hazard.",
        "Concealment with no map": "Only melee attacks reach someone Concealed. A Sniper cannot attack them.",
        "Piercing Strike with no map": "The Guide says who stands behind the target.",
        "Drag to Safety with no map": "You both end in cover.",
    }


def _dying() -> Entries:
    return {
        "At 0 HP": "HP goes no lower, and you roll no Evasion. "
        "The Guide confirms any blow that would kill you.",
        "When the counter drops": "At the end of each of your phases that began with you dying, so friends "
        "get their chance first. Outside a fight it stands still, and they can still stabilise you.",
        "Coming round": "You are still Prone.",
        "The one reaction": "Only Unstoppable Defiance works out of turn. "
        "It is offered as your HP would reach 0.",
    }


def _heroes() -> Entries:
    ranged = listed(weapon.style for weapon in WEAPONS.values() if weapon.ranged)
    return {
        "The first talent": "Every hero picks a Tier 1 talent at level 1, with or without an archetype.",
        "Armour that is too heavy": "You cannot wear it. A starting kit has the heaviest that you can wear "
        "instead. You wear one armour at a time.",
        "Evade": "It comes from armour alone. Agility adds nothing.",
        "What fills a slot": "Each item fills one. Bare hands and plain clothes fill none. "
        "A kit’s tools, explosives and medical gear fill a slot and have no numbers.",
        "Shields": "One in a slot always slows you. It is in hand only beside a one-handed weapon.",
        "A weapon with two attributes": "It uses your higher one.",
        "Ranged and melee": f"“Ranged” means {ranged}, each at its own range. All other weapons are melee.",
        "Attacking with another weapon": "That uses your one free swap for the turn.",
        "Twin Fangs is one attack": "Both blades must be in Active Slots. You roll once.",
        "Gaining levels": "One at a time, outside a fight. XP is a running total, and is never spent.",
        "Picking a talent": "Take a new one of the level’s tier or lower. "
        "You may take one that costs more than your pool holds, and are warned.",
        "When a maximum rises": "Your current HP or pool rises by the same amount.",
        "Taking a level back": "You lose its talent and its gains, and keep the XP. Current HP and pools "
        "fall as far as their maximums do, but HP stops at 1. What they cannot give up comes out of their "
        "next rise, unless a rest fills them first. Armour that is now too heavy goes in the backpack.",
    }


def _talents(scene: Scene) -> Entries:
    tag, flash = (kind_name(scene, kind) for kind in ("hunters-tag", "flash-powder"))
    return {
        "On-hit talents": "They are offered after you hit, and you pay only if you take one. "
        "Several can ride one hit, each once. Bonuses add up, with a critical hit too.",
        "Talents before the roll": "Backstab and Shadow Strike are declared and paid before you roll.",
        "No facing": "Nobody has a back. Backstab needs another standing hero beside the foe. "
        "Lethal Strike needs you Concealed, or the foe marked Unaware.",
        "Talents that take the Move": "Aimed Shot, Perfect Aim, Combat Medic and Elevated Advantage take "
        "all of it. Adrenaline Surge takes none.",
        "Elevated Advantage and height": "It needs no high square and gives no advantage. "
        "It only ignores cover.",
        "Who rolls": "You roll for Blinding Debris, Rig Trap, Structural Weakness and Prowler’s Eye. "
        f"The foe checks against Concussive Blow, Nerve Strike, Heave and {flash}. "
        "Nothing else needs a roll unless it says so.",
        "Reaching an ally": "Talents and consumables reach an ally within one pace. "
        "In a fight, a consumable must be in an Active Slot.",
        "Cleave’s second foe": "It must be beside you, not beside the first foe.",
        "Rig Trap is instant": "Pick a foe, and it goes off at once.",
        "Stances": "Iron Stance, Steel Stance and Absolute Camouflage end as your next turn starts. "
        "Iron Stance rolls no dice, so your other next-Evasion effects are kept.",
        "What lasts the fight": f"Hamstring, Noxious Irritant’s cloud, smoke and {tag}.",
        "Relentless Assault’s two rolls": "Each can have Focus and on-hit talents of its own.",
        "Piercing Strike’s second foe": "It stands in the next square on the same line. "
        "There is one roll, and it takes the same damage.",
        "Pinning Volley’s first foe": "The one nearest the centre. "
        "If the area is empty, the first to enter it, which stops there.",
        "Linebreaker’s last square": "You can end on a foe’s square only if there is room to push it.",
        "Blasts and collapses": "Volatile Reaction and Master of Ruin hurt friends too. "
        "With no map, Master of Ruin catches only the foes picked.",
        "When Field Surgery happens": "After a Short Breather’s own gains, once for each patient.",
        "Extreme Triage’s scar": "It is a lasting note on the sheet, and changes no number.",
        "Story abilities": "Forage and Saboteur change no number beyond their cost. "
        "They leave a line in the log.",
    }


def _foes() -> Entries:
    return {
        "The party’s level": "The heroes’ average, rounded down. It sets the bracket, and a role applies "
        "after that. A Boss gains HP from its bracket, but no damage.",
        "Small parties": "Scaling takes away only Standards, and stops when none is left.",
        "Dropping in one hit": "Only a weapon hit does that to a Minion or a Swarmer. Other damage, such "
        f"as Cleave, just lowers its HP. A Swarmer has {BUILDS['swarmer'].hp} HP at every tier and level.",
        "Being swarmed": "It takes three standing Minions beside you, or two Swarmers. "
        "It hinders your Evasion against that kind of foe only.",
        "A foe’s reach": f"One pace, or {BUILDS['sniper'].reach} for a Sniper.",
        "Hard Target and talents": "It hinders weapon attacks only, not a talent’s check.",
        "A Disruptor’s check": "You make it only if the hit leaves you standing.",
        "What a Protector takes": "The damage of weapon hits only, and never for another Protector. "
        "Other effects stay with your target. The Guide can switch it off.",
        "Two Commanders": "Their extra paces do not add up.",
        "When morale is checked": "Once when half of the starting foes are down, and whenever a Commander "
        "drops. Both at once is one roll. While a Commander stands, the first check passes.",
        "When morale breaks": "All but Bosses flee or surrender, as the Guide picks. The Guide may "
        "overrule the roll. With only Bosses left, there is no check.",
        "When a Boss escalates": "Once, the first time it stands at half HP or less, also by a correction. "
        "The Guide places the Minions side by side, or the hazard’s centre. The hazard hurts everyone "
        f"within {LAIR_RADIUS} paces, foes too.",
        "Hidden foes": "Players see no trace of one until it attacks, is hurt, tripped, pinned or found. "
        "Until then it blocks nobody, cannot be targeted, and neither protects nor commands. "
        "It has a letter in place of a number until it shows. "
        "One hidden at the start counts for neither initiative nor half strength.",
    }


def _rests(scene: Scene) -> Entries:
    def names(kinds: tuple[str, ...]) -> str:
        return listed((kind_name(scene, kind) for kind in kinds if kind != "other"), "or")

    return {
        "Who can rest": "Nobody in a fight, and nobody dying or dead. Gains stop at your maximum.",
        "How many breathers": "There is no limit. "
        "The count since your last sleep is shown, for the Guide to judge.",
        "Rough Sleep’s HP": "Half of your maximum is added to what you have.",
        "Paying for a Sanctuary Rest": "Each hero pays from their own tags, or else from the stash. "
        "If one cannot pay, nobody rests and nothing is taken.",
        "Enhancer": "One roll on the consumable table.",
        "Rewards": "Tags and Enhancers from a fight go to the party’s stash.",
        "Basic gear": f"A Minor Tag buys {names(BASIC_GEAR)}.",
        "Main gear": f"A Major Tag buys {names(PRIMARY_GEAR)}.",
    }


def _table(rows: tuple[str, ...]) -> str:
    return " ".join(f"{number}: {row}." for number, row in enumerate(rows, 1))


def _proposals() -> str:
    builds = ARCHETYPES.values()
    return " ".join(f"{b.name}: {spread_text(b.spread)} and {CATALOGUE[b.talent].name}." for b in builds)


def places(scene: Scene) -> list[Section]:
    checks = {
        "Locks": "A key opens its lock with no roll. Else it takes the Action and a check: Agility to pick "
        f"it, or Might to force it. {kind_name(scene, 'skeleton-key')} gives advantage. Outside a fight a "
        "Saboteur picks it with no roll. Crash the Gates bursts any door whose lock is simple.",
        "Failing at a lock": "It opens all the same, and brings a complication. Forcing is loud: the foes "
        "in the area beyond are no longer unaware.",
        "Searching": "A Will check finds the secret doors and traps within 3 paces, with advantage from "
        "Prowler’s Eye. You roll whether or not anything is there, once for each area. Outside a fight a "
        "failure finds them too, and brings a complication.",
        "Traps": "A trap is a hazard that looks like floor until it is found. It springs once, on the first "
        "to step on it, and ends their walk. Foes keep off traps. Disarming one is an Agility check, and a "
        "failure springs it. Outside a fight a Saboteur needs no roll.",
        "Alarms and ambushes": "As a complication, an alarm wakes the foes of the neighbouring areas. An "
        "ambush brings in the place’s wandering foes, or else two Minions, at the nearest square out of "
        "sight.",
        "Sneaking": "With a Hide check you can pass unaware foes, or reach them.",
    }
    doors = "Opening one on the way costs one extra pace, and a Breacher none. Shutting one costs a pace."
    return place_rules.sections(f"{DARK_SIGHT} paces", doors, checks)


def additions(scene: Scene) -> Section:
    xp = listed(f"{template.xp} for {template.name}" for template in TEMPLATES.values())
    entries = {
        "Drives": f"Roll a d{len(DRIVES)}, pick one or write your own. {_table(DRIVES)}",
        "Backgrounds": f"Roll a d{len(BACKGROUNDS)}, pick one or write your own. {_table(BACKGROUNDS)}",
        "Proposed builds": f"The builder suggests these, and you can change them. {_proposals()}",
        "XP": f"The book gives none out. We propose, for each hero, {xp}. Any other fight is worth "
        f"{BY_HAND.xp}. The Guide can change it. A level takes {XP_PER_LEVEL}.",
        "Terrain": "Rubble, or a door painted on a square, costs one extra pace to enter, except for a "
        "Breacher. "
        "Water costs anyone one extra pace. "
        "Each pace of height that you climb costs one extra. Going down costs nothing extra.",
        "The chase track": f"It has {TRACK} steps, and a chase starts on step {TRACK_START}. The driver’s "
        "success moves it up one, and a failure down one. At the top you catch them or get away. At the "
        "bottom you lose.",
        "Crash damage": f"A crash is a Major hazard: {HAZARDS['major']} damage. A dying occupant cannot "
        "jump clear. The vehicle is wrecked until a Major Tag repairs it.",
        "Genre names": f"The genres are {listed(genre.name for genre in GENRES.values())}. "
        "Where the book has no name for an item or a tag in one of them, the name is ours.",
        POWERED.name: "The book’s foes have only a tier and a role. A foe may also have powers. "
        f"{POWERED.text} Each hero whom a power is aimed at rolls Evasion, and one "
        "who evades suffers none of it. A role adds nothing to a power’s hit. An area spares foes and the "
        "dying, and walls stop it. A pushed hero stops at a wall or a figure without harm, but hazards hurt. "
        "Summoned Minions act from the next Enemy Phase, and do not count toward morale. Players learn of a "
        "power when it is used.",
        "The proposed Enemy Phase": "The Guide gets a plan for every foe, and can change any of it. "
        "All moves come before all attacks. Hidden foes hold still, and so do Unaware ones in the first "
        "round.",
        "Foes’ tactics": "A foe goes for the weakest standing hero that it can reach, unless others would "
        "already drop them. If it can reach nobody, it dashes toward the nearest, round walls and "
        "through shut doors. With no map, foes keep "
        "their target or spread out. One that need not move uses its Move to shake off a condition. The "
        "plan never picks on the dying by itself. A foe uses at most one power a turn, where that is worth "
        "more than an attack.",
    }
    return Section("Additions", [Rule(name, text, origin="addition") for name, text in entries.items()])
