"""`guidepost`, with dice that fall the same way on every run, and foes called "Minion 1"."""

import random
import sys

from campaigns.play import dice
from guidepost.cli import main
from rules.easyplay.fight import muster

if __name__ == "__main__":
    dice.randbelow = random.Random(11).randrange
    muster.name_for = lambda scene, tier, role: muster.kind_of(tier, role)
    sys.exit(main())
