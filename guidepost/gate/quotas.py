"""How many rows a campaign may have, of the kinds that the rules do not count. Every save passes here."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models.signals import pre_save

from campaigns.models import Invite, Membership
from campaigns.models.campaigns import Role
from characters.models import Character
from combat.models import Encounter
from journal.models import JournalPage, Night
from rules.refusal import require

MAX_CAMPAIGNS = 200  # of which one account is the Guide
_BINNED = "Deleted ones count for 30 days."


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
    Character: Quota(1000, "heroes, former ones included", _BINNED),
    Encounter: Quota(5000, "encounters", _BINNED),
    JournalPage: Quota(10_000, "journal pages", _BINNED),
    Night: Quota(5000, "game nights"),
}


def _must_have_room(sender: Any, instance: Any, raw: bool, **kwargs: Any) -> None:
    if raw or not instance._state.adding:
        return
    quota = QUOTAS[sender]
    quota.must_hold(sender.objects.filter(campaign=instance.campaign_id, **quota.counted).count() + 1)
    if sender is Membership and instance.role == Role.GUIDE:
        guided = Membership.objects.filter(user=instance.user_id, role=Role.GUIDE, campaign__deleted=None)
        require(
            guided.count() < MAX_CAMPAIGNS,
            f"One account guides at most {MAX_CAMPAIGNS} campaigns. Delete one, or hand it over.",
        )


def enforce() -> None:
    for model in QUOTAS:
        pre_save.connect(_must_have_room, sender=model)
