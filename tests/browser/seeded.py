"""`guidepost`, with dice that fall the same way on every run."""

import random
import sys

from campaigns.play import dice
from guidepost.cli import main

if __name__ == "__main__":
    dice.randbelow = random.Random(11).randrange
    sys.exit(main())
