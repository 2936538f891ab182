"""The sample campaign."""

from rules.easyplay.heroes.builder import propose
from rules.system import Sample, Teller

HEROES = {"Bram": "breaker", "Wren": "marksman", "Sable": "prowler", "Odile": "warden"}


def _hero(teller: Teller, name: str, archetype: str) -> str:
    values = propose({"name": name, "archetype": archetype}, "archetype", teller.die)
    for field in ("drive", "background"):
        values = propose(values, f"roll-{field}", teller.die)
    return teller.do("create-hero", **values)


def _play(teller: Teller) -> None:
    heroes = {name: _hero(teller, name, archetype) for name, archetype in HEROES.items()}
    teller.hand_over(heroes["Wren"])
    everyone = list(heroes.values())

    teller.do("award-xp", amount=9, heroes=everyone)
    teller.do("award-tags", amount=5)
    teller.do("award-tags", amount=2, to=heroes["Wren"])
    teller.do("award-tags", kind="major", name="The Salt King’s Seal")
    teller.do("add-item", holder=heroes["Wren"], kind="healing-salve")
    teller.do("add-item", holder=heroes["Bram"], kind="fire-oil")
    teller.do("add-item", kind="smoke-vial")

    finale = teller.do("prepare", name="The Drowned Court", heroes=everyone, map=True)
    teller.do("add-foes", finale, tier="minion", number=5, name="Ash Wraith")
    teller.do("add-foes", finale, tier="boss", name="The Ashen Regent")

    fight = teller.do(
        "prepare", template="light-skirmish", name="Ambush at the Ford", heroes=everyone, map=True
    )
    teller.do("paint", fight, brush="wall", squares=[(0, 2), (1, 2), (1, 1), (10, 6), (11, 6), (10, 7)])
    teller.do("paint", fight, brush="rubble", squares=[(4, 4), (7, 5), (8, 5)])
    teller.do("paint", fight, brush="raise", squares=[(9, 1), (10, 1), (10, 0), (9, 0)])
    teller.do("start", fight, as_listed=True)
    teller.do("act", fight, by=heroes["Bram"], ability="move", to=(6, 5))
    teller.do("end-turn", fight, by=heroes["Bram"])


SAMPLE = Sample("The Salt Road", "fantasy", _play)
