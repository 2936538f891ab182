"""What the Easy Play templates show, worked out by the same functions that check each command."""
