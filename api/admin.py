from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from api.models import Token
from campaigns.admin.base import by_person


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    """An admin can revoke a token, but only its owner can make one."""

    list_display = fields = ("name", "user", "read_only", "created", "last_used")
    list_filter = ("read_only",)
    search_fields = ("name", *by_person("user"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
