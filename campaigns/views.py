"""The list of campaigns, and each one's settings and rules."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.absence import deadlines, standing
from campaigns.forms.campaigns import CampaignForm, PreferencesForm
from campaigns.forms.prefilled import held
from campaigns.members.seats import Seat, seated
from campaigns.models import Membership, Role
from campaigns.pages import Page
from campaigns.play import replies, table
from campaigns.turns import showing
from rules.core.genres import GENRES
from rules.registry import SYSTEMS
from rules.text.reference import search


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "campaigns/welcome.html", {"genres": GENRES})
    memberships = Membership.objects.filter(user=request.user).select_related("campaign").order_by("-id")
    heroes = Count("campaign__characters", filter=Q(campaign__characters__away=""))
    found = list(memberships.annotate(heroes_count=heroes))
    live = [each for each in found if not each.campaign.deleted]
    waits = showing.at_a_glance(live)
    context = {
        "memberships": [(each, waits.get(each.pk)) for each in live],
        "under_way": next((each.campaign for each in live if each.campaign.computer_guides), None),
        "deleted": [each.campaign for each in found if each.campaign.restorable and each.role == Role.GUIDE],
    }
    return render(request, "campaigns/home.html", context)


@seated(manager=True)
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = CampaignForm(instance=seat.campaign)
    if request.method == "POST":
        with table.locked(seat.campaign) as campaign:
            before = campaign.patience, campaign.plays_for_absent
            form = CampaignForm(request.POST, instance=campaign)
            if form.is_valid():
                form.save()
                if before != (campaign.patience, campaign.plays_for_absent):
                    deadlines.set_anew(campaign)
                messages.success(request, "The settings are saved.")
                return redirect(campaign)
    return Page(seat).render(
        request, "campaigns/settings.html", {"form": form, "title": "Campaign settings", "button": "Save"}
    )


@seated()
def my_settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    return Page(seat).render(request, "campaigns/my_settings.html", {})


@seated()
def preferences(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = PreferencesForm(instance=seat.membership)
    if request.method == "POST":
        with held(seat.campaign), held(seat.membership):  # in a command's order, or the two could deadlock
            form = PreferencesForm(request.POST, instance=seat.membership)
            if form.is_valid():
                form.save()
        if form.is_valid():
            standing.settle_open_questions(seat)
            messages.success(request, "Your dice and answers are saved.")
            return redirect(seat.campaign)
    lead = "Say once what you would answer, and other people’s turns need not wait for you."
    context = {"form": form, "title": "My dice and answers", "lead": lead, "button": "Save"}
    return Page(seat).render(request, "campaigns/form.html", context)


@seated()
def reference(request: HttpRequest, seat: Seat) -> HttpResponse:
    page, query = Page(seat), request.GET.get("q", "")[:100]
    sections = search(page.system.views.reference(page.scene), query)
    return page.render(request, "campaigns/reference.html", {"sections": sections, "query": query})


def primer(request: HttpRequest, system: str) -> HttpResponse:
    """For anyone, as it is read before joining."""
    if system not in SYSTEMS:
        raise Http404
    template = "campaigns/_primer.html" if replies.is_htmx(request) else "campaigns/primer.html"
    return render(request, template, {"game": SYSTEMS[system], "back": replies.way_back(request)})


@seated()
def to_the_table(request: HttpRequest, seat: Seat) -> HttpResponse:
    return redirect(Page(seat).table_url)
