"""Who may sign up: anyone, the invited, or nobody."""

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.views.decorators.cache import never_cache

from campaigns.models import Invite, User
from campaigns.models.accounts import digest
from campaigns.views import accounts
from guidepost.gate import throttles
from guidepost.gate.models import Invitation


def _asked_to_a_table(request: HttpRequest) -> bool:
    """A guest of some campaign, or someone on the way to a campaign's invite."""
    if isinstance(request.user, User) and request.user.memberships.exists():
        return True
    try:
        onward = resolve(request.GET.get("next", ""))
    except Resolver404:
        return False
    address, token = throttles.address_of(request), onward.kwargs.get("token", "")
    if onward.view_name != "join" or throttles.wait_for_token(address, token):
        return False
    found = Invite.objects.filter(token=token, revoked=False).exists()
    throttles.note_token(address, token, worked=found)
    return found


def sign_up(request: HttpRequest) -> HttpResponse:
    has_account = isinstance(request.user, User) and not request.user.is_guest
    if (
        has_account
        or settings.SIGN_UP == "open"
        or (settings.SIGN_UP == "invitation" and _asked_to_a_table(request))
    ):
        return accounts.sign_up(request)
    return render(request, "accounts/no_sign_up.html", status=403)


@never_cache
@transaction.atomic
def invited(request: HttpRequest, token: str) -> HttpResponse:
    """The admin's own invitation works even where sign-up is closed."""
    invitations = Invitation.objects.select_for_update().filter(expires__gt=timezone.now())
    if (invitation := invitations.filter(digest=digest(token)).first()) is None:
        return accounts.dead_link(request, "Ask this server’s admin for a new invitation.")
    return accounts.sign_up(request, on_success=invitation.delete)
