"""What is the same for encounters in every game."""
