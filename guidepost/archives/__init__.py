"""A group's own data: campaigns and heroes going out and coming in, tables as CSV, and the bin.

docs/formats.md describes the files.
"""
