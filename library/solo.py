"""Games that the computer guides: finding one's own, and clearing away those that guests have left."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaigns.models import Campaign, Entry, Membership, User
from library.archives import piecemeal

ABANDONED = timedelta(days=60)


def under_way(user_id: int | None) -> Campaign | None:
    """The newest."""
    games = Campaign.objects.filter(computer=Campaign.Computer.GUIDE, deleted=None)
    return games.filter(memberships__user=user_id).order_by("-id").first() if user_id else None


def clear_abandoned() -> None:
    """A game is kept for good once an account has played in it, or an import has left a seat to claim.

    Guests go too, unless they are known elsewhere.
    """
    since, own = timezone.now() - ABANDONED, Q(campaign=OuterRef("pk"))
    seats, steps = Membership.objects.filter(own), Entry.objects.filter(own)
    games = Campaign.objects.filter(
        ~Exists(seats.filter(Q(user__is_guest=False) | ~Q(claim_token=""))),
        ~Exists(steps.filter(Q(created__gt=since) | Q(author__is_guest=False))),
        computer=Campaign.Computer.GUIDE,
        created__lt=since,
        deleted=None,
    )
    for campaign in games:
        guests = list(campaign.memberships.values_list("user", flat=True))
        # So nobody opens half of it. Someone may have come back while the others were removed.
        if not games.filter(pk=campaign.pk).update(deleted=since):
            continue
        piecemeal.remove(campaign)
        wrote = Exists(Entry.objects.filter(author=OuterRef("pk")))
        User.objects.filter(~wrote, pk__in=guests, is_guest=True, memberships=None).delete()
