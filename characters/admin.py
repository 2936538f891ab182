import secrets
from typing import Any

import msgspec
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.base import ThroughTheBin, by_person
from campaigns.admin.forms import ColumnsForm
from campaigns.admin.games import GameStateAdmin, RecordInline, guides_seat
from campaigns.play import storage, table
from campaigns.play.stored import StoredTable
from characters.models import Character, Item
from rules.core.commands import GUIDE


class ItemInline(RecordInline):
    model, record = Item, "item"
    fields = ("kind", "name", "note", "ready", "order")
    ordering = ("order",)


def _rename(told: Any, hero: Character) -> None:
    if isinstance(told, dict) and told.get("id") == hero.key and "name" in told:
        told["name"] = hero.name
    for part in told.values() if isinstance(told, dict) else told if isinstance(told, list) else ():
        _rename(part, hero)


def _rename_in_the_past(hero: Character) -> None:
    """On the site a hero takes a new name. Here the old one was a mistake, not to be read again."""
    entries = hero.campaign.entries
    for pk, events in entries.filter(events__icontains=hero.key).values_list("pk", "events").iterator():
        _rename(events, hero)
        entries.filter(pk=pk).update(events=events)
    hero.campaign.ledger.filter(source_key=hero.key).update(source=hero.name)
    hero.campaign.ledger.filter(destination_key=hero.key).update(destination=hero.name)


@admin.register(Character)
class CharacterAdmin(ThroughTheBin, GameStateAdmin):
    record = "hero"
    list_display = ("name", "campaign", "player", "level", "hp", "status", "away")
    list_filter = ("status", "away", "level", "campaign__system", "campaign")
    list_select_related = ("campaign", "player__user")
    search_fields = ("name", "campaign__name", *by_person("player__user"))
    search_help_text = "By hero, player or campaign."
    fields = ("player", "name", "status", "hp", "level", "xp", "notes")
    inlines = (ItemInline,)

    def put_in_bin(self, request: HttpRequest, obj: Character) -> None:
        """Out of its fight first, and one Undo takes back both."""
        with table.locked(obj.campaign) as campaign:
            loaded = storage.load(campaign, about=[obj.key])
            stored = StoredTable(guides_seat(request, campaign), loaded)
            steps = {"remove": {"target": obj.key}} if loaded.fight else {}
            steps["send-away"] = {"hero": obj.key, "how": "deleted"}
            for name, fields in steps.items():
                command = msgspec.convert(fields, campaign.rules.commands[name])
                stored.table.submit(secrets.token_hex(16), command, GUIDE)
            campaign.redo_floor = campaign.revision
            stored.store()

    def take_from_bin(self, request: HttpRequest, obj: Character) -> None:
        command = msgspec.convert({"hero": obj.key}, obj.campaign.rules.commands["bring-back"])
        table.submit(guides_seat(request, obj.campaign), command)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if change and "name" in form.changed_data:
            _rename_in_the_past(form.instance)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        for inline in formset.forms:
            inline.instance.campaign = form.instance.campaign
        super().save_formset(request, form, formset, change)


@admin.register(Item)
class ItemAdmin(GameStateAdmin):
    record, form = "item", ColumnsForm
    list_display = ("__str__", "kind_name", "holder", "ready", "campaign")
    list_filter = ("ready", "campaign")
    search_fields = ("name", "holder__name", "campaign__name", *by_person("holder__player__user"))
    search_help_text = "By item, holder, player or campaign."
    fields = ("holder", *ItemInline.fields)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Item]:
        return super().get_queryset(request).select_related("holder").prefetch_related("campaign")

    @admin.display(description="kind", ordering="kind")
    def kind_name(self, item: Item) -> str:
        return item.campaign.item_kinds[item.kind]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """The names of kinds are in no column."""
        found, repeats = super().get_search_results(request, queryset, search_term)
        if term := search_term.strip().casefold():
            found |= queryset.filter(pk__in=[i.pk for i in queryset if term in self.kind_name(i).casefold()])
        return found, repeats
