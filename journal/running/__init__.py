"""Pages that run: the buttons in their words, and what a tap on one does."""
