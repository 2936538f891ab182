"""The write path: commands, answers, the history and undo."""
