"""Asking a Guide to be let in: a guest who has lost their sign-in, or anyone whose invite asks first."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaigns.accounts import guests
from campaigns.members import seating
from campaigns.members.seats import Seat, seated
from campaigns.models import Invite, JoinRequest, Membership, Role
from campaigns.play import replies, table
from rules.core.refusal import Refusal

Answer = JoinRequest.Answer


def working_invite(token: str) -> Invite | None:
    return Invite.objects.select_related("campaign").filter(token=token, revoked=False).first()


def no_invite(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/no_invite.html", status=404)


def own_request(request: HttpRequest, campaign_id: int) -> JoinRequest | None:
    """It belongs to the browser that made it, so there is no link for anyone else to use."""
    number = request.session.get(f"asked-{campaign_id}")
    return JoinRequest.standing().filter(pk=number, campaign=campaign_id).first() if number else None


def ask(
    request: HttpRequest, invite: Invite, *, name: str = "", seat: Membership | None = None
) -> HttpResponse:
    with table.locked(invite.campaign) as campaign:
        campaign.join_requests.filter(expires__lte=timezone.now()).delete()
        if earlier := own_request(request, campaign.pk):
            earlier.delete()
        asked = campaign.join_requests.create(invite=invite, user_id=request.user.pk, name=name, seat=seat)
    request.session[f"asked-{campaign.pk}"] = asked.pk
    return redirect("wait", campaign.pk)


@never_cache
def ask_for_seat(request: HttpRequest, token: str) -> HttpResponse:
    if (invite := working_invite(token)) is None:
        return no_invite(request)
    if invite.campaign.memberships.filter(user=request.user.pk).exclude(role=Role.PLAYER).exists():
        return redirect(invite.campaign)
    found = invite.guest_seats.exclude(user=request.user.pk).select_related("user")
    seats = {str(seat.pk): seat for seat in found.prefetch_related("characters").order_by("id")}
    if request.method == "POST":
        if seat := seats.get(request.POST.get("seat", "")):
            return ask(request, invite, seat=seat)
        messages.error(request, "That guest is not at this table any more. Pick another, or join afresh.")
    return render(request, "campaigns/ask_for_seat.html", {"invite": invite, "seats": seats.values()})


def _go_in(request: HttpRequest, asked: JoinRequest) -> HttpResponse:
    assert asked.user
    if request.user != asked.user:
        if request.method != "POST" and guests.has_seat_to_lose(request):
            return guests.ask_to_carry_on(request, asked.user)
        if not asked.user.is_guest:  # who has made an account since the Guide said yes
            asked.delete()
            return redirect(asked.campaign)
        guests.carry_on(request, asked.user)
    asked.delete()
    return redirect(asked.campaign)


@never_cache
def wait(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The page asks every few seconds. A POST withdraws the request."""
    asked = own_request(request, campaign_id)
    if replies.is_htmx(request):
        return HttpResponse(status=204) if asked and not asked.answer else HttpResponseClientRefresh()
    if asked is None:
        if Membership.objects.filter(campaign__pk=campaign_id, user=request.user.pk).exists():
            return redirect("party", campaign_id)  # by another tab
        return render(request, "campaigns/not_waiting.html", status=404)
    if asked.answer == Answer.YES:
        return _go_in(request, asked)
    if request.method == "POST":
        asked.delete()
        return redirect(asked.invite)
    return render(request, "campaigns/wait.html", {"asked": asked, "invite": asked.invite})


@require_POST
@seated(manager=True, while_posing=True)
def answer(request: HttpRequest, seat: Seat, request_id: int) -> HttpResponse:
    with table.locked(seat.campaign):
        if (asked := seat.join_requests.filter(pk=request_id).first()) is None:
            raise Refusal("That request has been answered or withdrawn already.")
        if request.POST.get("answer") == Answer.YES:
            seating.let_in(asked, seat.membership.user)
        else:
            asked.answer = Answer.NO
            asked.save(update_fields=["answer"])
    said = f"{asked} is let in." if asked.answer == Answer.YES else "The request is turned down."
    return replies.done(request, seat, text=said)
