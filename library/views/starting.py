"""A new campaign, with something to play."""

from typing import Any

import msgspec
from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns import coaching
from campaigns.accounts.views import account_first, current_user
from campaigns.forms.campaigns import NewCampaignForm
from campaigns.forms.fields import OneCard, offer
from campaigns.forms.plainwords import PlainWords
from campaigns.members.seats import ComputerSeat, Seat
from campaigns.models import Campaign, Membership, Role, User
from campaigns.play import storage, table
from campaigns.play.dice import fair_die
from library.models import InstalledPack
from library.packs import installing, opening
from rules.computer.companions import FillParty
from rules.core.commands import AnyCommand, Choice
from rules.core.records import plain
from rules.core.refusal import require
from rules.fight.scaling import USUAL_PARTY
from rules.packs.contents import Pack
from rules.places.arriving import OpenPlace
from rules.registry import SYSTEMS
from rules.system import QuickJoining

BESTIARY = "bestiary"  # and a genre, for the id of one that ships
MOST_READY = 6
GUIDES = (
    Choice("me", "I do", "You run the game, and see every secret."),
    Choice("computer", "The computer", "You play a ready hero, with three companions for friends to claim."),
)


class OffersForm(PlainWords, forms.Form):
    """What one game has to start with. Its fields bear the game's key, so none is taken for another's."""

    guide = OneCard(label="Who guides", required=False, initial="me")
    start = OneCard(label="Start with", required=False)
    heroes = forms.TypedChoiceField(
        label="Ready heroes for the adventure",
        help_text="Players claim them as they join. Take none if they build their own.",
        choices=[(number, number or "None") for number in range(MOST_READY + 1)],
        coerce=int,
        initial=USUAL_PARTY,
        required=False,
    )

    def __init__(self, data: Any, system: str) -> None:
        super().__init__(data, prefix=system)
        packs = opening.all_shipped(system)
        self.adventures = {pack.manifest.id: pack for pack in packs if pack.manifest.start}
        has_bestiary = any(pack.manifest.id.startswith(f"{BESTIARY}-") for pack in packs)
        cards = [
            Choice(key, pack.manifest.name, pack.manifest.blurb, pack.manifest.levels)
            for key, pack in self.adventures.items()
        ]
        if has_bestiary:
            cards.append(
                Choice(BESTIARY, "Just the bestiary", "The genre’s foes. An adventure has them too.")
            )
        offer(self.fields["start"], [*cards, Choice("", "An empty campaign", "You can add packs later.")])
        self.fields["start"].initial = next((p.manifest.id for p in packs if p.manifest.starter), "")
        # Where the game or each player brings a hero, ready ones would stand in the fight unplayed.
        brought = "open-campaign" in SYSTEMS[system].commands or isinstance(SYSTEMS[system], QuickJoining)
        if brought or not self.adventures:
            del self.fields["heroes"]
        offer(self.fields["guide"], list(GUIDES))
        if not (SYSTEMS[system].stand_in.guides and self.adventures):
            del self.fields["guide"]

    def clean(self) -> None:
        if self.by_computer and "start" in self.cleaned_data and not self.adventure:
            self.add_error("start", "The computer needs an adventure to guide. Pick one, or guide yourself.")

    @property
    def by_computer(self) -> bool:
        return bool(self.cleaned_data.get("guide") == "computer")

    @property
    def adventure(self) -> Pack | None:
        return self.adventures.get(self.cleaned_data["start"])

    def furnish(self, seat: Seat) -> InstalledPack | None:
        """Returns the adventure."""
        for _ in range((self.cleaned_data.get("heroes") or 0) if self.adventure else 0):
            table.submit(seat, _ready_hero(seat.campaign))
        # The adventure comes first, so that its things keep their names.
        installed = installing.install(seat, self.adventure).installed if self.adventure else None
        if self.cleaned_data["start"]:
            _install_bestiary(seat)
        return installed


def _install_bestiary(seat: Seat) -> None:
    bestiary = opening.shipped(f"{BESTIARY}-{seat.campaign.genre}")
    if bestiary and bestiary.manifest.system == seat.campaign.system:
        installing.install(seat, bestiary)


def _ready_hero(campaign: Campaign, **wishes: str) -> AnyCommand:
    command = campaign.rules.ready_hero(storage.load(campaign).state.scene(), fair_die)
    values = plain(command)
    for field, value in wishes.items():
        if value:
            values = campaign.rules.propose_hero(values | {field: value}, field, fair_die)
    return msgspec.convert(values, type(command))


@transaction.atomic
def start_with_computer(
    user: User, adventure: Pack, campaign: Campaign | None = None, /, *, builds: bool = False, **wishes: str
) -> str:
    """A campaign that the computer guides, with a full party at the adventure's start. Returns its address.

    `user` may be a guest. `campaign` is an unsaved one, and `wishes` are fields of the game's builder.
    One who `builds` their own hero is left a place in the party, and sent to the builder.
    """
    about = adventure.manifest
    campaign = campaign or Campaign(name=about.name, system=about.system, genre=about.genre or "")
    require(campaign.rules.stand_in.guides, f"The computer cannot guide {campaign.rules.name}.")
    campaign.computer = Campaign.Computer.GUIDE
    campaign.save()
    owner = campaign.memberships.create(user=user, role=Role.GUIDE)
    campaign.invites.create()
    computer = ComputerSeat(Membership(campaign=campaign))  # whose steps have no Undo of their own
    installed = installing.install(computer, adventure).installed
    _install_bestiary(computer)
    if builds:
        for _ in range(USUAL_PARTY - 1):
            table.submit(computer, _ready_hero(campaign))
    else:
        own = table.submit(computer, _ready_hero(campaign, **wishes)).created("hero")
        campaign.characters.filter(key=own).update(player=owner)
        table.submit(computer, FillParty())
    address = campaign.get_absolute_url()
    if about.start and about.start.place:
        place = installed.key_of("place", about.start.place)
        table.submit(computer, OpenPlace(), fight=place)
        address = reverse("place", args=[campaign.pk, place])
    return reverse("build", args=[campaign.pk]) if builds else address


@transaction.atomic
def _create(user: User, form: NewCampaignForm, offers: OffersForm) -> Campaign | InstalledPack | str:
    if offers.adventure and not form.cleaned_data["genre"] and offers.adventure.manifest.genre:
        form.instance.genre = offers.adventure.manifest.genre
    if offers.adventure and offers.by_computer:
        return start_with_computer(user, offers.adventure, form.instance)
    campaign = form.save()
    seat = Seat(campaign.memberships.create(user=user, role=Role.GUIDE))
    campaign.invites.create()
    if opening_command := campaign.rules.commands.get("open-campaign"):
        table.submit(seat, opening_command())
    if offers.adventure and offers.adventure.manifest.starter:
        coaching.take_on(user, asked=False)
    return offers.furnish(seat) or campaign


@login_required
def create(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user.is_guest:
        return account_first(request)
    form = NewCampaignForm(request.POST or None)
    picked = form["system"].value()
    forms_of = {
        key: OffersForm(request.POST if request.POST and key == picked else None, key) for key in SYSTEMS
    }
    if form.is_valid() and forms_of[picked].is_valid():
        return redirect(_create(user, form, forms_of[picked]))
    games = [(card, forms_of[card.value]) for card in form.fields["system"].cards]  # type: ignore[attr-defined]
    return render(
        request, "library/new_campaign.html", {"form": form, "games": games, "title": "New campaign"}
    )
