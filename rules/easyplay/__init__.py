"""Easy Play D20."""

# Abilities enter the catalogue as their modules load.
# ruff: noqa: F401
from rules.easyplay.abilities import conditions, consumables, manoeuvres, passives, talents
from rules.easyplay.fight import handling
from rules.easyplay.foes import escalation, roles
from rules.easyplay.heroes import vehicles
from rules.easyplay.homebrew import powers
