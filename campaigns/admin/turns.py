"""Who is waited for, and who has been called back. No page here shows a Discord user's ID."""

from django.contrib import admin

from campaigns.admin.base import GoesWithItsOwner, by_person
from campaigns.models import Attendance, Wait


@admin.register(Wait)
class WaitAdmin(GoesWithItsOwner):
    list_display = ("__str__", "campaign", "since")
    list_filter = ("what",)
    list_select_related = ("member__user", "campaign")
    search_fields = ("campaign__name", *by_person("member__user"))


@admin.register(Attendance)
class AttendanceAdmin(GoesWithItsOwner):
    list_display = ("member", "member__campaign", "seen", "called", "by_email", "delay")
    fields = ("member", "seen", "called", "by_email", "delay")
    list_filter = ("by_email",)
    list_select_related = ("member__user", "member__campaign")
    search_fields = ("member__campaign__name", *by_person("member__user"))
