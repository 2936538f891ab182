"""A map without those who stand on it: as shapes, in words, on paper, and the tools that draw it."""
