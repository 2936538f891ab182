"""What of a campaign goes in its archive. A test fails for any model or field that is not accounted for."""

from dataclasses import dataclass
from typing import Any

from django.db import models

from campaigns.models import Campaign, ChatLine, Entry, LedgerLine, LootTag, Membership, WaitingCommand
from characters.models import Character, Item
from combat.models import Beast, Combatant, Encounter, HomebrewRule, SavedEncounter
from journal.models import JournalPage, Link, Night, Picture, Version
from library.models import InstalledPack
from places.models import Place, Resident


@dataclass(frozen=True)
class Part:
    """One kind of row. A row refers to another by its key, and to a person by their number."""

    name: str
    model: Any
    fields: str
    owner: str = "campaign"  # the way from a row to its campaign

    @property
    def columns(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.fields.split()]

    def rows(self, campaign: Campaign) -> models.QuerySet[Any]:
        return models.QuerySet[Any](self.model).filter(**{self.owner: campaign.pk}).order_by("pk")


SETTINGS = Part(
    "campaign",
    Campaign,
    "schema name system genre foe_hp typed_dice computer computer_since pace options world redo_floor "
    "patience plays_for_absent created",
    "pk",
)
PEOPLE = Part("people", Membership, "role own_dice standing_answers joined")

# Each comes after those that it refers to.
PARTS = (
    Part("homebrew", HomebrewRule, "key schema kind name retired state"),
    Part("bestiary", Beast, "key schema kind name notes picture state"),
    Part("saved-encounters", SavedEncounter, "key schema kind name notes state"),
    Part("heroes", Character, "key schema player name status away deleted level xp hp portrait notes state"),
    Part("items", Item, "key holder kind name note ready order"),
    Part("tags", LootTag, "key kind name holder"),
    Part("places", Place, "key schema name status deleted lasting notes created state"),
    Part(
        "residents", Resident, "key schema place name status hp hidden order state", owner="place__campaign"
    ),
    Part("encounters", Encounter, "key schema name status deleted round phase place notes created state"),
    Part(
        "combatants",
        Combatant,
        "key schema encounter character name status hp hidden order x y state",
        owner="encounter__campaign",
    ),
    Part(
        "history",
        Entry,
        "key schema author created fight parent automatic secret command events changes renames for_redo "
        "undone undone_by",
    ),
    Part("questions", WaitingCommand, "key schema author created data"),
    Part(
        "ledger",
        LedgerLine,
        "entry created kind name amount source destination source_key destination_key reason",
    ),
    Part(
        "pages",
        JournalPage,
        "key schema kind title text done chapter order audience chosen unread_by shown_from author created "
        "updated deleted",
    ),
    Part("page-versions", Version, "key schema page number kind title text author created", "page__campaign"),
    Part("page-links", Link, "page number name veiled current targets author", "page__campaign"),
    Part("page-pictures", Picture, "page name width height"),
    Part("nights", Night, "key schema planned zone hours place sequence started ended recap draft"),
    Part(
        "chat",
        ChatLine,
        "key schema author guided to voice emblem colour portrait kind text events created edited "
        "edited_by_guide deleted",
    ),
    Part("packs", InstalledPack, "key schema pack name installed manifest records earlier_manifest earlier"),
)
