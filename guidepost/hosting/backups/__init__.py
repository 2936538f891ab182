"""A whole server in one zip file, the same from either database.

Rows are stored as the migrations that had been applied shaped them. A restore builds that shape, fills it,
and migrates on from there, so any later release reads the file and no model needs code of its own here.
"""
