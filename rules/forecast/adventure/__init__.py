"""Plays a whole adventure many times, with the computer in every seat. See docs/forecast.md."""
