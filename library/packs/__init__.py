"""Packs on this server: their files, those that ship, installing and making them."""
