"""Show now: a Guide puts a page, a picture or some words on people's screens."""
