from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.html import format_html

from campaigns.admin import outbox, turns  # noqa: F401
from campaigns.admin.base import (
    FreshAdmin,
    GoesWithItsOwner,
    Inline,
    ReadOnly,
    ReadOnlyAdmin,
    ThroughTheBin,
    by_person,
)
from campaigns.admin.forms import ColumnsForm, FreshForm, RecordForm
from campaigns.admin.games import GameStateAdmin, RecordAdmin, guides_seat
from campaigns.admin.layouts import Layout
from campaigns.admin.people import GuideForm, KeepsGuides, PeopleAdmin
from campaigns.chat import writing
from campaigns.members import seating
from campaigns.models import (
    Campaign,
    ChatLine,
    Entry,
    Invite,
    JoinRequest,
    LedgerLine,
    LootTag,
    Membership,
    Role,
    User,
    WaitingCommand,
)
from campaigns.play import table
from campaigns.signals import touch


class MembershipInline(Inline):
    model = Membership
    autocomplete_fields = ("user", "campaign")


class InviteLineForm(FreshForm):
    def has_changed(self) -> bool:
        """A new line is meant even if it keeps every default."""
        return self.instance.pk is None or super().has_changed()


@admin.display(description="link")
def link(invite: Invite) -> str:
    return format_html('<a href="{0}">{0}</a>', invite.get_absolute_url()) if invite.pk else "Made on saving."


class InviteInline(Inline):
    model = Invite
    form = InviteLineForm
    readonly_fields = (link,)  # type: ignore[assignment]


@admin.register(User)
class UserAdmin(PeopleAdmin):
    fieldsets = (
        (None, {"fields": ("name", "username", "password", "email", "is_guest", "is_active")}),
        (
            "Rights in the admin",
            {"fields": ("is_staff", "is_superuser", "groups", "user_permissions"), "classes": ["collapse"]},
        ),
        ("Dates", {"fields": ("last_login", "date_joined"), "classes": ["collapse"]}),
    )
    list_display = ("known_as", "username", "campaigns", "is_guest")
    list_filter = ("is_guest", "is_staff", "is_active")
    search_fields = (
        "username",
        "name",
        "email",
        "memberships__characters__name",
        "memberships__campaign__name",
    )
    search_help_text = "By name, email address, hero or campaign."
    inlines = (MembershipInline,)


class CampaignForm(RecordForm):
    column = "options"


@admin.register(Campaign)
class CampaignAdmin(ThroughTheBin, KeepsGuides, RecordAdmin):
    form = CampaignForm
    change_form_template = "admin/campaign_form.html"
    list_display = ("name", "guide", "system", "genre", "created", "deleted")
    list_filter = ("system", "genre")
    search_fields = ("name", *by_person("memberships__user"))
    inlines = (MembershipInline, InviteInline)
    fields = ("name", "system", "genre", "foe_hp", "typed_dice", "computer", "pace")
    fixed = ("system",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        guides = Membership.objects.filter(role=Role.GUIDE).select_related("user")
        return (
            super().get_queryset(request).prefetch_related(Prefetch("memberships", guides, to_attr="led_by"))
        )

    def guide(self, campaign: Any) -> Membership | None:
        return next(iter(campaign.led_by), None)

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(self.choose_guide)
        return [path("<int:pk>/guide/", view, name="campaigns_campaign_guide"), *super().get_urls()]

    def choose_guide(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not (self.has_change_permission(request) and request.user.has_perm("campaigns.change_membership")):
            raise PermissionDenied
        campaign = get_object_or_404(Campaign, pk=pk)
        form = GuideForm(campaign, request.POST or None)
        if form.is_valid():
            messages.success(request, news := f"{form.save()} is now the Guide of {campaign}.")
            self.log_change(request, campaign, news)
            return redirect("admin:campaigns_campaign_changelist")
        context = {"form": form, "title": f"Choose another Guide for {campaign}"}
        return render(request, "admin/choose_guide.html", self.admin_site.each_context(request) | context)

    def scope(self, obj: Campaign) -> tuple[Campaign, None]:
        return obj, None

    def layout(self, obj: Campaign) -> Layout:
        return Layout(obj.rules, obj.bare_scene, "options", obj.options)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        touch(form.instance.pk)  # the computer may just have been given a part

    def put_in_bin(self, request: HttpRequest, obj: Campaign) -> None:
        with table.locked(obj) as campaign:
            campaign.deleted = timezone.now()
            campaign.save(update_fields=["deleted"])

    def take_from_bin(self, request: HttpRequest, obj: Campaign) -> None:
        with table.locked(obj) as campaign:
            campaign.restore()


@admin.register(Membership)
class MembershipAdmin(KeepsGuides, FreshAdmin):
    list_display = ("user", "campaign", "role", "joined")
    list_filter = ("role",)
    search_fields = ("campaign__name", *by_person("user"))
    autocomplete_fields = ("user", "campaign")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, protected = super().get_deleted_objects(objs, request)
        needed = [f"{each.campaign}, which needs its Guide." for each in objs if each.role == Role.GUIDE]
        return *found, [*protected, *needed]

    def delete_model(self, request: HttpRequest, obj: Membership) -> None:
        seating.guard_invites([obj])
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Membership]) -> None:
        seating.guard_invites(queryset)
        super().delete_queryset(request, queryset)


