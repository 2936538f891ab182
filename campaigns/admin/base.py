"""Admin edits to game state take the campaign's lock, pass the rules' validation and enter the history."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.views import current_user
from campaigns.admin.forms import JSON_OBJECTS, FreshForm, FreshLines
from campaigns.members.seats import Seat
from campaigns.models import Campaign, Membership
from campaigns.models.campaigns import Role
from campaigns.play import consent, storage, table
from campaigns.play.checking import checked, misplaced
from rules.core import records
from rules.core.facts import Corrected
from rules.core.records import Change, Records
from rules.core.refusal import Refusal
from rules.core.table import Step
from rules.text import namesakes


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(ReadOnly, admin.ModelAdmin[Any]):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with the whole campaign."""
        view = request.resolver_match.url_name if request.resolver_match else ""
        return view in ("campaigns_campaign_delete", "campaigns_campaign_changelist")


class Inline(admin.TabularInline[Any, Any]):
    form = FreshForm
    formset = FreshLines
    formfield_overrides = JSON_OBJECTS
    extra = 0


def save_row(row: models.Model, fields: list[str] | None = None) -> None:
    """A form skips each constraint that names a field which it lacks, such as a read-only campaign."""
    try:
        row.validate_constraints()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    row.save(update_fields=fields)


class TrialAdmin(admin.ModelAdmin[Any]):
    """Rows and inlines can only be judged together, so they are saved on trial.

    A refusal rolls that back, and the form is shown again with the reason and all that was typed.
    """

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            request.refusal = refusal  # type: ignore[attr-defined]
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change=change, **kwargs)
        refusal: Refusal | None = getattr(request, "refusal", None)
        if refusal is None:
            return form

        def clean(own: forms.BaseForm) -> None:
            own.add_error(refusal.field if refusal.field in own.fields else None, refusal.reason)

        return type(form.__name__, (form,), {"clean": clean})

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.reason)
            return redirect(request.path)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        rows = formset.save(commit=False)
        for row in formset.deleted_objects:
            row.delete()
        # The old Guide steps down before the new one steps up.
        for row in sorted(rows, key=lambda row: isinstance(row, Membership) and row.role == Role.GUIDE):
            save_row(row)


class FreshAdmin(TrialAdmin):
    form = FreshForm
    formfield_overrides = JSON_OBJECTS
    ordering = ("-id",)
    fixed: tuple[str, ...] = ("campaign", "encounter", "character")  # once the row exists

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fixed = [field.name for field in self.opts.fields if obj and field.name in self.fixed]
        return [*fixed, *self.readonly_fields]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        save_row(obj, form.changed_data if change else None)  # play goes on meanwhile


class GameStateForm(FreshForm):
    def clean_state(self) -> dict[str, Any]:
        state: dict[str, Any] = self.cleaned_data["state"]
        if columns := [name for name in state if name in (*self.instance.COLUMNS, "at")]:
            raise ValidationError(misplaced(columns[0]))
        return state


def guides_seat(request: HttpRequest, campaign: Campaign) -> Seat:
    """The admin acts as a Guide would, without being a member."""
    return Seat(Membership(campaign=campaign, user=current_user(request), role=Role.GUIDE))


def _settle_questions(seat: Seat, changes: list[Change]) -> None:
    """Bring open questions up to date, and drop those about what has gone, as after any command."""
    campaign = seat.campaign
    for fight in {row.value().fight for row in campaign.waiting.all()}:
        sitting = table.Sitting(seat, storage.load(campaign, fight))
        sitting.table.forget(set(), [change for change in changes if change.after is None])
        sitting.store_with_notice(secrets.token_hex(16))


def _must_be_allowed(
    request: HttpRequest, campaign: Campaign, before: Records, changes: list[Change]
) -> None:
    """What the site would refuse although the values themselves are legal."""
    loaded = storage.load(campaign)
    namesakes.must_be_no_new_namesakes(replace(loaded.state, records=before).scene(), loaded.state.scene())
    member = campaign.memberships.filter(user=current_user(request)).first()
    typed = [Change(each.key, each.before or {}, each.after) for each in changes]  # a new row is typed in too
    consent.must_be_own(loaded, typed, member.pk if member else None)


class ThroughTheBin(TrialAdmin):
    """A deletion is the site's own, which can be taken back. What is in the bin already goes for good."""

    def put_in_bin(self, request: HttpRequest, obj: Any) -> None:
        raise NotImplementedError

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        lines, *rest = super().get_deleted_objects([each for each in objs if each.deleted], request)
        kept = [f"{each}, which can be restored for 30 days." for each in objs if not each.deleted]
        return [*kept, *lines], *rest

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        if not obj.deleted:
            self.put_in_bin(request, obj)
            return
        with table.locked(obj if isinstance(obj, Campaign) else obj.campaign):
            obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        for obj in queryset:
            self.delete_model(request, obj)


class GameStateAdmin(FreshAdmin):
    form = GameStateForm
    actions = None  # a bulk delete would pass the history by

    def scope(self, obj: Any) -> tuple[Campaign, str | None]:
        """The campaign that a row belongs to, and the key of the fight that it concerns."""
        return obj.campaign, None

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

        self._write(request, form.instance, save, "edited" if change else "added")

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._write(request, obj, obj.delete, "deleted")

    def _write(self, request: HttpRequest, obj: Any, write: Callable[[], object], verb: Any) -> None:
        campaign, secret = self.scope(obj)[0], self.is_secret(obj)
        for field in obj._meta.fields:
            related = getattr(obj, field.name) if isinstance(field, models.ForeignKey) else None
            if getattr(related, "campaign_id", campaign.pk) != campaign.pk:
                raise Refusal("That belongs to another campaign.", field.name)
        with table.locked(campaign) as campaign:
            before, after = self.around(campaign, obj, write)
            if changes := records.changes(before, after):
                _must_be_allowed(request, campaign, before, changes)
                what = f"{obj._meta.verbose_name} {obj}"
                event = Corrected(admin=str(request.user), what=what, how=verb, secret=secret)
                step = Step(secrets.token_hex(16), None, {"do": "admin"}, [event], changes)
                table.write_entry(campaign, step, request.user.pk, before, after)
                campaign.redo_floor = campaign.revision
                _settle_questions(guides_seat(request, campaign), changes)
