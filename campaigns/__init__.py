"""Accounts, campaigns and their members, loot, the history, and the one path that writes game state."""