@admin.register(Invite)
class InviteAdmin(FreshAdmin):
    list_display = ("__str__", "campaign", "revoked", "created")
    list_filter = ("role", "revoked")
    search_fields = ("campaign__name",)
    autocomplete_fields = ("campaign",)
    readonly_fields = (link,)  # type: ignore[assignment]


@admin.register(JoinRequest)
class JoinRequestAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign", "answer", "expires")
    list_filter = ("answer",)
    search_fields = ("campaign__name", "name")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """It goes with its person, seat or invite."""
        return True


@admin.register(LootTag)
class LootTagAdmin(GameStateAdmin):
    record, form = "tag", ColumnsForm
    list_display = ("__str__", "kind", "holder", "campaign")
    list_filter = ("kind",)
    list_select_related = ("holder", "campaign")
    search_fields = ("name", "holder__name", "campaign__name", *by_person("holder__player__user"))
    fields = ("name", "holder")
    first = ("campaign", "kind")  # the ledger knows moves, not a Minor Tag turning Major


class LedgerInline(ReadOnly, admin.TabularInline[LedgerLine, Entry]):
    model = LedgerLine
    exclude = ("campaign", "source_key", "destination_key")


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign", "author", "created", "secret", "undone")
    list_filter = ("secret", "automatic", "created")
    list_select_related = ("campaign", "author")
    search_fields = ("campaign__name", "events", *by_person("author"))
    fieldsets = (
        (None, {"fields": ("campaign", "author", "created", "what_happened", "secret", "undone_by")}),
        ("As stored", {"fields": ("command", "events", "changes"), "classes": ["collapse"]}),
    )
    inlines = (LedgerInline,)

    def what_happened(self, entry: Entry) -> str:
        return "\n".join(line.text for line in entry.seen(guide=True))


@admin.register(LedgerLine)
class LedgerLineAdmin(ReadOnlyAdmin):
    list_display = ("created", "campaign", "amount", "kind", "name", "source", "destination", "reason")
    list_filter = ("kind", "created")
    search_fields = ("campaign__name", "name", "source", "destination", "reason", *by_person("entry__author"))
    exclude = ("source_key", "destination_key")


@admin.register(WaitingCommand)
class WaitingCommandAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign", "author", "created")
    list_filter = ("created",)
    search_fields = ("campaign__name", *by_person("author"))


@admin.register(ChatLine)
class ChatLineAdmin(GoesWithItsOwner):
    list_display = ("text", "author", "voice", "campaign", "created")
    list_filter = ("kind", "created")
    list_select_related = ("campaign", "author")
    search_fields = ("campaign__name", "text", *by_person("author"))
    fields = ("campaign", "created", "author", "voice", "kind", "text", "edited")

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatLine]:
        """No whispers."""
        return super().get_queryset(request).filter(to=None, deleted=False)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) or request.user.has_perm(
            "campaigns.delete_chatline"
        )

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [f"“{line.text}”, for good." for line in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: ChatLine) -> None:
        """As a Guide would: it leaves open pages, and is not sent on to Discord."""
        writing.delete(guides_seat(request, obj.campaign), obj.key)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ChatLine]) -> None:
        for line in queryset:
            self.delete_model(request, line)
