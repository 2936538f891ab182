"""Easy Play D20."""

# Abilities enter the catalogue as their modules load.
from rules.easyplay import conditions, consumables, handling, manoeuvres, passives, roles, talents, vehicles
from rules.easyplay.homebrew import powers

__all__ = [
    "conditions",
    "consumables",
    "handling",
    "manoeuvres",
    "passives",
    "powers",
    "roles",
    "talents",
    "vehicles",
]
