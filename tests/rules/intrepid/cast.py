from tests.cast import Cast, Person
from tests.factories import CampaignFactory, InviteFactory, UserFactory

SCOUT = {"offense": "Blasters", "offense_bonus": 3, "defense": "Dodge", "defense_bonus": 2}
DROID = {"offense": "Rifles", "offense_bonus": 2, "defense": "Plating", "defense_bonus": 1, "max_hp": 30}


class EventCast(Cast):
    """Kai is the owner's and Lia the other's. Both are scouts."""

    def __init__(self):
        self.campaign = CampaignFactory(system="intrepid", genre="sci-fi")
        self.guide, self.owner, self.other = (self.seat(role) for role in ("guide", "player", "player"))
        self.stranger = Person(self.campaign, UserFactory())
        self.anonymous = Person(self.campaign)
        self.invite = InviteFactory(campaign=self.campaign).get_absolute_url()
        self.kai = self.owner.do("create-hero", name="Kai", **SCOUT).created("hero")
        self.lia = self.other.do("create-hero", name="Lia", **SCOUT).created("hero")

    def prepare(self, mode="damage", **terms):
        """On a map, against Droid 1 and Droid 2."""
        heroes = [self.kai, self.lia]
        fight = self.guide.do("prepare", heroes=heroes, map=True, open=True).created("fight")
        self.guide.do("add-foes", fight, name="Droid", number=2, **DROID)
        self.guide.do("declare", fight, mode=mode, **terms)
        return fight

    def start(self, mode="damage", **terms):
        fight = self.prepare(mode, **terms)
        self.guide.do("start", fight)
        return fight

    def crowd(self, fight, number, player=None):
        """On the roster, and in that fight if one is given."""
        recruits = [{"name": f"Trooper {n}", **SCOUT} for n in range(number)]
        self.guide.do("enrol", recruits=recruits)
        troopers = self.campaign.characters.filter(name__startswith="Trooper")
        if player:
            troopers.update(player=player.membership)
        if fight:
            self.guide.do("join", fight, heroes=[each.key for each in troopers])
