"""The form that a command is filled in with, and parsed by."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django import forms

from campaigns.forms.fields import Text, struct_fields
from campaigns.forms.prefilled import Prefilled
from rules.core.commands import AnyCommand, Given, Hints
from rules.core.refusal import Refusal
from rules.text.problems import in_words


class CommandForm(forms.Form):
    command: AnyCommand

    def __init__(self, kind: type[AnyCommand], hints: Hints, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial, auto_id=f"{kind.key()}-%s")
        self.kind, self.hints = kind, hints
        self.fields.update(self.make_fields(data or {}))
        for name, field in self.fields.items():
            if isinstance(field, Text) and field.suggestions:
                field.widget.attrs["list"] = f"{self[name].auto_id}-list"

    def make_fields(self, data: Mapping[str, Any]) -> dict[str, forms.Field]:
        return struct_fields(self.kind, self.hints, data)

    def make_command(self, values: dict[str, Any]) -> AnyCommand:
        return msgspec.convert(values, self.kind)

    def as_shown(self, **instead: Any) -> "CommandForm":
        """This unbound form, as it would come back if nothing were changed."""
        values = {name: self[name].initial for name in self.fields} | instead
        return CommandForm(self.kind, self.hints, {k: v for k, v in values.items() if v not in (None, ())})

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        values = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        try:
            self.command = self.make_command(values)
        except msgspec.ValidationError as error:
            raise forms.ValidationError(in_words(error)) from error

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.reason)


class EditForm(CommandForm, Prefilled):
    """For a command that edits. What is stored is in its hints, unless it is given."""

    def __init__(self, *args: Any, stored: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stored = (
            {each.name: each.field.initial for each in self.visible_fields()} if stored is None else stored
        )

    def stored(self) -> Mapping[str, Any]:
        return self._stored


def form_for(kind: type[AnyCommand], given: Given) -> type[CommandForm]:
    return EditForm if kind.is_an_edit(given) else CommandForm
