"""Joining a campaign and its fight with one form, in a system that offers it."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.datastructures import MultiValueDict

from campaigns.accounts.views import current_user
from campaigns.members.seats import Seat
from campaigns.models import Invite, User
from campaigns.pages import onlooker
from campaigns.play import table
from campaigns.play.commandforms import CommandForm
from rules.core.commands import Sender
from rules.core.refusal import Refusal, require
from rules.system import QuickJoining
from rules.text import alphabet


def _seat(
    request: HttpRequest, invite: Invite, system: QuickJoining, form: CommandForm
) -> tuple[User, str | None]:
    """The new member, and their fight. A refusal leaves no account, seat or claim behind."""
    with table.locked(invite.campaign) as campaign:
        page, name = onlooker(campaign), form.cleaned_data["name"]
        hero = system.namesake(page.scene, name)
        user = (
            current_user(request)
            if request.user.is_authenticated
            else User.new_guest(hero.name if hero else name)
        )
        membership, _ = campaign.memberships.get_or_create(user=user, defaults={"role": invite.role})
        if hero:
            require(
                page.loaded.players[hero.id] in (None, membership.pk),
                f"Someone plays {hero.name} already. If that is you, sign in or ask for your hero, below.",
                "name",
            )
            campaign.characters.filter(key=hero.id).update(player=membership)
        outcome = table.submit(Seat(membership), form.command, fight=page.loaded.fight)
        campaign.refresh_from_db(fields=["revision", "redo_floor"])  # which the command has moved on
    if hero:  # their masteries may not be those that they typed
        messages.info(request, f"{outcome.entries[0].headline(guide=False)} That is as the roster has it.")
    return user, page.loaded.fight


def arrive(request: HttpRequest, invite: Invite, system: QuickJoining) -> HttpResponse:
    campaign, page = invite.campaign, onlooker(invite.campaign)
    # An empty number is no slip here, since the roster may have it.
    filled = MultiValueDict({name: values for name, values in request.POST.lists() if any(values)})
    data = filled if request.method == "POST" else None
    form = CommandForm(system.arrival, system.arrival.hints(page.scene, Sender(guide=False), {}), data)
    if form.is_valid():
        try:
            user, fight = _seat(request, invite, system, form)
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            if not request.user.is_authenticated:
                login(request, user)
            return redirect("fight", campaign.pk, fight) if fight else redirect(campaign)
    heroes, players = page.scene.heroes.values(), page.loaded.players
    unclaimed = sorted((hero.name for hero in heroes if not players[hero.id]), key=alphabet.order)
    context = {"invite": invite, "form": form, "unclaimed": unclaimed, "fight": page.scene.fight}
    return render(request, "campaigns/arrive.html", context)
