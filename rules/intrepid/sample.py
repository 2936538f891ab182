"""The sample campaign."""

from rules.system import Sample, SampleGuide

HEROES = (
    ("Kestrel Vane", "Blasters", 4, "Dodge", 2, ()),
    ("Oru Tal", "Sabers", 4, "Parry", 1, ("lightsaber",)),
    ("Sergeant Dorn", "Heavy Blasters", 3, "Grit", 2, ("heavy-armor",)),
    ("Imre", "Telekinesis", 5, "Foresight", 1, ()),
    ("Talli Quill", "Slicing", 2, "Cover", 3, ()),
    ("Vask", "Brawling", 3, "Toughness", 2, ("shield",)),
    ("Senna Roe", "Blaster Pistols", 3, "Acrobatics", 3, ()),
    ("Joss", "Demolitions", 4, "Luck", 0, ("shield",)),
    ("Mirel", "Sabers", 2, "Deflection", 3, ("lightsaber",)),
    ("Unit K-9T", "Shock Prod", 1, "Plating", 4, ("heavy-armor",)),
)
FIELDS = ("name", "offense", "offense_bonus", "defense", "defense_bonus", "gear")


def _play(guide: SampleGuide) -> None:
    heroes = [guide.do("create-hero", **dict(zip(FIELDS, row, strict=True))) for row in HEROES]
    guide.hand_over(heroes[0])
    guide.do("award-tags", amount=4)
    guide.do("add-item", holder=heroes[0], name="Code cylinder", note="Opens the relay’s service doors.")

    later = guide.do("prepare", name="The Hangar Doors", heroes=heroes, open=True)
    guide.do(
        "add-foes", later, name="Siege Walker", max_hp=160, offense="Cannon", offense_bonus=6, blaster=True
    )
    guide.do("declare", later, mode="target", number=12, objective="Keep the doors open for the shuttle")

    fight = guide.do("prepare", name="The Relay at Dusk", heroes=heroes, map=True, open=True)
    droid = {"offense": "Blasters", "offense_bonus": 2, "defense": "Plating", "defense_bonus": 1}
    guide.do("add-foes", fight, name="Sentry Droid", number=5, max_hp=30, blaster=True, **droid)
    captain = {"offense": "Vibroblade", "offense_bonus": 5, "defense": "Duelling", "defense_bonus": 3}
    guide.do("add-foes", fight, name="Raider Captain", max_hp=70, gear=["heavy-armor"], **captain)
    guide.do("add-foes", fight, name="Probe", max_hp=12, blaster=True, airborne=True, hidden=True, **droid)
    guide.arrange(fight, [(4, 1), (3, 2), (5, 1), (2, 0), (6, 1), (4, 0), (0, 1)])
    guide.do("paint", fight, brush="wall", squares=[(0, 2), (1, 2), (7, 3), (0, 0), (7, 0)])
    guide.do(
        "declare",
        fight,
        mode="damage",
        scale="One square is 10 metres",
        objective="Take the relay before it calls for help",
        at_zero="You are dragged to cover, and out of the scene",
        lasting="Taken prisoner until the next event",
    )
    guide.do("start", fight)
    for hero, square in ((1, (4, 2)), (5, (5, 2)), (8, (4, 2)), (2, (3, 3))):
        guide.do("move", fight, by=heroes[hero], to=square)
    guide.do("accept-consequence", fight, hero=heroes[5], on=True)
    guide.do("allow-attacks", fight, hero=heroes[5], on=True)


SAMPLE = Sample("Outer Rim Patrol", "sci-fi", _play)
