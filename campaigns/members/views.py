"""Who is at the table: invites, roles and leaving."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.accounts import succession
from campaigns.forms.campaigns import InviteForm
from campaigns.live import rooms
from campaigns.live.visits import Shown, Visit, shows, visit_of
from campaigns.members import pairing, seating
from campaigns.members.seats import Seat, posing_key, seated
from campaigns.members.sharing import Share
from campaigns.models import Invite, Membership, Role
from campaigns.models.base import new_token
from campaigns.pages import Page
from campaigns.play import replies, table
from campaigns.play.replies import way_back


def _invites(seat: Seat) -> QuerySet[Invite]:
    """Whoever sees a link can pass it on, so those for co-Guides are for the Guide's eyes alone."""
    invites = seat.campaign.invites.order_by("id")
    return invites if seat.is_owner else invites.filter(role=Role.PLAYER)


def _who_plays_whom(visit: Visit) -> Shown:
    page = visit.page()
    heroes = defaultdict(list)
    for hero in page.scene.heroes.values():
        heroes[page.loaded.players[hero.id]].append(hero.name)
    plays = {
        str(pk): page.draw("campaigns/_plays.html", member=pk, heroes=heroes[pk])
        for pk in page.snapshot.members
    }
    return Shown("Members", page.frame(visit.path, visit.match) | plays)


