"""Who may see and do what. Every campaign view starts by taking its seat here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ClassVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, JoinRequest, Membership, Role, User, Wait
from campaigns.play.storage import Loaded
from rules.core.commands import Sender

View = Callable[..., HttpResponseBase]


@dataclass
class Seat:
    membership: Membership
    posing_as: Membership | None = None  # a Guide can look through a player's eyes
    is_computer: ClassVar[bool] = False

    @staticmethod
    def of_onlooker(campaign: Campaign) -> "Seat":
        """Such as the shared screen, which knows only what every player does."""
        return Seat(Membership(campaign=campaign))

    @property
    def campaign(self) -> Campaign:
        return self.membership.campaign

    @property
    def is_guide(self) -> bool:
        return self.membership.guides and self.posing_as is None

    @property
    def manages(self) -> bool:
        return self.membership.manages and self.posing_as is None

    @property
    def is_owner(self) -> bool:
        return self.manages and self.membership.role == Role.GUIDE

    @property
    def rewinds(self) -> bool:
        """May they undo and redo anyone's step?"""
        return self.is_guide or self.is_owner

    @property
    def is_coached(self) -> bool:
        """A newcomer is, unasked, where no person is there to teach them."""
        if self.posing_as or not (self.membership.user_id and self.campaign.rules.coach.lessons):
            return False
        wish = self.membership.user.coached
        return self.campaign.computer_guides if wish is None else wish

    @property
    def join_requests(self) -> QuerySet[JoinRequest]:
        """Those that wait for this member's answer, also while they look through a player's eyes."""
        if not self.membership.manages:
            return JoinRequest.objects.none()
        waiting = JoinRequest.standing().filter(campaign=self.campaign, answer="")
        if self.membership.role != Role.GUIDE:
            waiting = waiting.filter(Q(invite__role=Role.PLAYER) | Q(seat__isnull=False))
        return waiting.select_related("invite", "user", "seat__user").order_by("id")

    def sender(self, loaded: Loaded) -> Sender:
        player = self.posing_as or self.membership
        heroes = frozenset(key for key, owner in loaded.players.items() if owner and owner == player.pk)
        return Sender(self.is_guide, heroes, player.person, self.is_owner)


class ComputerSeat(Seat):
    """Its membership is not stored, and has no user."""

    is_computer = is_guide = True


@dataclass
class AbsentSeat(Seat):
    """The computer's, while it ends one wait. Unlike its other steps, that has an Undo of its own."""

    wait: Wait = field(kw_only=True)
    is_guide = True


def membership_of(user: User, campaign_id: int) -> Membership:
    """Outsiders get 404, as if the campaign did not exist."""
    members = Membership.objects.select_related("campaign")
    membership = get_object_or_404(members, campaign__pk=campaign_id, campaign__deleted=None, user=user.pk)
    membership.user = user
    return membership


def posing_key(campaign_id: int) -> str:
    return f"posing-{campaign_id}"


def pose(membership: Membership, member_id: int | None) -> Seat:
    """`member_id` is the player to look as, 0 for one with no hero, or None to be oneself."""
    if member_id is None or not membership.guides:
        return Seat(membership)
    player = (
        membership.campaign.memberships.select_related("user").filter(pk=member_id, role=Role.PLAYER).first()
    )
    return Seat(membership, player or Membership(campaign=membership.campaign))


def _why_not(membership: Membership, *, manager: bool) -> str:
    if not membership.campaign.computer_guides:
        return "Only the Guide can do that."
    if manager:
        return "Only the campaign’s owner can do that."
    advice = " You can take the Guide’s seat, under More." if membership.role == Role.GUIDE else ""
    return f"Only the Guide can do that, and the computer guides.{advice}"


def seated(
    *, guide: bool = False, manager: bool = False, while_posing: bool = False
) -> Callable[[View], View]:
    """Gives the view a Seat in place of a campaign's id."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            membership = membership_of(request.user, campaign_id)
            seat = pose(membership, request.session.get(posing_key(campaign_id)))
            if seat.posing_as and (guide or manager or request.method == "POST") and not while_posing:
                raise PermissionDenied("You are viewing as a player. Stop that first.")
            if (guide and not membership.guides) or (manager and not membership.manages):
                raise PermissionDenied(_why_not(membership, manager=manager))
            if request.method == "GET" and request.headers.get("X-Revision") == str(seat.campaign.revision):
                return HttpResponse(status=204)  # a poll, and nothing has changed
            return view(request, seat, **kwargs)

        return wrapper

    return decorate
