"""Intrepid Quick Event Combat."""
