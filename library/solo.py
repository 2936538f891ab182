"""Games that the computer guides: finding one's own, and clearing away those that guests have left."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from campaigns.models import Campaign, Entry, Membership, User
from library.archives import piecemeal

ABANDONED = timedelta(days=60)


def under_way(user_id: int | None) -> Campaign | None:
    """The newest."""
    games = Campaign.objects.filter(computer=Campaign.Computer.GUIDE, deleted=None)
    return games.filter(memberships__user=user_id).order_by("-id").first() if user_id else None


def clear_abandoned() -> None:
    """One member with an account keeps a game for good. Guests go too, unless they are known elsewhere."""
    since, seats = timezone.now() - ABANDONED, Membership.objects.filter(campaign=OuterRef("pk"))
    games = Campaign.objects.filter(
        ~Exists(seats.filter(user__is_guest=False)),
        ~Exists(Entry.objects.filter(campaign=OuterRef("pk"), created__gt=since)),
        computer=Campaign.Computer.GUIDE,
        created__lt=since,
        deleted=None,
    )
    for campaign in games:
        guests = list(campaign.memberships.values_list("user", flat=True))
        Campaign.objects.filter(pk=campaign.pk).update(deleted=since)  # so nobody opens half of it
        piecemeal.remove(campaign)
        wrote = Exists(Entry.objects.filter(author=OuterRef("pk")))
        User.objects.filter(~wrote, pk__in=guests, is_guest=True, memberships=None).delete()
