"""Quickstart's heroes: their stat blocks, and their life between fights."""
