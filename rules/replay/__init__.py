"""Scenario files, played through the rules. See docs/replay.md."""
