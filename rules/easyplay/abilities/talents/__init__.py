"""The 41 talents, by tier and pool."""

from rules.easyplay.abilities.talents import tier1, tier2_force, tier2_reflex, tier2_rp, tier3

__all__ = ["tier1", "tier2_force", "tier2_reflex", "tier2_rp", "tier3"]
