"""The systems that a campaign can play."""

from rules.easyplay.system import EasyPlay
from rules.intrepid.system import Intrepid
from rules.quickstart.system import Quickstart
from rules.system import System

SYSTEMS: dict[str, System] = {game.key: game for game in (EasyPlay(), Quickstart(), Intrepid())}
