from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.adminbase import GameStateAdmin, Inline
from characters.models import Character, Item


class ItemInline(Inline):
    model = Item
    exclude = ("campaign",)


@admin.register(Character)
class CharacterAdmin(GameStateAdmin):
    list_display = ("name", "campaign", "player", "level", "hp", "status")
    list_filter = ("status", "level", "campaign__system")
    list_select_related = ("campaign", "player__user")
    search_fields = ("name", "campaign__name", "player__user__username")
    autocomplete_fields = ("campaign", "player")
    fields = ("campaign", "player", "name", "status", "level", "xp", "hp", "notes", "state")
    inlines = (ItemInline,)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        for inline in formset.forms:
            inline.instance.campaign = form.instance.campaign
        super().save_formset(request, form, formset, change)


@admin.register(Item)
class ItemAdmin(GameStateAdmin):
    list_display = ("__str__", "kind", "holder", "ready", "campaign")
    list_filter = ("ready", "kind")
    list_select_related = ("holder", "campaign")
    search_fields = ("name", "kind", "holder__name", "campaign__name")
    autocomplete_fields = ("campaign", "holder")
