"""What players may learn of a place under fog. `rules.places.fog` is the way in."""
