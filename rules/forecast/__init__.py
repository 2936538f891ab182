"""Plays one fight many times, through the same commands as the table. See docs/forecast.md."""
