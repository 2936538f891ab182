"""Admin forms for rows that the table goes on changing while the page is open."""

import re
from typing import Any

import msgspec
from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.forms.fields import InvalidJSONInput

from campaigns.forms.prefilled import Clash, merged, plain
from campaigns.play.commandforms import MAX_NUMBER
from rules.text.words import listed

ABSENT = object()
_ID = re.compile("[0-9]{0,18}")


class JsonObject(forms.JSONField):
    """Stricter than Python's parser, which lets through what cannot be stored, such as NaN."""

    def to_python(self, value: Any) -> Any:
        try:
            parsed = msgspec.json.decode(value) if value and value.strip() else {}
        except (msgspec.DecodeError, RecursionError) as error:
            raise forms.ValidationError(f"Enter valid JSON. {error}.") from error
        if not isinstance(parsed, dict):
            raise forms.ValidationError("This must be a JSON object.")
        if "\\u0000" in (value or "").replace("\\\\", ""):
            raise forms.ValidationError("A NUL character cannot be stored.")
        return parsed

    def bound_data(self, data: Any, initial: Any) -> Any:
        return None if data is None else InvalidJSONInput(data)  # shown again exactly as typed


JSON_OBJECTS: Any = {models.JSONField: {"form_class": JsonObject}}


class FreshForm(forms.ModelForm[Any]):
    """Saves only what was changed on the page, so that a stale page cannot undo the table's play."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.show_hidden_initial = not self.is_bound or self.add_initial_prefix(name) in self.data
            if isinstance(field, forms.ModelChoiceField):
                self._blunt(name)
            elif isinstance(field, forms.IntegerField):
                field.validators += [MinValueValidator(-MAX_NUMBER), MaxValueValidator(MAX_NUMBER)]

    def _blunt(self, name: str) -> None:
        """An id that is no number becomes that of no row, or the autocomplete widget would fail on it."""
        key, preset = self.add_prefix(name), self.initial.get(name)  # which an address can give
        if isinstance(preset, str) and not _ID.fullmatch(preset):
            del self.initial[name]
        if not _ID.fullmatch(str(self.data.get(key) or "")):
            data: Any = self.data
            self.data = data = data.copy()
            data[key] = "0"

    def clean(self) -> None:
        super().clean()
        for name, typed in list(self.cleaned_data.items()):
            self.cleaned_data[name] = plain(typed)
            if self.instance.pk and self.fields[name].show_hidden_initial:
                self._merge(name)

    def _merge(self, name: str) -> None:
        typed, stored = self.cleaned_data[name], getattr(self.instance, name)
        if name not in self.changed_data:
            self.cleaned_data[name] = stored
            return
        try:
            shown = plain(self.fields[name].to_python(self.data[self.add_initial_prefix(name)]))
        except forms.ValidationError:
            return  # it named a row that has gone since
        if not isinstance(typed, dict):
            try:
                self.cleaned_data[name] = merged(shown, typed, plain(stored))
            except Clash:
                self._clash(name, f"This was changed to {stored if stored != '' else 'nothing'}", stored)
            return
        edited = [key for key in shown | typed if shown.get(key, ABSENT) != typed.get(key, ABSENT)]
        clashes = {
            k: stored[k] for k in edited if k in stored and stored[k] not in (shown.get(k), typed.get(k))
        }
        if clashes:
            self._clash(name, f"This was changed to {msgspec.json.encode(clashes).decode()}", shown | clashes)
        else:
            untouched = {key: value for key, value in stored.items() if key not in edited}
            self.cleaned_data[name] = untouched | {key: typed[key] for key in edited if key in typed}

    def _clash(self, name: str, news: str, now_shown: Any) -> None:
        self.add_error(name, f"{news} meanwhile. Save again to overwrite that.")
        data: Any = self.data
        self.data = data = data.copy()
        data[self.add_initial_prefix(name)] = self.fields[name].prepare_value(now_shown)


class FreshLines(forms.BaseInlineFormSet[Any, Any, Any]):
    """Inlines, less the lines whose rows have gone meanwhile: Django would refuse those without a word."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lost_edits: list[str] = []
        if self.is_bound:
            present = {str(row.pk) for row in self.get_queryset()}
            shown = range(min(self.initial_form_count(), self.total_form_count()))
            if gone := [i for i in shown if self.data.get(f"{self.prefix}-{i}-id") not in present]:
                self._leave_out(gone)

    def _leave_out(self, gone: list[int]) -> None:
        for form in (self.forms[index] for index in gone):
            edited = [name for name in form.changed_data if name not in ("id", "DELETE")]
            self.lost_edits += [f"{name} “{form[name].data}”" for name in edited]
        kept = [str(index) for index in range(self.total_form_count()) if index not in gone]
        sent: Any = self.data
        data = type(sent)(mutable=True)
        for key, values in sent.lists():
            line = re.fullmatch(rf"((?:initial-)?{self.prefix}-)(\d+)(-.+)", key)
            if line is None or line[2] in kept:
                data.setlist(f"{line[1]}{kept.index(line[2])}{line[3]}" if line else key, values)
        data[f"{self.prefix}-TOTAL_FORMS"] = len(kept)
        data[f"{self.prefix}-INITIAL_FORMS"] = self.initial_form_count() - len(gone)
        self.data = data
        del self.forms, self.management_form  # both are cached

    def clean(self) -> None:
        super().clean()
        if self.lost_edits:
            raise forms.ValidationError(
                f"A line that you changed ({listed(self.lost_edits)}) is no longer here. "
                "Save again to keep the rest."
            )
