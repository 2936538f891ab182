"""A small dungeon, written straight to its rows, and a party in it."""

import msgspec

from campaigns.members.seats import Seat
from campaigns.play import table
from places.models import Place as PlaceRow
from rules.core.records import plain
from rules.ground.boards import Door, Tile
from rules.ground.regions import region_of
from rules.places.state import Area, Place

# A hall, a corridor with a door at each end, a crypt, and a vault behind its south wall.
PLAN = """
################
#11111####22222#
#11111....22222#
#11111####22222#
##########33333#
##########33333#
################
"""
WEST, EAST, SECRET = Door((6, 2, 6, 3)), Door((10, 2, 10, 3)), Door((12, 4, 13, 4), secret=True)


def dungeon(campaign, key="crypt", *, doors=(WEST, EAST, SECRET), traps=(), **fields):
    letters = {(x, y): letter for y, row in enumerate(PLAN.split()) for x, letter in enumerate(row)}

    def region(letter):
        return region_of(square for square, found in letters.items() if found == letter)

    areas = [Area(number=number, region=region(str(number))) for number in (1, 2, 3)]
    fields = {"name": "The Crypt", "fog": True, "start": (2, 2), "areas": areas} | fields
    walls = ((10, 4, 12, 4), (13, 4, 15, 4))
    place = Place(id=key, size=(16, 7), rock=region("#"), walls=walls, doors=doors, **fields)
    place.paint_all(dict.fromkeys(traps, Tile(hazard="major", hidden=True, trap=True)))
    record = plain(place)
    del record["id"]
    campaign.places.create(key=key, **PlaceRow.values_of(record))
    return key


class Delve:
    """Bram stands at 2,2 and Wren beside him."""

    def __init__(self, cast, **fields):
        self.cast, self.key = cast, dungeon(cast.campaign, **fields)
        self.guide("open-place")

    @property
    def scene(self):
        return self.cast.scene(self.key)

    @property
    def place(self):
        return self.scene.place

    def at(self, hero):
        return self.scene.heroes[hero].at

    def _do(self, person, command, fields, faces, fight=None):
        kind, dice = self.cast.campaign.rules.commands[command], iter(faces)
        outcome = table.submit(
            Seat(person.membership),
            msgspec.convert(fields, kind),
            fight=fight or self.key,
            die=lambda sides: next(dice, 10),
        )
        return outcome, dice

    def guide(self, command, fight=None, /, **fields):
        return self._do(self.cast.guide, command, fields, (), fight)[0]

    def _play(self, person, hero, command, faces, fight, fields):
        """Declines every offer. Returns what the players are told."""
        outcome, dice = self._do(person, command, fields | {"hero": hero}, faces, fight)
        entries = outcome.entries
        for row in self.cast.campaign.waiting.all():
            if (question := row.value().question).optional:
                seat, plain = Seat(person.membership), question.options[0].key
                entries += table.answer(
                    seat, row.key, question.key, plain, die=lambda _: next(dice, 10)
                ).entries
        return " ".join(line.text for entry in entries for line in entry.seen(guide=False))

    def bram(self, command, *faces, fight=None, **fields):
        return self._play(self.cast.owner, self.cast.bram, command, faces, fight, fields)

    def wren(self, command, *faces, fight=None, **fields):
        return self._play(self.cast.other, self.cast.wren, command, faces, fight, fields)

    def rule(self, option):
        """The Guide answers the one open question."""
        row = self.cast.campaign.waiting.get()
        table.answer(Seat(self.cast.guide.membership), row.key, row.value().question.key, option)

    def foes(self, at=None, **fields):
        before = set(self.scene.foes)
        self.guide("add-foes", at=at, **{"name": "Ghoul"} | fields)
        return [key for key in self.scene.foes if key not in before]

    def fight(self, foes, *faces):
        """`faces` are the target for initiative, then each hero's roll."""
        return self._do(self.cast.guide, "begin-fight", {"foes": foes}, faces)[0].created("fight")

    def undo(self):
        key = self.cast.campaign.entries.filter(undone=None, automatic=False).latest("id").key
        assert self.cast.guide.post("undo", key).status_code == 200
        return key
