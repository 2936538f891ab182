from collections.abc import Callable
from typing import Any

import msgspec
from django import forms
from django.contrib import admin
from django.http import HttpRequest, QueryDict
from django.utils.text import capfirst

from campaigns.admin.base import ReadOnlyAdmin
from campaigns.admin.games import GameStateAdmin
from campaigns.models import Campaign
from campaigns.play import storage
from combat.models import Beast, HomebrewRule, SavedEncounter
from library.models import InstalledPack
from rules.core import records
from rules.core.records import Records
from rules.core.refusal import Refusal
from rules.homebrew import designs
from rules.homebrew.templates import lay_out
from rules.packs.building import record_of
from rules.registry import SYSTEMS
from rules.text.problems import in_words


def _read(campaign: Campaign, shelf: str, checking: str = "") -> Records:
    """The campaign with that shelf open. `checking` is the key of a design that the rules must accept."""
    state = storage.load(campaign).state
    try:
        if shelf != designs.BREW:
            state.open(shelf)
        scene = state.scene()
    except msgspec.ValidationError as error:
        raise Refusal(in_words(error)) from error
    found = records.records_of(scene)
    if checking:
        state.system.validate(scene)
        if design := (scene.homebrew if shelf == designs.BREW else scene.library.shelf(shelf)).get(checking):
            design.validate()
            if isinstance(design, designs.SavedEncounter):
                lay_out(scene, design, (), list(map(str, range(len(design.foes) + 1))))
                state.system.validate(scene)
    return found


class DesignAdmin(GameStateAdmin):
    first = ("campaign", "kind")
    list_display = ("name", "kind", "campaign")
    list_filter = ("kind", "campaign__system")
    search_fields = ("name", "campaign__name")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "kind":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        kinds = (kind for system in SYSTEMS.values() for kind in system.workshop.kinds.values())
        return forms.ChoiceField(choices={k.key(): capfirst(k.noun) for k in kinds if k.shelf == self.record})

    def blank(self, picks: QueryDict) -> Any:
        row = super().blank(picks)
        kind = row and row.campaign.rules.workshop.kinds.get(row.kind)
        return row if kind and kind.shelf == self.record else None

    def is_secret(self, obj: Any) -> bool:
        return True

    def around(self, campaign: Campaign, obj: Any, write: Callable[[], object]) -> tuple[Records, Records]:
        before = _read(campaign, self.record)
        write()
        return before, _read(campaign, self.record, obj.key)


@admin.register(HomebrewRule)
class HomebrewRuleAdmin(DesignAdmin):
    record = designs.BREW
    fields = ("name", "retired")

    def around(self, campaign: Campaign, obj: Any, write: Callable[[], object]) -> tuple[Records, Records]:
        before, after = super().around(campaign, obj, write)
        if (key := f"{self.record}:{obj.key}") in before and key in after:
            kind = campaign.rules.workshop.kinds[obj.kind]
            old, new = (msgspec.convert(each[key] | {"id": obj.key}, kind) for each in (before, after))
            after[key] = record_of(new.in_place_of(old))
            HomebrewRule.objects.filter(pk=obj.pk).update(**HomebrewRule.values_of(after[key]))
        return before, after


@admin.register(Beast)
class BeastAdmin(DesignAdmin):
    record = designs.Beast.shelf
    fields = ("name", "notes")


@admin.register(SavedEncounter)
class SavedEncounterAdmin(DesignAdmin):
    record = designs.SavedEncounter.shelf
    fields = ("name", "notes")


@admin.register(InstalledPack)
class InstalledPackAdmin(ReadOnlyAdmin):
    """Its Guide installs and removes one, on the campaign's Packs page."""

    list_display = ("name", "pack", "campaign", "installed")
    list_filter = ("campaign__system",)
    search_fields = ("name", "pack", "campaign__name")
