"""The pages that belong to the server and to no campaign."""

from functools import partial

from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.html import format_html
from django.views.decorators.cache import never_cache

from campaigns.accounts import guests
from campaigns.accounts.forms import SignUpForm
from campaigns.members.seats import posing_key
from campaigns.models import User
from guidepost import demo, errors
from guidepost.gate.views import may_sign_up
from guidepost.hosting import links
from guidepost.playing import may_play


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "sign_up": settings.SIGN_UP,
        # A template calls these only if it needs them.
        "may_sign_up": partial(may_sign_up, request),
        "may_play": partial(may_play, request),
        "lacks_admin": lambda: not (settings.DEMO or links.admin_exists()),
        "came_from": partial(errors.came_from, request),
        "own_campaign": partial(errors.own_campaign, request),
        "is_posing": lambda: (own := errors.own_campaign(request)) and posing_key(own.pk) in request.session,
    }


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()  # the pool tries a connection before it lends it
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    def must_be_first() -> None:
        if settings.DEMO or links.admin_exists() or not links.admin_token_is_good(token):
            raise Http404

    must_be_first()
    form = SignUpForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if form.is_valid() and (user := form.create(must_be_first)):
        guests.carry_on(request, user)
        messages.success(request, "You are this server’s admin.")
        return redirect("home")
    context = {"form": form, "title": "Create the admin account", "button": "Create it"}
    return render(request, "accounts/switch.html", context)


@never_cache
def demo_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    names = [name for name in demo.SIGN_INS.values() if constant_time_compare(token, links.demo_token(name))]
    if not (settings.DEMO and names):
        raise Http404
    user = get_object_or_404(User, username=names[0], in_demo=True, is_staff=False, is_superuser=False)
    if request.method != "POST" and guests.has_seat_to_lose(request):
        return guests.ask_to_carry_on(request, user)
    guests.carry_on(request, user)
    campaigns = [each.campaign for each in user.memberships.select_related("campaign").order_by("id")]
    place = demo.opening_place(campaigns)
    if place and (sample := campaigns[0]) != place.campaign:
        pointer = '<span>This is the starter. A fight is on in <a href="{}">{}</a>.</span>'
        messages.info(request, format_html(pointer, sample.get_absolute_url(), sample.name))
    return redirect(place or next(iter(campaigns), "home"))
