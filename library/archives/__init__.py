"""Campaigns and heroes going out and coming in, and tables as CSV. docs/formats.md describes the files."""
