"""Who is at a table, and how they get there."""
