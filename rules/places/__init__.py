"""Places: lasting maps, what the party knows of them, and exploring between fights."""
