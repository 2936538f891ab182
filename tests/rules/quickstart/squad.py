"""The standing cast, in a Quickstart campaign."""

from tests.cast import Cast, Person
from tests.factories import CampaignFactory, UserFactory


class Squad(Cast):
    """Bram is a Gunman and the owner's. Wren is a Mutant and the other's."""

    def __init__(self):
        self.campaign = CampaignFactory(system="quickstart")
        self.guide, self.owner, self.other = (self.seat(role) for role in ("guide", "player", "player"))
        self.stranger = Person(self.campaign, UserFactory())
        self.anonymous = Person(self.campaign)
        self.bram = self.owner.do("create-hero", name="Bram", pregen="gunman").created("hero")
        self.wren = self.other.do("create-hero", name="Wren", pregen="mutant").created("hero")

    def prepare(self, **fields):
        """Against Dust Raiders 1 and 2."""
        fight = self.guide.do("prepare", **{"heroes": [self.bram, self.wren]} | fields).created("fight")
        self.guide.do("add-foes", fight, kind="dust-raider", number=2)
        return fight

    def start(self, **fields):
        """The order is Bram, Wren, then the foes."""
        fight = self.prepare(**fields)
        self.guide.do("start", fight, as_listed=True)
        return fight
