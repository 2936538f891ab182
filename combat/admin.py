from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from campaigns.admin.base import ThroughTheBin, by_person
from campaigns.admin.games import GameStateAdmin, RecordInline, guides_seat
from campaigns.models import Campaign
from campaigns.play import table
from combat.models import Combatant, Encounter
from rules.fight.managing import DiscardFight, RestoreFight


class FoeInline(RecordInline):
    model, record = Combatant, "combatant"
    verbose_name, verbose_name_plural = "foe", "foes"
    fields = ("name", "status", "hp", "hidden", "x", "y")
    show_change_link = True
    max_num = 0  # a new one needs the fields of its own page

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(character=None).order_by("order")


@admin.register(Encounter)
class EncounterAdmin(ThroughTheBin, GameStateAdmin):
    record = "fight"
    list_display = ("name", "campaign", "status", "round", "created")
    list_filter = ("status", "campaign__system")
    search_fields = ("name", "campaign__name", *by_person("campaign__memberships__user"))
    fields = ("name", "status", "round", "phase", "notes", "place", "combatants")
    readonly_fields = ("place", "combatants")
    inlines = (FoeInline,)

    def combatants(self, obj: Encounter) -> str:
        links = '<a href="{0}?{1}">List them all</a> · <a href="{0}add/?{1}">Add a foe</a>'
        url = reverse("admin:combat_combatant_changelist")
        return format_html(links, url, f"encounter={obj.pk}") if obj.pk else "None yet."

    def scope(self, obj: Encounter) -> tuple[Campaign, str]:
        return obj.campaign, obj.key

    def put_in_bin(self, request: HttpRequest, obj: Encounter) -> None:
        table.submit(guides_seat(request, obj.campaign), DiscardFight(), fight=obj.key)

    def take_from_bin(self, request: HttpRequest, obj: Encounter) -> None:
        table.submit(guides_seat(request, obj.campaign), RestoreFight(), fight=obj.key)


@admin.register(Combatant)
class CombatantAdmin(GameStateAdmin):
    record, first = "combatant", ("encounter", "character")
    list_display = ("__str__", "encounter", "encounter__campaign", "health", "hidden")
    list_filter = ("hidden", "encounter__status", "encounter__campaign")
    list_select_related = ("character", "encounter__campaign")
    search_fields = ["name", "state__true_name", "encounter__name", "encounter__campaign__name"]
    search_fields += ["character__name", *by_person("character__player__user")]
    autocomplete_fields = first
    fields = ("name", "status", "hp", "hidden", "order", "x", "y")

    def health(self, obj: Combatant) -> str:
        figure = obj.character or obj
        return f"{figure.hp} HP, {figure.status}"

    def scope(self, obj: Combatant) -> tuple[Campaign, str]:
        return obj.encounter.campaign, obj.encounter.key
