"""The journal's dialect of Markdown, and the budget that it is read within."""
