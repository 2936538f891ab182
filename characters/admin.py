import secrets
from typing import Any

import msgspec
from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin.base import GameStateAdmin, Inline, ThroughTheBin, guides_seat
from campaigns.play import storage, table
from characters.models import Character, Item
from rules.core.commands import GUIDE


class ItemInline(Inline):
    model = Item
    exclude = ("campaign",)


@admin.register(Character)
class CharacterAdmin(ThroughTheBin, GameStateAdmin):
    list_display = ("name", "campaign", "player", "level", "hp", "status", "away")
    list_filter = ("status", "away", "level", "campaign__system")
    list_select_related = ("campaign", "player__user")
    search_fields = ("name", "campaign__name", "player__user__username")
    autocomplete_fields = ("campaign", "player")
    fields = ("campaign", "player", "name", "status", "level", "xp", "hp", "notes", "state")
    inlines = (ItemInline,)

    def put_in_bin(self, request: HttpRequest, obj: Character) -> None:
        """Out of its fight first, and one Undo takes back both."""
        with table.locked(obj.campaign) as campaign:
            loaded = storage.load(campaign, about=[obj.key])
            sitting = table.Sitting(guides_seat(request, campaign), loaded)
            steps = {"remove": {"target": obj.key}} if loaded.fight else {}
            steps["send-away"] = {"hero": obj.key, "how": "deleted"}
            for name, fields in steps.items():
                command = msgspec.convert(fields, campaign.rules.commands[name])
                sitting.table.submit(secrets.token_hex(16), command, GUIDE)
            campaign.redo_floor = campaign.revision
            sitting.store()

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
