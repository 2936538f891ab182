"""The sample campaign."""

from rules.ground.plans import strokes
from rules.system import Sample, SampleGuide

HEROES = {"Vesper": "gunman", "Bastion": "warbot", "Grist": "mutant", "Imre": "telekinetic"}
DEPOT = """
##.........######
#..........##ss.#
..........m##ss..
.........mmm.s...
..#.......m##....
.##........####.#
..#.......#####.#
..mm.......##....
.mmm.............
...........##..#.
#..........##....
###......########
"""


def _play(guide: SampleGuide) -> None:
    heroes = [guide.do("create-hero", name=name, pregen=pregen) for name, pregen in HEROES.items()]
    guide.hand_over(heroes[0])
    guide.do("award-tags", amount=3)
    guide.do("add-item", name="Depot keycard", note="Opens the east gate.")
    guide.do("prepare", name="The Gate Wakes", lineup="siege", heroes=heroes, map=True)
    fight = guide.do("prepare", name="Trouble at the Depot", lineup="raiding-party", heroes=heroes, map=True)
    guide.do("set-map", fight, width=17, height=12)
    for stroke in strokes(DEPOT):
        guide.do("paint", fight, **stroke)
    guide.arrange(fight, [(6, 3), (4, 4), (9, 2), (7, 5), (3, 1)])
    guide.do("start", fight, as_listed=True)


SAMPLE = Sample("Rift Runners", "sci-fi", _play)
