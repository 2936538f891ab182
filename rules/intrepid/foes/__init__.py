"""Intrepid's hostiles and their tactics."""
