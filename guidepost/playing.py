"""Play now: the starter adventure with the computer as Guide, for anyone who could sign up."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache

from campaigns import coaching
from campaigns.forms.prefilled import held
from campaigns.models import User
from campaigns.play import computer
from campaigns.play.views import submission_key
from guidepost.demo import STARTER
from guidepost.gate import throttles
from guidepost.gate.views import may_sign_up
from library import solo
from library.packs import opening
from library.views.starting import start_with_computer
from rules.core.refusal import require
from rules.registry import SYSTEMS
from rules.views.faces import Face, emblem_of


def _has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def may_play(request: HttpRequest) -> bool:
    if not request.user.is_authenticated:
        return bool(settings.SIGN_UP == "open")
    return _has_account(request) or may_sign_up(request)


def _guest(request: HttpRequest) -> User:
    """The same form from the same browser is the same guest, in case its first answer was lost.

    Signing in changes the cookie, so the form is of no use to whoever has the browser next.
    """
    form = f"{request.META.get('CSRF_COOKIE')} {submission_key(request)}"
    name = f"guest-{salted_hmac('guidepost.play', form, algorithm='sha256').hexdigest()[:32]}"
    defaults = {"name": "Guest", "password": make_password(None)}
    return User.objects.get_or_create(username=name, is_guest=True, defaults=defaults)[0]


@never_cache
def play_now(request: HttpRequest) -> HttpResponse:
    starter = opening.shipped(STARTER)
    assert starter
    about, game = starter.manifest, SYSTEMS[starter.manifest.system]
    if not may_play(request):
        return render(request, "library/no_play.html", status=403)
    if request.method != "POST":
        heroes = [
            (each, Face(emblem_of(each.label, about.genre or ""), colour=f"tone-{number}"))
            for number, each in enumerate(game.ready_heroes)
        ]
        context = {"about": about, "game": game, "heroes": heroes, "days": solo.ABANDONED.days}
        return render(request, "library/play.html", context | {"under_way": solo.under_way(request.user.pk)})

    hero, address = request.POST.get("hero", ""), throttles.address_of(request)
    require(hero in ("", *(each.value for each in game.ready_heroes)), "There is no such ready hero.", "hero")
    hero = hero or secrets.choice([each.value for each in game.ready_heroes if not each.warning])
    if not _has_account(request) and (seconds := throttles.SIGN_UPS.wait(address)):
        return throttles.too_many(request, "newcomers have come", seconds)
    with transaction.atomic():
        user = User.objects.filter(pk=request.user.pk or 0).first() or _guest(request)
        with held(user):
            # `after` is the game that the form knew of. A newer one is this form's own, sent twice.
            if (latest := solo.under_way(user.pk)) and str(latest.pk) != request.POST.get("after"):
                table = redirect("table", latest.pk)
            else:
                wishes, builds = {game.ready_field: hero}, "builds" in request.POST
                table = redirect(start_with_computer(user, starter, None, builds=builds, **wishes))
                if begun := solo.under_way(user.pk):  # so that the first page has the opening words
                    computer.step(begun)
                coaching.take_on(user, asked=True)
                if user.is_guest:
                    throttles.SIGN_UPS.count(address)
    if not request.user.is_authenticated:
        login(request, user)
    return table
