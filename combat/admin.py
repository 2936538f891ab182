from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin.base import GameStateAdmin, GameStateForm, Inline, ThroughTheBin, guides_seat
from campaigns.models import Campaign
from campaigns.play import table
from combat.homebrew import admin as homebrew_admin  # noqa: F401  (it registers its models)
from combat.models import Combatant, Encounter
from rules.fight.managing import DiscardFight


class CombatantInline(Inline):
    model = Combatant
    form = GameStateForm
    fields = ("character", "name", "status", "hp", "hidden", "x", "y", "state")
    readonly_fields = ("character",)
    show_change_link = True


@admin.register(Encounter)
class EncounterAdmin(ThroughTheBin, GameStateAdmin):
    list_display = ("name", "campaign", "status", "round", "created")
    list_filter = ("status", "campaign__system")
    search_fields = ("name", "campaign__name")
    autocomplete_fields = ("campaign",)
    fields = ("campaign", "name", "status", "round", "phase", "notes", "state")
    inlines = (CombatantInline,)

    def scope(self, obj: Encounter) -> tuple[Campaign, str]:
        return obj.campaign, obj.key

    def put_in_bin(self, request: HttpRequest, obj: Encounter) -> None:
        table.submit(guides_seat(request, obj.campaign), DiscardFight(), fight=obj.key)


@admin.register(Combatant)
class CombatantAdmin(GameStateAdmin):
    list_display = ("__str__", "encounter", "status", "hp", "hidden")
    list_filter = ("status", "hidden", "encounter__status")
    list_select_related = ("character", "encounter")
    search_fields = ("name", "character__name", "encounter__name", "encounter__campaign__name")
    autocomplete_fields = ("encounter", "character")

    def scope(self, obj: Combatant) -> tuple[Campaign, str]:
        return obj.encounter.campaign, obj.encounter.key
