"""The sample campaign."""

from rules.system import Sample, SampleGuide

HEROES = {"Vesper": "gunman", "Bastion": "warbot", "Grist": "mutant", "Imre": "telekinetic"}


def _play(guide: SampleGuide) -> None:
    heroes = [guide.do("create-hero", name=name, pregen=pregen) for name, pregen in HEROES.items()]
    guide.hand_over(heroes[0])
    guide.do("award-tags", amount=3)
    guide.do("add-item", name="Depot keycard", note="Opens the east gate.")
    guide.do("prepare", name="The Gate Wakes", lineup="siege", heroes=heroes, map=True)
    fight = guide.do("prepare", name="Trouble at the Depot", lineup="raiding-party", heroes=heroes, map=True)
    guide.do("paint", fight, brush="wall", squares=[(1, 5), (2, 5), (2, 6), (10, 6), (11, 6), (11, 5)])
    guide.do("paint", fight, brush="mist", squares=[(3, 7), (3, 8), (10, 2), (11, 2)])
    guide.do("paint", fight, brush="smoke", squares=[(10, 3), (11, 3)])
    guide.do("start", fight, as_listed=True)


SAMPLE = Sample("Rift Runners", "sci-fi", _play)
