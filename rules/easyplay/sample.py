"""The sample campaign."""

from rules.easyplay.heroes.builder import propose
from rules.system import Sample, SampleGuide

HEROES = {"Bram": "breaker", "Wren": "marksman", "Sable": "prowler", "Odile": "warden"}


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

    fight = guide.do(
        "prepare", template="light-skirmish", name="Ambush at the Ford", heroes=everyone, map=True
    )
    guide.do("paint", fight, brush="wall", squares=[(0, 2), (1, 2), (1, 1), (10, 6), (11, 6), (10, 7)])
    guide.do("paint", fight, brush="rubble", squares=[(4, 4), (7, 5), (8, 5)])
    guide.do("paint", fight, brush="raise", squares=[(9, 1), (10, 1), (10, 0), (9, 0)])
    guide.do("start", fight, as_listed=True)
    guide.do("act", fight, by=heroes["Bram"], ability="move", to=(6, 5))
    guide.do("end-turn", fight, by=heroes["Bram"])


SAMPLE = Sample("The Salt Road", "fantasy", _play)
