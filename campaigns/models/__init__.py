from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign, Invite, Membership
from campaigns.models.history import Entry, WaitingCommand
from campaigns.models.loot import LedgerLine, LootTag

__all__ = ["Campaign", "Entry", "Invite", "LedgerLine", "LootTag", "Membership", "User", "WaitingCommand"]
