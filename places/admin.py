from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.html import format_html

from campaigns.admin.base import ThroughTheBin, by_person
from campaigns.admin.games import GameStateAdmin, RecordInline, guides_seat
from campaigns.models import Campaign
from campaigns.models.base import deleted_since
from campaigns.play import table
from places.models import Place, Resident
from rules.core.records import Records
from rules.ground.regions import size_of
from rules.places.keeping import DiscardPlace, RestorePlace
from rules.places.stocking import NEW_SIZE
from rules.text.words import count

COUNTED = {"walls": "wall", "doors": "door", "areas": "area", "treasures": "treasure", "exits": "exit"}


class ResidentInline(RecordInline):
    model, record = Resident, "resident"
    fields = ("name", "status", "hp", "hidden")
    ordering = ("order",)
    show_change_link = True
    max_num = 0  # a new one needs the fields of its own page


@admin.register(Place)
class PlaceAdmin(ThroughTheBin, GameStateAdmin):
    record = "place"
    list_display = ("name", "campaign", "status", "lasting", "created")
    list_filter = ("lasting", "status", "campaign__system")
    search_fields = ("name", "campaign__name", *by_person("campaign__memberships__user"))
    fields = ("name", "status", "notes", "ground", "foes")
    readonly_fields = ("ground", "foes")
    inlines = (ResidentInline,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Place]:
        """A list has no use for a hundred maps."""
        return super().get_queryset(request).defer("state")

    def blank(self, picks: QueryDict) -> Any:
        if place := super().blank(picks):
            place.state = {"size": list(NEW_SIZE)}
        return place

    @admin.display(description="map")
    def ground(self, obj: Place) -> str:
        state = obj.state
        if not state.get("size"):
            return "Open ground, to draw on at the table."
        counts = [count(len(state.get(name, ())), noun) for name, noun in COUNTED.items()]
        rock, (width, height) = size_of(state.get("rock", "")), state["size"]
        picture = ["a picture"] if state.get("picture") else []
        return ", ".join([f"{width} × {height} squares", f"{rock:,} of them rock", *counts, *picture])

    def foes(self, obj: Place) -> str:
        links = '<a href="{0}?{1}">List them all</a> · <a href="{0}add/?{1}">Add a foe</a>'
        url = reverse("admin:places_resident_changelist")
        return format_html(links, url, f"place={obj.pk}") if obj.pk and obj.lasting else "None."

    def scope(self, obj: Place) -> tuple[Campaign, str]:
        return obj.campaign, obj.key

    def around(self, campaign: Campaign, obj: Place, write: Callable[[], object]) -> tuple[Records, Records]:
        found = super().around(campaign, obj, write)
        Place.objects.filter(pk=obj.pk).update(deleted=deleted_since(obj.status == "deleted"))
        return found

    def put_in_bin(self, request: HttpRequest, obj: Place) -> None:
        table.submit(guides_seat(request, obj.campaign), DiscardPlace(), fight=obj.key)

    def take_from_bin(self, request: HttpRequest, obj: Place) -> None:
        table.submit(guides_seat(request, obj.campaign), RestorePlace(), fight=obj.key)


@admin.register(Resident)
class ResidentAdmin(GameStateAdmin):
    record, first = "resident", ("place",)
    list_display = ("name", "place", "place__campaign", "hp", "status", "hidden")
    list_filter = ("hidden", "place__status", "place__campaign")
    list_select_related = ("place__campaign",)
    search_fields = ("name", "state__true_name", "place__name", "place__campaign__name")
    autocomplete_fields = first
    fields = ("name", "status", "hp", "hidden", "order")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Resident]:
        return super().get_queryset(request).defer("place__state")

    def scope(self, obj: Resident) -> tuple[Campaign, str]:
        return obj.place.campaign, obj.place.key
