"""Packs: foes, homebrew, pages, places and encounters as files that any campaign can install."""
