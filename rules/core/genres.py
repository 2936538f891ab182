"""The genres that a campaign can pick, with an example of each kind of Loot Tag."""

from dataclasses import dataclass

from rules.core.scene import AnyScene
from rules.text.words import between_commas

OWN_GENRE = "own_genre"  # the id of the homebrew that is laid over the genre picked


@dataclass(frozen=True)
class Genre:
    name: str
    minor_tags: tuple[str, ...]
    major_tags: tuple[str, ...]


GENRES = {
    "fantasy": Genre("Fantasy", ("Pouch of Silver", "Bandit Bounty"), ("Dragon Scale", "Ancient Relic")),
    "cyberpunk": Genre(
        "Cyberpunk", ("Cred-Stick", "Black Market Cash"), ("AI Core Chip", "Prototype Cyberware")
    ),
    "sci-fi": Genre("Sci-Fi", ("Fuel Credits", "Cargo Pass"), ("Alien Artifact", "Pure Plasma Gem")),
    "post-apoc": Genre(
        "Post-Apoc", ("Bottlecap Pouch", "Unspent Ammo"), ("Intact Pre-War Engine", "Water Filter")
    ),
    "steampunk": Genre(
        "Steampunk", ("Brass Sovereign Coins", "Aether Token"), ("Clockwork Core", "Flawless Diamond")
    ),
    "space-west": Genre(
        "Space West", ("Bounty Dollars", "Saloon Poker Chips"), ("Stolen Hyper-Drive", "Alien Skull Relic")
    ),
    "modern": Genre("Modern", ("Roll of Banknotes", "Prepaid Card"), ("Bearer Bonds", "Stolen Masterpiece")),
}


def genre_of(scene: AnyScene) -> Genre:
    usual, own = GENRES[scene.genre], scene.homebrew.get(OWN_GENRE)
    if own is None:
        return usual
    minor, major = between_commas(own.minor_tags), between_commas(own.major_tags)
    return Genre(own.name, minor or usual.minor_tags, major or usual.major_tags)
