"""The JSON API, for bots, overlays and scripts. docs/api.md is its manual."""
