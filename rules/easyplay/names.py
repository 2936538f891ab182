"""What each genre calls each thing. Names that the book lacks are our own."""

from rules.core.genres import GENRES, OWN_GENRE
from rules.core.scene import Item
from rules.easyplay.abilities.kinds import Ability
from rules.easyplay.heroes.gear import KIT
from rules.easyplay.state import Figure, Hero, Scene

# In the order of GENRES: Fantasy, Cyberpunk, Sci-Fi, Post-Apoc, Steampunk, Space West, Modern.
_NAMES = {
    "unarmed": "Bare Hands|Bare Hands|Bare Hands|Bare Hands|Bare Hands|Bare Hands|Bare Hands",
    "improvised": "Cudgel|Cable Whip|Hull Spanner|Lead Pipe|Boiler Wrench|Branding Iron|Crowbar",
    "thrown": "Throwing Daggers|Holdout Pistol|Stun Darts|Slingshot|Pepperbox|Derringer|Pocket Pistol",
    "ranged": "Bow|Smart Rifle|Plasma Rifle|Pipe Rifle|Aether Carbine|Laser Repeater|Hunting Rifle",
    "light-melee": "Dagger|Vibro-Blade|Arc Knife|Machete|Sword Cane|Bowie Knife|Combat Knife",
    "heavy-melee": "Greataxe|Hydraulic Maul|Power Sword|Sledgehammer|Piston Hammer|Mining Pick|Fire Axe",
    "unarmored": "Civilian Clothes|Streetwear|Flight Suit|Rags|Waistcoat|Trail Clothes|Street Clothes",
    "light-armor": (
        "Leather Jerkin|Armored Jacket|Mesh Suit|Biker Leathers|Aviator Coat|Lined Duster|Kevlar Vest"
    ),
    "medium-armor": (
        "Chainmail|Combat Weave|Boarding Armor|Tire Armor|Brass Cuirass|Plated Poncho|Plate Carrier"
    ),
    "heavy-armor": "Plate Mail|Assault Shell|Exosuit|Boiler Plate|Steam Harness|Miner’s Hardsuit|Bomb Suit",
    "shield": "Wooden Shield|Ballistic Panel|Deflector|Car Door|Folding Buckler|Hatch Cover|Riot Shield",
    "healing-salve": "Healing Salve|Hypo-Med|Hypo-Med|Bandages|Restorative Tonic|Snake Oil|First-Aid Kit",
    "focus-elixir": (
        "Focus Elixir|Neural Stim|Neural Stim|Chems/Pills|Smelling Salts|Trail Coffee|Energy Shot"
    ),
    "fire-oil": "Fire Oil|Overcharge Cell|Overcharge Cell|Hollow-Point|Phlogiston Vial|Hot Load|Hollow-Point",
    "flash-powder": "Flash Powder|EMP Grenade|EMP Grenade|Pipe Bomb|Magnesium Flare|Blasting Cap|Flashbang",
    "smoke-vial": "Smoke Vial|Holo-Screen|Holo-Screen|Smoke Canister|Steam Bomb|Dust Bomb|Smoke Grenade",
    "skeleton-key": "Skeleton Key|Bypass Chip|Bypass Chip|Pry-Bar|Clockwork Pick|Safecracker|Bump Key",
    "grapple-hook": (
        "Grapple Hook|Grapnel Gun|Grapnel Gun|Rope Launcher|Spring Grapnel|Mag-Lasso|Climbing Line"
    ),
    "true-strike-dust": (
        "True-Strike Dust|Targeting Link|Targeting Link|Tracer Rounds|Aether Lens|Seeker Round|Laser Sight"
    ),
    "shield-patch": (
        "Shield Patch|Hard-Light Rig|Hard-Light Rig|Scrap Plate|Riveted Patch|Stove Lid|Trauma Plate"
    ),
    "hunters-tag": (
        "Hunter’s Tag|Tracker Dart|Tracker Dart|Paint Marking|Homing Beetle|Bounty Beacon|Dye Marker"
    ),
}
NAMES = {kind: dict(zip(GENRES, names.split("|"), strict=True)) for kind, names in _NAMES.items()}


def book_name(genre: str, kind: str) -> str:
    return KIT[kind] if kind in KIT else NAMES[kind][genre]


def kind_name(scene: Scene, kind: str) -> str:
    """The campaign's own name for it, else its genre's."""
    if rule := scene.homebrew.get(kind):
        return str(rule.name)
    own = getattr(scene.homebrew.get(OWN_GENRE), kind.replace("-", "_"), "") if kind in NAMES else ""
    return own or book_name(scene.genre, kind)


def item_name(scene: Scene, item: Item) -> str:
    return item.name or kind_name(scene, item.kind)


def ability_name(scene: Scene, figure: Figure, ability: Ability) -> str:
    """Its owner's name for it, else the genre's, else the book's."""
    if not isinstance(figure, Hero):
        return ability.name
    if ability.source in ("item", "gear"):
        own = next((item.name for item in figure.items if item.kind == ability.key), "")
        return own or kind_name(scene, ability.key)
    return figure.aliases.get(ability.key, ability.name)
