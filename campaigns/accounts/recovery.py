"""Getting back in: an email address, and the link that resets a password."""

import logging

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import mail
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from campaigns import signals
from campaigns.accounts import guests, tokens
from campaigns.accounts.forms import EmailForm, ForgotForm, NewPasswordForm
from campaigns.accounts.views import current_user, dead_link
from campaigns.members.sharing import Share
from campaigns.models import User

log = logging.getLogger(__name__)
NOT_SENT = "The email could not be sent. Try again later, or tell this server’s admin."


def _letter(
    request: HttpRequest, subject: str, template: str, user: User, to: str, path: str
) -> mail.EmailMessage:
    context = {"username": user.username, "url": Share(request, path).url}
    return mail.EmailMessage(subject, render_to_string(f"accounts/{template}.txt", context), to=[to])


def _post(letters: list[mail.EmailMessage]) -> bool:
    """Connects even with nothing to send, so that a failure does not tell who has an account."""
    try:
        with mail.get_connection() as server:
            server.send_messages(letters)
    except (OSError, ValueError) as error:
        log.error("Cannot send email through %s: %s", settings.EMAIL_HOST, error)
        return False
    return True


def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_HOST:
        return render(request, "accounts/forgot.html")
    form = ForgotForm(request.POST or None)
    if form.is_valid():
        who, subject = form.cleaned_data["who"], "Reset your Guidepost password"
        users = User.objects.filter(
            Q(pk__in=User.called(who)) | Q(email__iexact=who), is_active=True, is_guest=False
        )
        letters = [
            _letter(request, subject, "reset", user, user.email, tokens.reset_path(user))
            for user in users.exclude(email="")
        ]
        if _post(letters):
            messages.success(request, "If that account has an email address, a link is on its way there.")
            return redirect("sign-in")
        form.add_error(None, NOT_SENT)
    return render(request, "accounts/forgot.html", {"form": form})


@never_cache
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    advice = "Ask for a new one from the sign-in page."
    if (user := tokens.to_reset(token)) is None:
        return dead_link(request, advice)
    form, as_checked = NewPasswordForm(user, request.POST or None), tokens.unchanged(user)
    if form.is_valid():
        if not as_checked.update(password=form.save(commit=False).password):
            return dead_link(request, advice)
        signals.touch_tables(user)
        guests.carry_on(request, user)
        messages.success(request, "Your password is changed, and your other devices are signed out.")
        return redirect("home")
    context = {"form": form, "title": "Choose a new password", "lead": f"You sign in as {user.username}."}
    return render(request, "accounts/switch.html", context | {"button": "Save it and sign in"})


@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    """Where mail can be sent, an address counts once it has answered: a typo would give the account away."""
    user = current_user(request)
    if user.is_guest:
        return redirect("sign-up")
    form = EmailForm(user, request.POST or None)
    if form.is_valid():
        email, subject = form.cleaned_data["email"], "Confirm your email address for Guidepost"
        if email in ("", user.email) or not settings.EMAIL_HOST:
            user.email = email
            user.save(update_fields=["email"])
            messages.success(request, f"Your email address is {'saved' if email else 'removed'}.")
            return redirect("account")
        if _post([_letter(request, subject, "confirm", user, email, tokens.confirm_path(user, email))]):
            messages.success(request, f"To finish, open the link that is on its way to {email}.")
            return redirect("account")
        form.add_error(None, NOT_SENT)
    return render(request, "form.html", {"form": form, "title": "Your email address", "button": "Save"})


@never_cache
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    """Asks first, since mail filters open links."""
    user, email = tokens.to_confirm(token)
    advice = "Enter the address again, under Your account."
    if user is None:
        return dead_link(request, advice)
    if request.method != "POST":
        lead = f"Links that reset {user.username}’s password will go to {email}."
        return render(
            request, "form.html", {"title": "Confirm your address", "lead": lead, "button": "Confirm"}
        )
    if not tokens.unchanged(user).update(email=email):
        return dead_link(request, advice)
    messages.success(request, "Your email address is confirmed.")
    return redirect("home")
