"""Places: their rows, their pages and their map files."""
