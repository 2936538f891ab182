"""A recap's first draft, from the history of one night. It holds only what the players have seen."""
