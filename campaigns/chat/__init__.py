"""What people say to each other. It is no game state, so it changes no revision and Undo passes it by."""
