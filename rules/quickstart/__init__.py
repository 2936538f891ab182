"""Quickstart. Importing it fills the catalogue of abilities."""

from rules.quickstart import manoeuvres
from rules.quickstart.heroes import gunman, mutant, telekinetic, warbot

__all__ = ["gunman", "manoeuvres", "mutant", "telekinetic", "warbot"]
