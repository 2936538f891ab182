"""Intrepid's heroes: their masteries, and the roster that brings many at once."""
