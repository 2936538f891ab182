from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign, Invite, Membership, Role
from campaigns.models.chat import ChatLine
from campaigns.models.history import Entry, WaitingCommand
from campaigns.models.joining import JoinRequest
from campaigns.models.loot import LedgerLine, LootTag
from campaigns.models.outbox import Channel, Letter, Post, Topic
from campaigns.models.pings import Ping
from campaigns.models.turns import Attendance, Pulse, Wait

__all__ = [
    "Attendance",
    "Campaign",
    "Channel",
    "ChatLine",
    "Entry",
    "Invite",
    "JoinRequest",
    "LedgerLine",
    "Letter",
    "LootTag",
    "Membership",
    "Ping",
    "Post",
    "Pulse",
    "Role",
    "Topic",
    "User",
    "Wait",
    "WaitingCommand",
]
