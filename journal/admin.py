"""A page's words are changed on the site, where versions and links are kept in step with them."""

from typing import Any

from django.contrib import admin
from django.db.models import F
from django.http import HttpRequest

from campaigns.admin.base import FreshAdmin, ReadOnlyAdmin, ThroughTheBin
from campaigns.admin.forms import FreshForm
from campaigns.play import table
from campaigns.signals import touch
from journal import discord, writing
from journal.models import JournalPage, Link, Night, Picture, Version
from journal.readers import Reader


class _Live(admin.ModelAdmin[Any]):
    actions = None  # a bulk delete would not reach open pages

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        touch(form.instance.campaign_id)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        super().delete_model(request, obj)
        touch(obj.campaign_id)


@admin.register(JournalPage)
class PageAdmin(ThroughTheBin, _Live):
    form = FreshForm
    list_display = ("title", "campaign", "kind", "audience", "updated", "deleted")
    list_filter = ("kind", "audience", ("deleted", admin.EmptyFieldListFilter))
    search_fields = ("title", "campaign__name")
    ordering = ("-id",)
    readonly_fields = (
        "campaign",
        "title",
        "kind",
        "chapter",
        "order",
        "text",
        "author",
        "created",
        "updated",
    )
    fields = (*readonly_fields, "audience", "chosen")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def put_in_bin(self, request: HttpRequest, obj: JournalPage) -> None:
        with table.locked(obj.campaign):
            writing.delete(obj)

    def take_from_bin(self, request: HttpRequest, obj: JournalPage) -> None:
        with table.locked(obj.campaign):
            writing.restore(Reader(obj.campaign_id, True, 0, 0), JournalPage.objects.get(pk=obj.pk))

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change=change, **kwargs)
        if obj and "chosen" in form.base_fields:
            form.base_fields["chosen"].queryset = obj.campaign.memberships.select_related("user")
        return form

    def save_model(self, request: HttpRequest, obj: JournalPage, form: Any, change: bool) -> None:
        """Revealing here is as on the site: earlier versions stay secret, and new readers are told."""
        with table.locked(obj.campaign):
            page = JournalPage.objects.get(pk=obj.pk)
            reader = Reader(page.campaign_id, True, 0, 0)
            writing.show_to(reader, page, obj.audience, form.cleaned_data["chosen"])


@admin.register(Night)
class NightAdmin(_Live, FreshAdmin):
    list_display = ("__str__", "campaign", "planned", "started", "ended")
    list_filter = (("ended", admin.EmptyFieldListFilter), "campaign__system")
    search_fields = ("campaign__name", "place")
    autocomplete_fields = ("campaign",)
    readonly_fields = ("sequence", "recap", "draft")

    def save_model(self, request: HttpRequest, obj: Night, form: Any, change: bool) -> None:
        """Calendars take a changed plan only under a higher number."""
        with table.locked(obj.campaign) as campaign:
            super().save_model(request, obj, form, change)
            if not obj.started and {"planned", "place"} & set(form.changed_data):
                discord.tell_of_plan(campaign, obj)
            if change and {"planned", "zone", "hours", "place"} & set(form.changed_data):
                Night.objects.filter(pk=obj.pk).update(sequence=F("sequence") + 1)


class _OfAPage(ReadOnlyAdmin):
    list_display = ("__str__", "page")
    list_filter = ("page__kind",)
    search_fields = ("page__title", "page__campaign__name")
    ordering = ("-id",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with the page."""
        view = request.resolver_match.url_name if request.resolver_match else ""
        return view == "journal_journalpage_delete" or super().has_delete_permission(request, obj)


admin.site.register([Version, Link, Picture], _OfAPage)
