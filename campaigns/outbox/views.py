"""The Guide's Discord page."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Channel, Post
from campaigns.outbox import channels, markup, queue
from campaigns.outbox.forms import ChannelForm
from campaigns.pages import Page
from campaigns.play import replies, table
from rules.core.refusal import require

State = Post.State

LISTED = 5
DEEDS = {
    "test": channels.send_test,
    "retry": channels.retry,
    "discard": channels.discard,
    "dismiss": channels.dismiss,
    "remove": channels.remove,
}


def _status(campaign: Campaign) -> dict[str, Any] | None:
    """All that a template is given of the channel, which is not its address."""
    if (channel := Channel.objects.filter(campaign=campaign).first()) is None:
        return None
    counts = dict(campaign.posts.values_list("state").annotate(Count("id")))
    ready = channel.due and max(channel.due, channel.held_until)
    latest = campaign.posts.exclude(text="").order_by("-id")[:LISTED]
    return {
        "host": urlsplit(channel.address).hostname,
        "failure": channel.failure,
        "stopped": channel.due is None,
        "minutes": round((ready - timezone.now()).total_seconds() / 60) if ready else 0,
        "waiting": counts.get(State.WAITING, 0) + counts.get(State.TAKEN, 0),
        "refused": counts.get(State.REFUSED, 0),
        "dropped": channel.dropped,
        "most": queue.MOST_POSTS,
        "latest": [(markup.as_read(post.text), post.state) for post in latest],
    }


@sensitive_post_parameters("address")
@sensitive_variables()
@require_http_methods(["GET", "POST"])
@seated(manager=True)
def discord(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.membership.user.is_guest:  # or anyone could have this server post, with one tap of Play now
        messages.info(request, "To post to Discord, make an account first. You keep your heroes.")
        return redirect_to_login(request.path, "sign-up")
    form = ChannelForm(seat.campaign)
    if request.method == "POST":
        with table.writing(seat.campaign) as writer:
            form = ChannelForm(writer.campaign, request.POST)
            if form.is_valid():
                if address := form.cleaned_data["address"]:
                    channels.connect(writer.campaign, address)
                channels.pick(writer.campaign, form.cleaned_data["topics"])
                messages.success(request, "Saved. Send a test to try the address." if address else "Saved.")
                return redirect("discord", seat.campaign.pk)
    context = {"form": form, "status": _status(seat.campaign), "title": "Discord"}
    status = replies.UNPROCESSABLE if form.errors else 200
    return Page(seat).render(request, "campaigns/discord.html", context, status)


@require_POST
@seated(manager=True)
def act(request: HttpRequest, seat: Seat) -> HttpResponse:
    deed = request.POST.get("deed", "")
    require(deed in DEEDS, "Say what to do with the channel.")
    with table.writing(seat.campaign) as writer:
        require(deed == "remove" or queue.has_channel(writer.campaign), "This campaign has no channel now.")
        DEEDS[deed](writer.campaign)
    if deed == "dismiss":
        return replies.done(request, seat)
    text = "The address is forgotten, and nothing more is sent." if deed == "remove" else ""
    return replies.done(request, seat, go=reverse("discord", args=[seat.campaign.pk]), text=text)
