from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from campaigns.members.sharing import Share
from guidepost.gate.models import Invitation


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    list_display = ("note", "expires")
    search_fields = ("note",)

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        if not change:
            url = Share(request, reverse("invited", args=[obj.new_token()])).url
            text = "This link makes one account, and is shown only now: <code>{}</code>"
            messages.warning(request, format_html(text, url))
        obj.save()
