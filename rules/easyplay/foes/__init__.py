"""Easy Play's foes: tiers, roles, morale and tactics."""
