"""Quickstart. Importing it fills the catalogue of abilities."""

from rules.quickstart.abilities import gunman, manoeuvres, mutant, telekinetic, warbot

__all__ = ["gunman", "manoeuvres", "mutant", "telekinetic", "warbot"]
