"""A campaign outlives its Guide's account."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaigns.models import Campaign, Membership, Role, User


def guided_by(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(memberships__user=user, memberships__role=Role.GUIDE).order_by("id")


def heirs(campaign: Campaign, leaving: Collection[User] = ()) -> list[Membership]:
    """Who could guide it: the co-Guides first, and of equals whoever joined first."""
    able = campaign.memberships.filter(user__is_guest=False, user__is_active=True).select_related("user")
    others = able.exclude(role=Role.GUIDE).exclude(user__in=leaving).order_by("id")
    return sorted(others, key=lambda member: not member.manages)


def hand_over(heir: Membership) -> None:
    owner = heir.campaign.memberships.filter(role=Role.GUIDE)
    owner.filter(user__is_guest=True, claim_token="").update(role=Role.PLAYER)  # guiding takes an account
    owner.update(role=Role.CO_GUIDE)
    heir.role = Role.GUIDE
    heir.save(update_fields=["role"])
