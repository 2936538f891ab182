"""A campaign's own foes, gear, talents and saved encounters, in any system. See docs/homebrew.md."""
