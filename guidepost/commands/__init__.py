"""What the subcommands of `guidepost` do. Their arguments are in `guidepost.cli`."""
