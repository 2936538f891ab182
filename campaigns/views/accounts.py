"""Signing up, one's own account, and a guest's ways in. Signing in and out are Django's own views."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accountforms import ChangePasswordForm, DeleteAccountForm, NameForm, SignUpForm
from campaigns.models import User
from campaigns.models.accounts import digest
from campaigns.sharing import Share


def current_user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def account_first(request: HttpRequest) -> HttpResponse:
    """Sends a guest to sign up, and then back here."""
    messages.info(request, "To guide a campaign, make an account first. You keep your heroes.")
    return redirect_to_login(request.path, "sign-up")


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)


def sign_up(request: HttpRequest, on_success: Callable[[], object] = lambda: None) -> HttpResponse:
    """A guest who signs up stays the same user, and so keeps everything.

    Its routes are in `guidepost.gate`, which decides who may.
    """
    guest = User.objects.filter(pk=request.user.pk or 0, is_guest=True).first()
    if request.user.is_authenticated and guest is None:
        return redirect("home")
    form = SignUpForm(request.POST or None, instance=guest, initial={"username": ""})
    if form.is_valid():
        form.instance.is_guest, form.instance.link_digest = False, ""
        user = form.save()
        on_success()
        if guest:
            update_session_auth_hash(request, user)
        else:
            login(request, user)
        onward = request.GET.get("next", "")
        return redirect(
            onward if onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None) else "home"
        )
    return render(request, "accounts/sign_up.html", {"form": form, "guest": guest})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NameForm(data, instance=User.objects.get(pk=current_user(request).pk))
    if form.is_valid():
        form.instance.save(update_fields=["name"])
        messages.success(request, "Your name is saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(current_user(request), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    if not form.save():
        messages.error(request, "Your campaigns have just changed. Look again.")
        return redirect("delete-account")
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user.is_guest:
        return redirect("sign-up")
    form = ChangePasswordForm(user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("home")
    return render(
        request, "form.html", {"form": form, "title": "Change your password", "button": "Change it"}
    )


def show_link(request: HttpRequest, guest: User) -> HttpResponse:
    share = Share(request, reverse("guest-sign-in", args=[guest.new_link()]))
    return render(request, "accounts/link.html", {"share": share, "guest": guest})


@require_POST
@login_required
@never_cache
def personal_link(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if not user.is_guest:
        raise Http404
    return show_link(request, user)


@never_cache
def guest_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """Asks first, so that a chat program's link preview signs nobody in."""
    guest = get_object_or_404(User, link_digest=digest(token), is_guest=True, is_active=True, is_staff=False)
    if request.method != "POST":
        return render(request, "form.html", {"title": f"Carry on as {guest}", "button": "Carry on here"})
    login(request, guest)
    membership = guest.memberships.order_by("-id").first()
    return redirect(membership.campaign if membership else "home")
