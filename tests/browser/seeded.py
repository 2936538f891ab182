"""`guidepost`, with dice that fall the same way on every run."""

import random
import secrets
import sys

from guidepost.cli import main

if __name__ == "__main__":
    secrets.randbelow = random.Random(11).randrange
    sys.exit(main())
