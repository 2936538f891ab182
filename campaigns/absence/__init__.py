"""Play over days: standing answers, and the computer standing in for whoever is absent."""
