from typing import Any

from django import template

from campaigns.chat import reading
from campaigns.members.seats import Seat

register = template.Library()

MOST_SHOWN = 20  # as in static/js/chat.js


@register.inclusion_tag("campaigns/chat/_frame.html")
def chat_frame(seat: Seat) -> dict[str, Any]:
    """Outside the page's fragments, so that no push costs a query or touches what is being typed."""
    cursor, read = reading.newest_change(seat), seat.membership.chat_read
    unread = reading.missed(seat, read) if cursor > reading.cursor_at(read) else 0
    shown = f"{MOST_SHOWN}+" if unread > MOST_SHOWN else unread or ""
    return {"seat": seat, "cursor": cursor, "unread": shown}
