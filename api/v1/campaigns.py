"""My campaigns, and who is in one."""

from typing import Literal

from msgspec import Struct, structs

from campaigns.members.seats import Seat
from campaigns.models import Membership, User


class Member(Struct):
    id: int
    name: str
    guides: bool


class Campaign(Struct):
    id: int
    name: str
    system: str
    role: Literal["guide", "player"]
    computer_guides: bool


class Campaigns(Struct):
    campaigns: list[Campaign]


class CampaignDetail(Campaign):
    """`me` is my id among the `members`."""

    me: int
    members: list[Member]


def member_of(membership: Membership | None) -> Member | None:
    return Member(membership.pk, str(membership), membership.guides) if membership else None


def _listed(seat: Seat) -> Campaign:
    row = seat.campaign
    return Campaign(row.pk, row.name, row.system, "guide" if seat.is_guide else "player", row.computer_guides)


def my_campaigns(user: User) -> Campaigns:
    """My campaigns, the one that I joined last first."""
    mine = Membership.objects.filter(user=user, campaign__deleted=None).select_related("campaign")
    return Campaigns([_listed(Seat(each)) for each in mine.order_by("-id")])


def campaign(seat: Seat) -> CampaignDetail:
    """A campaign and its members."""
    members = map(member_of, seat.campaign.memberships.select_related("user").order_by("id"))
    return CampaignDetail(
        **structs.asdict(_listed(seat)), me=seat.membership.pk, members=list(filter(None, members))
    )
