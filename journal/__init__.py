"""The campaign's book: its journal and its game nights."""
