"""Heroes and their items: the builder, the sheet and the party page."""
