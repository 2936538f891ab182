"""Version 1. Its structs are a promise: add to them, but never rename or remove."""
