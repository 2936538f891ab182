"""Adventures made from tables: a story, set in a site, fitted to a party."""
