"""Admin edits to game state take the campaign's lock, pass the rules' validation and enter the history."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaigns.accounts.views import current_user
from campaigns.admin.base import FreshAdmin, Inline
from campaigns.admin.corrections import corrections
from campaigns.admin.forms import ColumnsForm, RecordForm
from campaigns.admin.layouts import Layout
from campaigns.forms.prefilled import held
from campaigns.members.seats import Seat
from campaigns.models import Campaign, Membership, Role
from campaigns.models.base import RecordRow
from campaigns.play import consent, storage, table
from campaigns.play.checking import checked
from campaigns.play.storage import Loaded
from campaigns.play.stored import StoredTable, write_entry
from rules.core import records
from rules.core.records import Change, Records
from rules.core.refusal import Refusal
from rules.core.table import Step
from rules.text import namesakes


class RecordAdmin(FreshAdmin):
    """Its form has the fields of the row's game."""

    form: Any = RecordForm
    change_form_template = "admin/record_form.html"
    record: str  # the kind of record that a row is to the rules

    def scope(self, obj: Any) -> tuple[Campaign, str | None]:
        """The campaign that a row belongs to, and the key of the fight that it concerns."""
        return obj.campaign, None

    def layout(self, obj: Any) -> Layout:
        campaign, fight = self.scope(obj)
        scene = storage.load(campaign, fight, [obj.key]).state.scene()
        record = obj.record() if isinstance(obj, RecordRow) else {}
        return Layout(campaign.rules, scene, self.record, record)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        """What is typed is merged with the row as it is under the lock."""
        obj = super().get_object(request, object_id, from_field)
        if not (obj and request.method == "POST"):
            return obj
        with held(self.scope(obj)[0]):
            return super().get_object(request, object_id, from_field)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        form.layout = obj and self.layout(obj)
        return form


class RecordInline(Inline):
    form = ColumnsForm
    record: str

    def layout(self, parent: Any) -> Layout:
        campaign = parent.campaign
        return Layout(campaign.rules, campaign.bare_scene, self.record, {"name": ""})

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return _in_use(self, self.layout(obj))

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        formset.form.layout = self.layout(obj)
        return formset


def _in_use(page: Any, layout: Layout) -> list[Any]:
    """Its fields, less the columns that this game has no use for."""
    return [name for name in page.fields if name in layout.specs or name not in page.model.COLUMNS]


class _AdminSeat(Seat):
    @property
    def is_guide(self) -> bool:
        """Also where the computer guides."""
        return True


def guides_seat(request: HttpRequest, campaign: Campaign) -> Seat:
    """The admin acts as a Guide would, without being a member."""
    return _AdminSeat(Membership(campaign=campaign, user=current_user(request), role=Role.GUIDE))


def _settle_questions(seat: Seat, changes: list[Change]) -> None:
    """Bring open questions up to date, and drop those about what has gone, as after any command."""
    campaign = seat.campaign
    for fight in {row.value().fight for row in campaign.waiting.all()}:
        stored = StoredTable(seat, storage.load(campaign, fight))
        stored.table.forget(set(), [change for change in changes if change.after is None])
        stored.store_with_notice(secrets.token_hex(16))


def _must_be_allowed(request: HttpRequest, loaded: Loaded, before: Records, changes: list[Change]) -> None:
    """What the site would refuse although the values themselves are legal."""
    namesakes.must_be_no_new_namesakes(replace(loaded.state, records=before).scene(), loaded.state.scene())
    member = loaded.campaign.memberships.filter(user=current_user(request)).first()
    typed = [Change(each.key, each.before or {}, each.after) for each in changes]  # a new row is typed in too
    consent.must_be_own(loaded, typed, member.pk if member else None)


class GameStateAdmin(RecordAdmin):
    autocomplete_fields: ClassVar[tuple[str, ...]] = ("campaign",)
    actions = None  # a bulk delete would pass the history by
    first: tuple[str, ...] = ("campaign",)  # asked before the rest of a new row's form, which they decide

    def blank(self, picks: QueryDict) -> Any:
        """The row to be added, once the first questions are answered."""
        fields = forms.fields_for_model(self.model, self.first)
        try:
            return self.model(**{name: field.clean(picks.get(name, "")) for name, field in fields.items()})
        except ValidationError:
            return None

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        query, begun = request.GET.copy(), self.blank(request.GET)
        if not begun and self.blank(request.POST):
            for name in self.first:
                query[name] = request.POST.get(name, "")
            return redirect(f"{request.path}?{query.urlencode()}")
        return super().add_view(request, f"?{query.urlencode()}", {"first_step": not begun})

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        row = obj or self.blank(request.GET)
        return [*self.first, *_in_use(self, self.layout(row))] if row else [*self.first]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        first = self.first if obj or self.blank(request.GET) else ()
        return [*first, *super().get_readonly_fields(request, obj)]

    def get_inlines(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.inlines if obj else ()

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        row = obj or self.blank(request.GET)
        form = super().get_form(request, row, change=change, **kwargs)
        form.row = row
        for field in form.base_fields.values():
            if row and isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
                field.queryset = field.queryset.filter(campaign=self.scope(row)[0])
                field.widget.can_delete_related = False  # its cross looks as if it only cleared the choice
        return form

    def is_secret(self, obj: Any) -> bool:
        return self.scope(obj)[1] is not None

    def around(self, campaign: Campaign, obj: Any, write: Callable[[], object]) -> tuple[Records, Records]:
        """The records before and after the write, which the rules must accept."""
        old = storage.load(campaign, self.scope(obj)[1], [obj.key])
        before = storage.normalise(old)
        write()
        return before, checked(campaign, old.fight)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Done in `save_related`, so that the row and its inlines make one history entry."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        def save() -> None:
            super(GameStateAdmin, self).save_model(request, form.instance, form, change)
            super(GameStateAdmin, self).save_related(request, form, formsets, change)

        self._write(request, form.instance, save)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._write(request, obj, obj.delete)

    def _write(self, request: HttpRequest, obj: Any, write: Callable[[], object]) -> None:
        campaign, secret = self.scope(obj)[0], self.is_secret(obj)
        if (hero := getattr(obj, "character", None)) and hero.campaign != campaign:
            raise Refusal(f"{hero} belongs to another campaign.")
        with table.locked(campaign) as campaign:
            before, after = self.around(campaign, obj, write)
            if changes := records.changes(before, after):
                loaded = storage.load(campaign)
                _must_be_allowed(request, loaded, before, changes)
                scene, who = replace(loaded.state, records=before | after).scene(), str(request.user)
                facts = corrections(campaign.rules, scene, before, after, admin=who, secret=secret)
                step = Step(secrets.token_hex(16), None, {"do": "admin"}, list(facts), changes)
                write_entry(campaign, step, request.user.pk, before, after)
                campaign.redo_floor = campaign.revision
                _settle_questions(guides_seat(request, campaign), changes)
