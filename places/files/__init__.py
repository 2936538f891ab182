"""The pages on which a map file becomes a place, and a place a map file."""
