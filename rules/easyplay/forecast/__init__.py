"""How Easy Play is played with nobody at the table."""
