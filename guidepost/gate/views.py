"""Who may sign up: anyone, the invited, or nobody."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.views.decorators.cache import never_cache

from campaigns.accounts import views
from campaigns.models import Invite, Membership, Role, User
from campaigns.models.accounts import digest
from guidepost.gate import throttles
from guidepost.gate.models import Invitation


def _leads_to_a_table(request: HttpRequest, path: str) -> bool:
    try:
        onward = resolve(path)
    except Resolver404:
        return False
    address, token = throttles.address_of(request), onward.kwargs.get("token", "")
    if onward.view_name not in ("join", "claim-seat") or throttles.wait_for_token(address, token):
        return False
    invite = Invite.objects.filter(token=token, revoked=False).first()
    found = invite or Membership.objects.filter(claim_token=token, campaign__deleted=None).exists()
    throttles.note_token(address, token, worked=bool(found))
    # A removed player may hold a link that asks first. A friend who holds it is let in as a guest.
    return bool(found) and not (invite and invite.asks_first and invite.role == Role.PLAYER)


def may_sign_up(request: HttpRequest) -> bool:
    """By invitation: a guest of some campaign, or someone on the way to an invite or an imported seat."""
    if settings.SIGN_UP != "invitation":
        return bool(settings.SIGN_UP == "open")
    if isinstance(request.user, User) and request.user.memberships.exists():
        return True
    return _leads_to_a_table(request, request.GET.get("next", request.path))


def sign_up(request: HttpRequest) -> HttpResponse:
    has_account = isinstance(request.user, User) and not request.user.is_guest
    if has_account or may_sign_up(request):
        return views.sign_up(request)
    return render(request, "accounts/no_sign_up.html", status=403)


@never_cache
def invited(request: HttpRequest, token: str) -> HttpResponse:
    """The admin's own invitation works even where sign-up is closed."""
    invitation = get_object_or_404(Invitation, digest=digest(token), expires__gt=timezone.now())

    def use_up() -> None:
        if not invitation.delete()[0]:
            raise Http404

    return views.sign_up(request, use_up)
