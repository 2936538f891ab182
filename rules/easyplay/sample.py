"""The sample campaign."""

from rules.easyplay.heroes.builder import propose
from rules.ground.plans import strokes
from rules.system import Sample, SampleGuide

HEROES = {"Bram": "breaker", "Wren": "marksman", "Sable": "prowler", "Odile": "warden"}
FORD = """
###.......##^^#
#o.........^^^^
~~.........^^^o
~~~~....~~.....
.~~~~..:~~~..2.
.........~~~~..
..o......o.~~~~
#.........:..~~
##.:.......#...
####.....####.#
"""
COURT = """
###.^^^^.#######
#~...^^...##o.o#
#~........+....#
#~#......###.1.#
#~~......####+##
#~~#..~.#.##...#
#~~..~~~..##.3.#
#:........+...:#
##.......o######
####....########
"""


def _hero(guide: SampleGuide, name: str, archetype: str) -> str:
    values = propose({"name": name, "archetype": archetype}, "archetype", guide.die)
    for field in ("drive", "background"):
        values = propose(values, f"roll-{field}", guide.die)
    return guide.do("create-hero", **values)


def _play(guide: SampleGuide) -> None:
    heroes = {name: _hero(guide, name, archetype) for name, archetype in HEROES.items()}
    guide.hand_over(heroes["Wren"])
    everyone = list(heroes.values())

    guide.do("award-xp", amount=9, heroes=everyone)
    guide.do("award-tags", amount=5)
    guide.do("award-tags", amount=2, to=heroes["Wren"])
    guide.do("award-tags", kind="major", name="The Salt King’s Seal")
    guide.do("add-item", holder=heroes["Wren"], kind="healing-salve")
    guide.do("add-item", holder=heroes["Bram"], kind="fire-oil")
    guide.do("add-item", kind="smoke-vial")

    finale = guide.do("prepare", name="The Drowned Court", heroes=everyone, map=True)
    guide.do("add-foes", finale, tier="minion", number=5, name="Ash Wraith")
    guide.do("add-foes", finale, tier="boss", name="The Ashen Regent")
    guide.do("set-map", finale, width=16, height=10)
    for stroke in strokes(COURT):
        guide.do("paint", finale, **stroke)
    guide.arrange(finale, [(6, 3), (3, 4), (8, 4), (2, 2), (12, 2), (5, 0)])

    fight = guide.do(
        "prepare", template="light-skirmish", name="Ambush at the Ford", heroes=everyone, map=True
    )
    guide.do("set-map", fight, width=15, height=10, drawn_as="wild")
    for stroke in strokes(FORD):
        guide.do("paint", fight, **stroke)
    guide.arrange(fight, [(6, 2), (5, 3), (8, 1), (4, 1), (11, 2), (2, 1)])
    guide.do("start", fight, as_listed=True)
    guide.do("act", fight, by=heroes["Bram"], ability="move", to=(6, 5))
    guide.do("end-turn", fight, by=heroes["Bram"])


SAMPLE = Sample("The Salt Road", "fantasy", _play)
