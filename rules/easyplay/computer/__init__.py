"""How the computer plays Easy Play."""
