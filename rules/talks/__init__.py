"""An adventure’s people and dilemmas: talks, what is remembered of them, and the goal and its endings."""
