"""A Quickstart fight: turns, actions, attacks and movement."""
