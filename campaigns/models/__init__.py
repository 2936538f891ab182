from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign, Invite, Membership, Role
from campaigns.models.history import Entry, WaitingCommand
from campaigns.models.joining import JoinRequest
from campaigns.models.loot import LedgerLine, LootTag

__all__ = [
    "Campaign",
    "Entry",
    "Invite",
    "JoinRequest",
    "LedgerLine",
    "LootTag",
    "Membership",
    "Role",
    "User",
    "WaitingCommand",
]
