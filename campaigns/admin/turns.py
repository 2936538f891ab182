"""Who is waited for, and who has been called back. No page here shows a Discord user's ID."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin.base import ReadOnlyAdmin, by_person
from campaigns.models import Attendance, Wait


class GoesWithItsMember(ReadOnlyAdmin):
    list_select_related = ("member__user", "member__campaign")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with something else."""
        view = request.resolver_match.url_name if request.resolver_match else ""
        return not (view or "").startswith(f"campaigns_{self.opts.model_name}_")


@admin.register(Wait)
class WaitAdmin(GoesWithItsMember):
    list_display = ("__str__", "campaign", "since")
    list_filter = ("what",)
    list_select_related = ("member__user", "campaign")
    search_fields = ("campaign__name", *by_person("member__user"))


@admin.register(Attendance)
class AttendanceAdmin(GoesWithItsMember):
    list_display = ("member", "member__campaign", "seen", "called", "by_email", "delay")
    fields = ("member", "seen", "called", "by_email", "delay")
    list_filter = ("by_email",)
    search_fields = ("member__campaign__name", *by_person("member__user"))
