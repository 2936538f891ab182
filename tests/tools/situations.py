"""Campaigns of each game, taken through the situations in which their pages differ."""

from urllib.parse import parse_qs, urlsplit

from campaigns.members.seats import Seat
from campaigns.play import table
from tests.cast import Cast
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad

GAMES = {"easyplay": Cast, "quickstart": Squad, "intrepid": EventCast}
PICKS = ("by", "pick")  # each figure has a page of its own


def heroes_of(cast):
    return list(cast.scene().heroes)


def rename(cast, hero, name):
    kind = cast.campaign.rules.commands["edit-hero"]
    sheet = cast.hero(hero)
    kept = {field: getattr(sheet, field) for field in kind.__struct_fields__ if field != "hero"}
    cast.guide.do("edit-hero", hero=hero, **kept | {"name": name})


def add_foes(cast, fight, number):
    kind = {"kind": "dust-raider"} if cast.campaign.system == "quickstart" else {}
    while number > 0:
        cast.guide.do("add-foes", fight, number=min(number, 30), **kind)
        number -= 30


def add_loot(cast):
    for holder in ("", *heroes_of(cast)):
        cast.guide.do("award-tags", to=holder)
        cast.guide.do("award-tags", to=holder, kind="major")
        cast.guide.do("add-item", holder=holder, name="Lamp")


def fell(cast, hero):
    """Down, but not dead."""
    cast.guide.do("damage", target=hero, amount=cast.hero(hero).hp + (cast.campaign.system == "quickstart"))
    for row in cast.campaign.waiting.all():  # a Second Wind
        question = row.value().question
        table.answer(Seat(cast.guide.membership), row.key, question.key, question.options[0].key)


def new(cast):
    """Nobody is hurt, and there is no loot, homebrew or encounter."""


def deserted(cast):
    """Loot in the stash, an empty encounter, and no hero."""
    add_loot(cast)
    for hero in heroes_of(cast):
        cast.guide.do("send-away", hero=hero, how="retired")
    cast.guide.do("prepare", map=True)


def fighting(cast):
    """Every hero is in a fight, with things to hand over and a level due. Another is prepared."""
    add_loot(cast)
    if cast.campaign.system == "easyplay":
        cast.guide.do("award-xp", heroes=heroes_of(cast), amount=20)
        cast.guide.do("level-up", hero=cast.bram, attribute="will", talent="forage")
        cast.guide.do("set-vehicle", name="Cart")
    cast.prepare()
    return cast.start()


def beaten(cast):
    """Every hero is down, after a fight. What they drove is wrecked, and they have no tag to mend it."""
    if cast.campaign.system == "easyplay":
        cast.guide.do("set-vehicle", name="Cart")
        cast.guide.do("crash", vehicle=cast.scene().world.vehicles[0].id)
    fight = cast.start()
    for hero in heroes_of(cast):
        fell(cast, hero)
    cast.guide.do("finish", fight)


def victorious(cast):
    """No foe stands, and the fight is yet to be ended."""
    fight = cast.start()
    for foe in cast.scene(fight).foes:
        cast.guide.do("damage", fight, target=foe, amount=999)


def shape(address):
    """Of addresses that differ only in what else is picked, one will do."""
    parts = urlsplit(address)
    query = parse_qs(parts.query)
    if "/do/" in parts.path:
        return address
    return parts.path, *(query[name][0] if name in PICKS else name for name in sorted(query)[:2])
