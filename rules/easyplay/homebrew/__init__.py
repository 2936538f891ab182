"""A campaign's own foes, gear, talents and names in Easy Play."""
