"""What the pages of every system show alike. Each system's own `pages` extends these."""
