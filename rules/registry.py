"""The systems that a campaign can play."""

from rules.easyplay.system import EasyPlay
from rules.heroes.adoption import with_adoption
from rules.intrepid.system import Intrepid
from rules.quickstart.system import Quickstart

SYSTEMS = {game.key: with_adoption(game) for game in (EasyPlay, Quickstart, Intrepid)}
