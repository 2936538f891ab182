"""Encounters and their combatants: the table's pages."""
