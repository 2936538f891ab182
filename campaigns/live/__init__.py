"""Sockets, and the pushes that keep open pages current."""
