"""The games. Nothing here knows of Django, a database, the clock or global randomness."""
