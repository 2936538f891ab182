from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.http import HttpRequest

from campaigns.adminbase import GameStateAdmin, ReadOnly, ReadOnlyAdmin
from campaigns.models import Campaign, Entry, Invite, LedgerLine, LootTag, Membership, User, WaitingCommand


class MembershipInline(admin.TabularInline[Membership, Any]):
    model = Membership
    extra = 0
    autocomplete_fields = ("user", "campaign")


class InviteInline(admin.TabularInline[Invite, Campaign]):
    model = Invite
    extra = 0


@admin.register(User)
class UserAdmin(BaseUserAdmin[User]):
    fieldsets = (
        (None, {"fields": ("username", "password", "name", "email", "is_guest")}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")}),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )
    list_display = ("username", "name", "is_guest", "is_staff")
    list_filter = ("is_guest", "is_staff", "is_active")
    search_fields = ("username", "name", "email")
    inlines = (MembershipInline,)


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin[Campaign]):
    list_display = ("name", "system", "genre", "created")
    list_filter = ("system", "genre")
    search_fields = ("name", "memberships__user__username")
    inlines = (MembershipInline, InviteInline)

    def get_readonly_fields(self, request: HttpRequest, obj: Campaign | None = None) -> list[str]:
        return ["system", "world"] if obj else ["world"]

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        obj.save(update_fields=[*form.changed_data, "name"] if change else None)  # play goes on meanwhile


@admin.register(Membership)
class MembershipAdmin(admin.ModelAdmin[Membership]):
    list_display = ("user", "campaign", "role", "joined")
    list_filter = ("role",)
    search_fields = ("user__username", "user__name", "campaign__name")
    autocomplete_fields = ("user", "campaign")

    def get_readonly_fields(self, request: HttpRequest, obj: Membership | None = None) -> list[str]:
        return ["campaign"] if obj else []


@admin.register(Invite)
class InviteAdmin(admin.ModelAdmin[Invite]):
    list_display = ("__str__", "campaign", "revoked", "created")
    list_filter = ("role", "revoked")
    search_fields = ("campaign__name",)
    autocomplete_fields = ("campaign",)


@admin.register(LootTag)
class LootTagAdmin(GameStateAdmin):
    list_display = ("__str__", "kind", "holder", "campaign")
    list_filter = ("kind",)
    list_select_related = ("holder", "campaign")
    search_fields = ("name", "holder__name", "campaign__name")
    autocomplete_fields = ("campaign", "holder")


class LedgerInline(ReadOnly, admin.TabularInline[LedgerLine, Entry]):
    model = LedgerLine
    exclude = ("campaign",)


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign", "author", "created", "secret", "undone")
    list_filter = ("secret", "automatic", "created")
    list_select_related = ("campaign", "author")
    search_fields = ("campaign__name", "author__username", "events")
    inlines = (LedgerInline,)


@admin.register(LedgerLine)
class LedgerLineAdmin(ReadOnlyAdmin):
    list_display = ("created", "campaign", "amount", "kind", "name", "source", "destination", "reason")
    list_filter = ("kind", "created")
    search_fields = ("campaign__name", "name", "source", "destination", "reason")


@admin.register(WaitingCommand)
class WaitingCommandAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign", "author", "created")
    list_filter = ("created",)
    search_fields = ("campaign__name", "author__username")
