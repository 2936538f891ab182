"""What Quickstart's templates draw."""
