"""Easy Play's heroes: building them, their numbers and gear, and their life between fights."""
