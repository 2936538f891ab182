"""Measures Guidepost against its speed goals, on loopback. See docs/performance.md."""
