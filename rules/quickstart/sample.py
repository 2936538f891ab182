"""The sample campaign."""

from rules.system import Sample, Teller

HEROES = {"Vesper": "gunman", "Bastion": "warbot", "Grist": "mutant", "Imre": "telekinetic"}


def _play(teller: Teller) -> None:
    heroes = [teller.do("create-hero", name=name, pregen=pregen) for name, pregen in HEROES.items()]
    teller.hand_over(heroes[0])
    teller.do("award-tags", amount=3)
    teller.do("add-item", name="Depot keycard", note="Opens the east gate.")
    teller.do("prepare", name="The Gate Wakes", lineup="siege", heroes=heroes, map=True)
    fight = teller.do("prepare", name="Trouble at the Depot", lineup="raiding-party", heroes=heroes, map=True)
    teller.do("paint", fight, brush="wall", squares=[(1, 5), (2, 5), (2, 6), (10, 6), (11, 6), (11, 5)])
    teller.do("paint", fight, brush="mist", squares=[(3, 7), (3, 8), (10, 2), (11, 2)])
    teller.do("paint", fight, brush="smoke", squares=[(10, 3), (11, 3)])
    teller.do("start", fight, as_listed=True)


SAMPLE = Sample("Rift Runners", "sci-fi", _play)
