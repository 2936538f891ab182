"""How many rows a campaign may have, of the kinds that the rules do not count. Every save passes here.

A limit holds in a race if the save is in a transaction, as it is under `campaigns.play.table.locked`.
"""

from dataclasses import dataclass, field
from typing import Any

from django.db import connection, models
from django.db.models import Count, Sum
from django.db.models.functions import Cast, Length
from django.db.models.signals import pre_save

from campaigns.models import Campaign, Invite, JoinRequest, Membership, Role, User
from campaigns.pictures import disk
from characters.models import Character
from combat.models import Encounter
from journal.models import JournalPage, Night
from library.archives.parts import PARTS
from library.models import InstalledPack
from places.models import Place
from rules.core.refusal import require

MAX_CAMPAIGNS = 200  # of which one account is the Guide
ROW_BYTES = 100  # for its short columns
_BINNED = "Delete some that you no longer need. Deleted ones count for 30 days."


@dataclass
class Quota:
    most: int
    things: str
    advice: str = ""
    counted: dict[str, Any] = field(default_factory=dict)

    def must_hold(self, count: int) -> None:
        require(
            count <= self.most, f"A campaign has at most {self.most:,} {self.things}. {self.advice}".strip()
        )


QUOTAS: dict[Any, Quota] = {
    Membership: Quota(1000, "members", "Its Guide can remove those who have gone."),
    Invite: Quota(50, "invite links", "Revoke one first.", {"revoked": False}),
    JoinRequest: Quota(
        100,
        "people waiting to be let in",
        "Ask its Guide to answer them, or for a new invite.",
        {"answer": "", "invite__revoked": False},
    ),
    Character: Quota(1000, "heroes, former ones included", _BINNED),
    Encounter: Quota(5000, "encounters", _BINNED),
    Place: Quota(500, "places", _BINNED, {"lasting": True}),  # an encounter’s own map counts with it
    JournalPage: Quota(10_000, "journal pages", _BINNED),
    Night: Quota(5000, "game nights", "Carry on in a new campaign; heroes can be copied to it."),
    InstalledPack: Quota(100, "installed packs", "Remove one first."),
}


def bytes_used(campaign: Campaign) -> int:
    """Of its Guide's room on the disk, for an import, which brings text as well as pictures."""
    total, campaigns = disk.uploaded(campaign.pk), disk.sharing_with(campaign.pk)
    for part in PARTS:
        long = [each.name for each in part.columns if isinstance(each, models.TextField | models.JSONField)]
        sizes = {f"{name}_size": Sum(Length(Cast(name, models.TextField())), default=0) for name in long}
        rows = part.model.objects.filter(**{f"{part.owner}__in": campaigns})
        total += sum(rows.aggregate(short=Count("pk") * ROW_BYTES, **sizes).values())
    return total


def _hold(model: Any, pk: int) -> None:
    """Whoever else would count the same rows waits until this transaction has stored its own."""
    if connection.in_atomic_block:
        list(model.objects.select_for_update(no_key=True).filter(pk=pk).values_list("pk"))


def _counts_anew(row: Any) -> bool:
    if isinstance(row, Place):
        return row.lasting and not Place.objects.filter(pk=row.pk, lasting=True).exists()
    revived = isinstance(row, Invite) and not row.revoked and Invite.objects.filter(pk=row.pk, revoked=True)
    return bool(row._state.adding or revived)


def _must_have_room(sender: Any, instance: Any, raw: bool, **kwargs: Any) -> None:
    quota = QUOTAS[sender]
    if not raw and _counts_anew(instance):
        _hold(Campaign, instance.campaign_id)
        quota.must_hold(sender.objects.filter(campaign=instance.campaign_id, **quota.counted).count() + 1)


def _must_guide_fewer(user_id: int, campaign_id: int) -> None:
    _hold(User, user_id)
    guided = Campaign.objects.filter(memberships__user=user_id, memberships__role=Role.GUIDE, deleted=None)
    require(
        guided.filter(pk=campaign_id).exists() or guided.count() < MAX_CAMPAIGNS,
        f"One account guides at most {MAX_CAMPAIGNS} campaigns. Delete one, or hand it over.",
    )


def _guide_seated(instance: Membership, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not raw and instance.role == Role.GUIDE and (not update_fields or "role" in update_fields):
        _must_guide_fewer(instance.user_id, instance.campaign_id)


def _campaign_restored(instance: Campaign, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not (raw or instance.deleted) and "deleted" in (update_fields or ()):
        for guide in instance.memberships.filter(role=Role.GUIDE):
            _must_guide_fewer(guide.user_id, instance.pk)


def enforce() -> None:
    for model in QUOTAS:
        pre_save.connect(_must_have_room, sender=model)
    pre_save.connect(_guide_seated, sender=Membership)
    pre_save.connect(_campaign_restored, sender=Campaign)
