"""A guest has no password: their personal link, and asking before anything signs them out."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LogoutView
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from campaigns.accounts.succession import guided_by
from campaigns.accounts.views import current_user
from campaigns.members.sharing import Share
from campaigns.models import User
from campaigns.models.accounts import digest


def has_seat_to_lose(request: HttpRequest) -> bool:
    user = request.user
    return isinstance(user, User) and user.is_guest and user.memberships.exists()


def ask_to_carry_on(request: HttpRequest, user: User) -> HttpResponse:

    return render(request, "accounts/carry_on.html", {"title": f"Carry on as {user}"})


def carry_on(request: HttpRequest, user: User) -> None:
    if request.user.is_authenticated and request.user != user:
        logout(request)  # which ends their sockets
    login(request, user)


def sign_out(request: HttpRequest) -> HttpResponseBase:
    if request.method == "GET" and isinstance(request.user, User) and request.user.is_guest:
        owned = guided_by(request.user).filter(deleted=None)
        return render(request, "accounts/sign_out.html", {"owned": owned})
    return LogoutView.as_view()(request)


def _holder(token: str) -> QuerySet[User]:
    return User.objects.filter(link_digest=digest(token), is_guest=True, is_active=True, is_staff=False)


@require_POST
@login_required
def personal_link(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if not user.is_guest:
        raise Http404
    return redirect("show-link", user.new_link())


@require_GET
@never_cache
def show_link(request: HttpRequest, token: str) -> HttpResponse:
    """A page of its own, so that a reload makes no new link in the place of the one just sent."""
    share = Share(request, reverse("guest-sign-in", args=[token]))
    return render(request, "accounts/link.html", {"share": share, "guest": get_object_or_404(_holder(token))})


@never_cache
def guest_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """Asks first, so that a chat program's link preview neither signs in nor uses the link up."""
    guest = get_object_or_404(_holder(token))
    if request.user == guest:
        messages.info(request, f"You are {guest} here already. The link still works on another device.")
    elif request.method != "POST":
        return ask_to_carry_on(request, guest)
    elif _holder(token).update(link_digest=""):
        carry_on(request, guest)
    else:
        raise Http404  # another browser was quicker
    membership = guest.memberships.filter(campaign__deleted=None).order_by("-id").first()
    return redirect(membership.campaign if membership else "home")
