"""Easy Play D20."""

# Abilities enter the catalogue as their modules load.
from rules.easyplay import conditions, consumables, handling, manoeuvres, passives, roles, talents, vehicles

__all__ = ["conditions", "consumables", "handling", "manoeuvres", "passives", "roles", "talents", "vehicles"]
