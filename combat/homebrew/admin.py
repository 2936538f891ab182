from collections.abc import Callable
from typing import Any

import msgspec
from django.contrib import admin

from campaigns.admin.base import GameStateAdmin
from campaigns.models import Campaign
from campaigns.play import storage
from combat.models import Beast, Brew, SavedEncounter
from rules.core import records
from rules.core.records import Records
from rules.core.refusal import Refusal, require
from rules.homebrew import designs
from rules.homebrew.templates import lay_out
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
            require(design.shelf == shelf, f"A {design.noun} is not kept here.", "kind")
            design.validate()
            if isinstance(design, designs.SavedEncounter):
                lay_out(state.system.workshop, scene, design, (), list(map(str, range(len(design.foes) + 1))))
                state.system.validate(scene)
    return found


class DesignAdmin(GameStateAdmin):
    shelf: str
    list_display = ("name", "kind", "campaign")
    list_filter = ("kind", "campaign__system")
    search_fields = ("name", "campaign__name")
    autocomplete_fields = ("campaign",)

    def is_secret(self, obj: Any) -> bool:
        return True

    def around(self, campaign: Campaign, obj: Any, write: Callable[[], object]) -> tuple[Records, Records]:
        before = _read(campaign, self.shelf)
        write()
        return before, _read(campaign, self.shelf, obj.key)


@admin.register(Brew)
class BrewAdmin(DesignAdmin):
    shelf = designs.BREW
    fields = ("campaign", "kind", "name", "retired", "state")


@admin.register(Beast)
class BeastAdmin(DesignAdmin):
    shelf = designs.Beast.shelf
    fields = ("campaign", "kind", "name", "notes", "picture", "state")


@admin.register(SavedEncounter)
class SavedEncounterAdmin(DesignAdmin):
    shelf = designs.SavedEncounter.shelf
    fields = ("campaign", "kind", "name", "notes", "state")
