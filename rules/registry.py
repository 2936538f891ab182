"""The systems that a campaign can play."""

from rules.easyplay.system import EasyPlay
from rules.intrepid.system import Intrepid
from rules.quickstart.system import Quickstart
from rules.system import System

_ALL: list[System] = [EasyPlay(), Quickstart(), Intrepid()]
SYSTEMS = {system.key: system for system in _ALL}
