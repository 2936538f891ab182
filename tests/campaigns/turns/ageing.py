from datetime import timedelta

from django.db.models import F

from campaigns.models import Attendance, ChatLine, Entry, Membership, Wait

TIMES = {
    Attendance: ("seen", "called", "left", "back"),
    Wait: ("since",),
    Entry: ("created",),
    ChatLine: ("created", "changed"),
    Membership: ("chat_read",),
}


def later(**span):
    """As if so much time had passed."""
    for model, names in TIMES.items():
        model.objects.update(**{name: F(name) - timedelta(**span) for name in names})
