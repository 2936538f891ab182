import secrets
from collections.abc import Callable
from typing import Any

import msgspec
from django.contrib import admin
from django.http import HttpRequest

from campaigns import storage, table
from campaigns.adminbase import GameStateAdmin, settle_questions
from campaigns.models import Campaign
from campaigns.views.accounts import current_user
from combat.models import Beast, Brew, SavedEncounter
from rules import records
from rules.events import Event
from rules.homebrew import designs
from rules.homebrew.templates import lay_out
from rules.records import Records
from rules.refusal import Refusal, require
from rules.table import Step


def _read(campaign: Campaign, shelf: str, checking: str = "") -> Records:
    """The campaign with that shelf open. `checking` is the key of a design that the rules must accept."""
    state = storage.load(campaign).state
    try:
        if shelf != designs.BREW:
            state.open(shelf)
        scene = state.scene()
    except msgspec.ValidationError as error:
        raise Refusal(f"{error}.") from error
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

    def _write(self, request: HttpRequest, obj: Any, write: Callable[[], object], verb: str) -> None:
        """As for other game state, but with the row's shelf of the library open, and in secret."""
        with table.locked(obj.campaign) as campaign:
            before = _read(campaign, self.shelf)
            write()
            after = _read(campaign, self.shelf, obj.key)
            if changes := records.changes(before, after):
                text = f"The {obj._meta.verbose_name} {obj} was {verb} in the admin."
                events = [Event(kind="correction", text=text, secret=True)]
                step = Step(secrets.token_hex(16), None, {"do": "admin"}, events, changes)
                table.write_entry(campaign, step, request.user.pk, before, after)
                campaign.redo_floor = campaign.revision
                settle_questions(campaign, current_user(request), changes)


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
