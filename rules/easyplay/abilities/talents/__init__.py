"""The 41 talents, by tier."""

from rules.easyplay.abilities.talents import tier1, tier2, tier3  # noqa: F401
