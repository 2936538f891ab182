"""Joining a campaign by an invite link. `guidepost.gate` throttles it, by its route's name."""

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.accountforms import GuestForm
from campaigns.models import Invite, User
from campaigns.models.campaigns import Role
from campaigns.views.accounts import account_first, current_user
from campaigns.views.arrivals import arrive
from rules.arrivals import QuickJoining


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite = Invite.objects.select_related("campaign").filter(token=token, revoked=False).first()
    if invite is None:
        return render(request, "campaigns/no_invite.html", status=404)
    campaign, known = invite.campaign, request.user.is_authenticated
    if known and campaign.memberships.filter(user=request.user.pk).exists():
        return redirect(campaign)
    if known and invite.role != Role.PLAYER and current_user(request).is_guest:
        return account_first(request)
    if invite.role == Role.PLAYER and isinstance(campaign.rules, QuickJoining) and "watch" not in request.GET:
        return arrive(request, invite, campaign.rules)
    as_guest = not known and invite.role == Role.PLAYER
    form = GuestForm(request.POST if request.method == "POST" else None) if as_guest else None
    if request.method == "POST" and (known or (form and form.is_valid())):
        with transaction.atomic():
            user = User.new_guest(form.cleaned_data["name"]) if form else current_user(request)
            campaign.memberships.get_or_create(user=user, defaults={"role": invite.role})
        if not known:
            login(request, user)
        return redirect(campaign)
    return render(request, "campaigns/join.html", {"invite": invite, "form": form})
