"""Quickstart's foes and their tactics."""
