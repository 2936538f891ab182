"""A member's wishes for when it is their turn, and their page's sign of life."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns.chat import reading
from campaigns.forms.prefilled import Prefilled, held
from campaigns.members.seats import Seat, seated
from campaigns.models import Attendance, Membership
from campaigns.outbox import queue
from campaigns.pages import Page
from campaigns.turns import calling, presence
from campaigns.turns.missed import missed

SHOWN_FOR = timedelta(minutes=15)  # after they are back, if they do not dismiss it


def _why_no_email(member: Membership) -> str:
    if not settings.EMAIL_HOST:
        return "This server sends no email. Its admin can set that up."
    if member.user.is_guest:
        return "A guest has no email address. Make an account first."
    return "" if member.user.email else "Your account has no email address yet."


class WishesForm(Prefilled, forms.ModelForm[Attendance]):
    discord_id = forms.RegexField(
        rf"\A{queue.DISCORD_ID.pattern}\Z",
        strip=True,
        required=False,
        label="Mention me on Discord",
        help_text="Your user ID: in Discord, turn on Developer Mode, open your profile and Copy User ID.",
        error_messages={"invalid": "A Discord user ID is 17 to 20 digits. It is not your username."},
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )

    class Meta:
        model = Attendance
        fields = ("by_email", "discord_id", "delay")
        labels = {"by_email": "Email me", "delay": "After the table has waited for"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        member, email = self.instance.member, self.fields["by_email"]
        why_not = _why_no_email(member)
        email.help_text = why_not or f"At {member.user.email}."
        email.disabled = bool(why_not) and not self.instance.by_email  # it can always be turned off
        if not queue.has_channel(member.campaign):
            warning = "This campaign has no Discord channel, so no mention is sent until it is given one."
            self.fields["discord_id"].help_text = f"{warning} {self.fields['discord_id'].help_text}"


@seated()
def alerts(request: HttpRequest, seat: Seat) -> HttpResponse:
    member = seat.membership
    form = WishesForm(instance=Attendance.objects.filter(member=member).first() or Attendance(member=member))
    if request.method == "POST":
        with held(attendance := presence.arrive(member)):
            form = WishesForm(request.POST, instance=attendance)
            if form.is_valid():
                form.save()
                asked = attendance.by_email or attendance.discord_id
                messages.success(
                    request, "Saved." if asked else "Saved. You get no messages from this campaign."
                )
                return redirect(seat.campaign)
    context = {
        "form": form,
        "title": "When it is my turn",
        "has_address": bool(calling.origin()),
        "needs_email": bool(settings.EMAIL_HOST and not member.user.email),
    }
    return Page(seat).render(request, "campaigns/turns/alerts.html", context)


@require_POST
@seated(while_posing=True)
def here(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Someone is at a page. The answer is what they have missed, if anything."""
    attendance = presence.arrive(seat.membership)
    left, back = attendance.left, attendance.back
    if "dismiss" in request.POST:
        Attendance.objects.filter(pk=attendance.pk).update(left=None)
    elif left and back and timezone.now() < back + SHOWN_FOR and not seat.posing_as:
        summary = missed(seat, left, back)
        unread = reading.missed(seat, max(left, seat.membership.chat_read))
        if summary.lines or unread:
            context = {"campaign": seat.campaign, "left": left, "missed": summary, "unread": unread}
            context["more_unread"] = unread >= reading.MOST_COUNTED
            return render(request, "campaigns/turns/_missed.html", context)
    return HttpResponse(status=204)
