"""A campaign's own foes, gear, talents and saved encounters."""
