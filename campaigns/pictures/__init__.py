"""Uploaded pictures, and the room that they take."""
