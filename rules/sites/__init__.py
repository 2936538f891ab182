"""Sites for adventures, in any game: drawing one, finding the rooms of a map, and planning its lock."""
