"""Joining a campaign by an invite link. `guidepost.gate` throttles it, by its route's name."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache

from campaigns.accounts.forms import GuestForm
from campaigns.accounts.views import account_first, current_user
from campaigns.members import asking
from campaigns.members.arrivals import arrive
from campaigns.models import Invite, JoinRequest, Role, User
from campaigns.play import table
from rules.system import QuickJoining


def _by_name(request: HttpRequest, invite: Invite) -> HttpResponse:
    known = request.user.is_authenticated
    as_guest = not known and invite.role == Role.PLAYER
    form = GuestForm(request.POST if request.method == "POST" else None) if as_guest else None
    if request.method != "POST" or not (known or (form and form.is_valid())):
        return render(request, "campaigns/join.html", {"invite": invite, "form": form})
    name = form.cleaned_data["name"] if form else ""
    if invite.asks_first:
        return asking.ask(request, invite, name=name)
    with table.locked(invite.campaign) as campaign:
        user = User.new_guest(name) if form else current_user(request)
        campaign.memberships.get_or_create(user=user, defaults={"role": invite.role})
    if not known:
        login(request, user)
    if user.namesake > 1:
        _mention_namesake(request, invite, user)
    return redirect(campaign)


def _mention_namesake(request: HttpRequest, invite: Invite, user: User) -> None:
    text = format_html(
        'Someone else has your name, so you are {}. <a href="{}">Change your name</a>',
        user,
        reverse("account"),
    )
    if invite.guest_seats.exclude(user=user).exists():
        back = reverse("ask-for-seat", args=[invite.token])
        text = format_html('{} <a href="{}">Played here before? Ask for your hero</a>', text, back)
    messages.info(request, text)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (invite := asking.working_invite(token)) is None:
        return asking.no_invite(request)
    campaign, known = invite.campaign, request.user.is_authenticated
    asked = asking.own_request(request, campaign.pk)
    if asked and (asked.answer == JoinRequest.Answer.YES or asked.invite == invite):
        return redirect("wait", campaign.pk)
    if known and campaign.memberships.filter(user=request.user.pk).exists():
        return redirect(campaign)
    if known and invite.role != Role.PLAYER and current_user(request).is_guest:
        return account_first(request)
    at_once = invite.role == Role.PLAYER and not invite.asks_first and "watch" not in request.GET
    if at_once and isinstance(campaign.rules, QuickJoining):
        response = arrive(request, invite, campaign.rules)
    else:
        response = _by_name(request, invite)
    if asked and asked.seat is None and response.status_code == 302:
        asked.delete()  # this invite has done what they were waiting for
    return response
