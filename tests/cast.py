"""The standing cast: a Guide, two players with a hero each, a stranger, and someone signed out."""

import secrets

import msgspec
from django.test import Client
from django.urls import reverse

from campaigns.live import fragments
from campaigns.live.visits import Visit
from campaigns.members.seats import Seat
from campaigns.pages import Page
from campaigns.play import storage, table
from campaigns.snapshots import Snapshot
from tests.factories import CampaignFactory, MembershipFactory, UserFactory


class Person:
    def __init__(self, campaign, user=None, membership=None):
        self.campaign, self.user, self.membership = campaign, user, membership
        self.client = Client()
        if user:
            self.client.force_login(user)

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *args])

    def get(self, route, /, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def sees(self, route, /, *args, **query):
        """The values that a live page is drawn from."""
        fragments.draw.cache_clear()
        return self.get(route, *args, **query).context

    def table(self, fight):
        """The fight as their page shows it."""
        seat = Seat(self.campaign.memberships.model.objects.get(pk=self.membership.pk))
        return Page(seat, fight).audience.table

    def pushed(self, route, /, *args):
        """All of a page's fragments, as its socket would send them."""
        self.campaign.refresh_from_db()
        seat = Seat(self.campaign.memberships.get(pk=self.membership.pk))
        shown = Visit(seat, Snapshot(seat.campaign), self.url(route, *args)).shown
        return "".join(each.html for each in shown.fragments.values())

    def post(self, route, /, *args, **data):
        """As htmx sends it."""
        return self.client.post(self.url(route, *args), data, headers={"HX-Request": "true"})

    def send(self, command, /, **fields):
        """A command, through its page."""
        return self.post("command", command, **{"key": secrets.token_hex(16)} | fields)

    def do(self, command, fight=None, /, **fields):
        """A command, straight to the service: for setting a scene up."""
        if (design := command.removeprefix("save-")) in self.campaign.rules.workshop.kinds:
            command, fields = (
                "save-design",
                {"kind": design, "entry": fields.pop("entry", ""), "values": fields},
            )
        kind = self.campaign.rules.commands[command]
        return table.submit(Seat(self.membership), msgspec.convert(fields, kind), fight=fight)

    def build(self, name, archetype):
        values = self.campaign.rules.propose_hero({"name": name, "archetype": archetype}, "archetype", None)
        return self.do("create-hero", **values).created("hero")


class Cast:
    """Bram is a Breaker (23 HP, 6 Force) and the owner's. Wren is a Marksman (21 HP) and the other's."""

    def __init__(self, **campaign):
        self.campaign = CampaignFactory(**campaign)
        self.guide, self.owner, self.other = (self.seat(role) for role in ("guide", "player", "player"))
        self.stranger = Person(self.campaign, UserFactory())
        self.anonymous = Person(self.campaign)
        self.bram = self.owner.build("Bram", "breaker")
        self.wren = self.other.build("Wren", "marksman")

    def seat(self, role):
        membership = MembershipFactory(campaign=self.campaign, role=role)
        return Person(self.campaign, membership.user, membership)

    def scene(self, fight=None):
        self.campaign.refresh_from_db()
        return storage.load(self.campaign, fight).state.scene()

    def hero(self, key):
        return self.scene().heroes[key]

    def prepare(self, template="light-skirmish", **fields):
        fields = {"heroes": [self.bram, self.wren]} | fields
        return self.guide.do("prepare", template=template, **fields).created("fight")

    def start(self, template="light-skirmish", **fields):
        """Both heroes are fast, and it is their phase."""
        fight = self.prepare(template, **fields)
        self.guide.do("start", fight, as_listed=True)
        return fight

    def foe(self, fight, name):
        return next(foe.id for foe in self.scene(fight).foes.values() if foe.name == name)
