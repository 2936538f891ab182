"""What a group makes and keeps: its homebrew, its exports and imports, and its bin."""
