"""What is the same for heroes in every game: careers, items, loot and notes."""
