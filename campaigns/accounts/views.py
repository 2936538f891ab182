"""Signing up, and one's own account. Signing in is Django's own view."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from campaigns.accounts.forms import (
    ChangePasswordForm,
    DeleteAccountForm,
    GuestSignUpForm,
    NameForm,
    SignUpForm,
)
from campaigns.members import seating
from campaigns.models import User


def current_user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def account_first(request: HttpRequest) -> HttpResponse:
    """Sends a guest to sign up, and then back here."""
    messages.info(request, "To guide a campaign, make an account first. You keep your heroes.")
    return redirect_to_login(request.path, "sign-up")


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)


def sign_up(request: HttpRequest, use_up: Callable[[], object] = lambda: None) -> HttpResponse:
    """A guest who signs up stays the same user, and so keeps everything.

    Its routes are in `guidepost.gate`, which decides who may.
    """
    guest = User.objects.filter(pk=request.user.pk or 0, is_guest=True).first()
    if request.user.is_authenticated and guest is None:
        return redirect("home")
    form = (GuestSignUpForm if guest else SignUpForm)(
        request.POST or None, instance=guest, initial={"username": ""}
    )
    if form.is_valid() and (user := form.create(use_up)):
        if guest:
            update_session_auth_hash(request, user)
            messages.success(request, f"You sign in as {user.username}. Your other devices stay signed in.")
        else:
            login(request, user)
        onward = request.GET.get("next", "")
        return redirect(
            onward if onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None) else "home"
        )
    return render(request, "accounts/sign_up.html", {"form": form, "guest": guest})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=current_user(request).pk)
    form = NameForm(instance=user)
    if request.method == "POST":
        with transaction.atomic():
            seating.lock_tables(user)
            user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
            form = NameForm(request.POST, instance=user)
            if form.is_valid():
                user.save(update_fields=["name"])
                messages.success(request, f"The others see you as {user}.")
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
