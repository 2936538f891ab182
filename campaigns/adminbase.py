"""Admin edits to game state take the campaign's lock, pass the rules' validation and enter the history."""

import secrets
from collections.abc import Iterable
from typing import Any

import msgspec
from django import forms
from django.contrib import admin, messages
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import storage, table
from campaigns.models import Campaign
from campaigns.storage import Loaded
from rules import records
from rules.events import Event
from rules.refusal import Refusal
from rules.table import Step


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


def checked(campaign: Campaign, fight: str | None, about: Iterable[str] = ()) -> Loaded:
    """The campaign as it is stored now, if the rules accept it."""
    loaded = storage.load(campaign, fight, about)
    try:
        scene = loaded.state.scene()
    except msgspec.ValidationError as error:
        raise Refusal(f"{error}.") from error
    loaded.state.system.validate(scene)
    storage.normalise(loaded)
    return loaded


class GameStateForm(forms.ModelForm[Any]):
    """Saves only what was changed on the page, so that a stale page cannot undo the table's play."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name, value in list(self.cleaned_data.items()):
            if name == "state" and not isinstance(value or {}, dict):
                self.add_error(name, "This must be a JSON object.")
            elif self.instance.pk and name not in self.changed_data and name in self.initial:
                self.cleaned_data[name] = getattr(self.instance, name)
            elif name == "state":
                self.cleaned_data[name] = value or {}
        return self.cleaned_data


class GameStateAdmin(admin.ModelAdmin[Any]):
    form = GameStateForm
    actions = None  # a bulk delete would pass the history by

    def scope(self, obj: Any) -> tuple[Campaign, str | None]:
        """The campaign that a row belongs to, and the key of the fight that it concerns."""
        return obj.campaign, None

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fixed = [f.name for f in self.opts.fields if f.name in ("campaign", "encounter", "character")]
        return fixed if obj else []

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        refusal: Refusal | None = getattr(request, "refusal", None)
        if refusal is None:
            return form

        def clean(own: GameStateForm) -> None:
            own.add_error(refusal.field if refusal.field in own.fields else None, refusal.reason)

        return type(form.__name__, (form,), {"clean": clean})

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Rows and inlines can only be judged together, so they are saved on trial. A refusal rolls
        # that back, and the form is shown again with the reason and all that was typed.
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            request.refusal = refusal  # type: ignore[attr-defined]
            return super().changeform_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.reason)
            return redirect(request.path)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Done in `save_related`, so that the row and its inlines make one history entry."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        def save() -> None:
            form.instance.save(update_fields=form.changed_data if change else None)
            super(GameStateAdmin, self).save_related(request, form, formsets, change)

        self._write(request, form.instance, save, "edited" if change else "added")

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._write(request, obj, obj.delete, "deleted")

    @transaction.atomic
    def _write(self, request: HttpRequest, obj: Any, write: Any, verb: str) -> None:
        campaign, fight = self.scope(obj)
        for field in obj._meta.fields:
            related = getattr(obj, field.name) if isinstance(field, models.ForeignKey) else None
            if getattr(related, "campaign_id", campaign.pk) != campaign.pk:
                raise Refusal("That belongs to another campaign.", field.name)
        with table.locked(campaign) as campaign:
            old = storage.load(campaign, fight, [obj.key])
            before = storage.normalise(old)
            write()
            after = checked(campaign, old.fight).state.records
            if changes := records.changes(before, after):
                text = f"The {obj._meta.verbose_name} {obj} was {verb} in the admin."
                event = Event(kind="correction", text=text, secret=fight is not None)
                step = Step(secrets.token_hex(16), None, {"do": "admin"}, [event], changes)
                table.write_entry(campaign, step, request.user.pk, before, after)
                campaign.redo_floor = campaign.revision