@shows(_who_plays_whom)
@seated()
def members(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, visit = seat.campaign, visit_of(request, seat)
    context: dict[str, Any] = {
        "members": [(m, visit.shown.fragments[str(m.pk)]) for m in visit.snapshot.members.values()]
    }
    if seat.manages:
        invites = _invites(seat).filter(revoked=False)
        context["invites"] = [(invite, Share(request, invite.get_absolute_url())) for invite in invites]
        seats = campaign.memberships.exclude(claim_token="").select_related("user").order_by("id")
        context["waiting"] = [
            (each, Share(request, reverse("claim-seat", args=[each.claim_token])))
            for each in seats
            if seat.is_owner or not each.manages
        ]
        if campaign.screen_token:
            context["screen"] = Share(request, reverse("screen", args=[campaign.screen_token]))
            code = pairing.code_for(campaign.screen_token)
            context["to_type"] = Share(request, reverse("pair-screen", args=[code]).removesuffix("/"))
    return visit.render(request, "campaigns/members.html", **context)


@require_POST
@seated(manager=True)
def invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = InviteForm(request.POST, instance=Invite(campaign=seat.campaign))
    if not form.is_valid():
        messages.error(request, "An invite is for players or for co-Guides.")
    elif form.instance.role != Role.PLAYER and not seat.is_owner:
        raise PermissionDenied("Only the campaign’s Guide can invite a co-Guide.")
    else:
        with table.locked(seat.campaign):
            form.save()
    return redirect("members", seat.campaign.pk)


@require_POST
@seated(manager=True)
def revoke(request: HttpRequest, seat: Seat, invite_id: int) -> HttpResponse:
    invite = get_object_or_404(_invites(seat), pk=invite_id)
    invite.revoked = True
    invite.save(update_fields=["revoked"])
    messages.success(request, "That link no longer works. Those who joined by it stay.")
    return redirect("members", seat.campaign.pk)


@require_POST
@seated(manager=True)
def open_invite(request: HttpRequest, seat: Seat, invite_id: int) -> HttpResponse:
    invite = get_object_or_404(_invites(seat), pk=invite_id)
    invite.asks_first = False
    invite.save(update_fields=["asks_first"])
    messages.success(request, "Whoever opens that link joins at once, even someone who was removed.")
    return redirect("members", seat.campaign.pk)


def _confirm(request: HttpRequest, seat: Seat, title: str, lead: str, button: str) -> HttpResponse:
    back = reverse("members", args=[seat.campaign.pk])
    context = {"title": title, "lead": lead, "button": button, "back": back}
    return Page(seat).render(request, "campaigns/confirm.html", context)


def _member(seat: Seat, member_id: int) -> Membership:
    return get_object_or_404(seat.campaign.memberships.select_related("user"), pk=member_id)


def _bar_the_way_back(request: HttpRequest, member: Membership) -> None:
    """A co-Guide who loses the role may still hold a link that gives it."""
    invites = member.campaign.invites.filter(role=Role.CO_GUIDE, revoked=False)
    if member.manages and invites.update(revoked=True):
        messages.info(request, f"The co-Guide invites are revoked, since {member} may have a copy.")


@require_POST
@seated(manager=True)
def set_role(request: HttpRequest, seat: Seat, member_id: int) -> HttpResponse:
    with table.locked(seat.campaign):
        member, own = _member(seat, member_id), _member(seat, seat.membership.pk)
        role = request.POST.get("role", "")
        if own.role != Role.GUIDE or member == own:
            raise PermissionDenied("Only the campaign’s Guide can change the roles of others.")
        if role not in Role.values or (member.user.is_guest and role != Role.PLAYER):
            messages.error(
                request, f"{member} needs an account to guide." if role in Role.values else "Pick a role."
            )
            return redirect("members", seat.campaign.pk)
        if role == Role.PLAYER:
            _bar_the_way_back(request, member)
        if role == Role.GUIDE:
            succession.hand_over(member)
        else:
            member.role = role
            member.save(update_fields=["role"])
    messages.success(
        request, f"{member} is now {'the' if role == Role.GUIDE else 'a'} {member.get_role_display()}."
    )
    return redirect("members", seat.campaign.pk)


@seated()
def remove(request: HttpRequest, seat: Seat, member_id: int) -> HttpResponse:
    """Leaving is removing oneself. Heroes stay in the campaign, for someone else to claim."""
    member = _member(seat, member_id)
    leaving = member == seat.membership
    if member.role == Role.GUIDE:
        raise PermissionDenied("A campaign needs its Guide. Hand that role to someone else first.")
    if not (leaving or seat.is_owner or (seat.manages and not member.manages)):
        raise PermissionDenied("Only the Guide can remove someone.")
    if request.method != "POST" and leaving:
        lead = "The heroes stay in the campaign. Coming back takes an invite link."
        return _confirm(request, seat, f"Leave {seat.campaign}?", lead, "Leave")
    if request.method != "POST":
        lead = (
            "The heroes stay in the campaign. Whoever opens an invite link made before now will wait for "
            "your yes. A new invite lets people straight in."
        )
        return _confirm(request, seat, f"Remove {member}?", lead, "Remove")
    with table.locked(seat.campaign):
        if _member(seat, member_id).role != member.role:
            raise PermissionDenied(f"{member}’s role has just changed. Look again.")
        if not leaving:
            _bar_the_way_back(request, member)
            seating.guard_invites([member])
        member.delete()
    messages.success(request, f"You have left {seat.campaign}." if leaving else f"{member} is removed.")
    return redirect("home") if leaving else redirect("members", seat.campaign.pk)


@seated(manager=True)
def guest_link(request: HttpRequest, seat: Seat, member_id: int) -> HttpResponse:
    member = _member(seat, member_id)
    guest = member.user
    if member.claim_token:
        raise PermissionDenied("That seat has a link of its own, under “Seats to be claimed”.")
    if not seating.may_vouch_for(seat.membership.user, guest):
        raise PermissionDenied(
            "You can give a link only to a guest who plays in your campaigns alone. Any guest can open your "
            "invite and ask for their hero."
        )
    if request.method != "POST":
        lead = (
            f"This signs {guest} out on every device, as after a lost phone, and the link signs one in. "
            "If no device is lost, they can open your invite instead, and ask for their hero."
        )
        return _confirm(request, seat, f"A new link for {guest}?", lead, "Sign them out and make the link")
    return redirect("show-link", seating.link_after_loss(guest))


@require_POST
@seated(guide=True, while_posing=True)
def view_as(request: HttpRequest, seat: Seat) -> HttpResponse:
    member, key = request.POST.get("member", ""), posing_key(seat.campaign.pk)
    back = way_back(request)
    if member.isdecimal() and len(member) < 18:
        if int(member):  # 0 is a player with no hero
            _member(seat, int(member))
        request.session[key] = int(member)
    else:
        request.session.pop(key, None)
    request.session.save()  # before its sockets come back and ask
    rooms.end_session(request.session.session_key)
    return redirect(back)


@require_POST
@seated(manager=True)
def share_screen(request: HttpRequest, seat: Seat) -> HttpResponse:
    with table.locked(seat.campaign) as campaign:
        campaign.screen_token = new_token() if request.POST.get("on") else ""
        campaign.save(update_fields=["screen_token"])
    return redirect("members", seat.campaign.pk)


@seated(manager=True)
def invite_a_friend(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The players' link, in a dialog over the table."""
    if not replies.is_htmx(request):
        return redirect("members", seat.campaign.pk)
    link = seat.campaign.invites.filter(revoked=False, role=Role.PLAYER).order_by("-id").first()
    share = Share(request, link.get_absolute_url()) if link else None
    return render(request, "campaigns/_friend.html", {"campaign": seat.campaign, "share": share})
