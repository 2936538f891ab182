"""What Intrepid's templates show."""
