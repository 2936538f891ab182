"""The map: its squares, who stands where, and the Guide's work on it."""
