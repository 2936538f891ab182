"""Admin forms for rows that the table goes on changing while the page is open."""

import re
from contextlib import suppress
from itertools import groupby
from typing import Any

import msgspec
from django import forms
from django.contrib.admin.helpers import AdminForm
from django.core.validators import MaxValueValidator, MinValueValidator

from campaigns.admin.layouts import Layout, Path
from campaigns.forms.fields import MAX_NUMBER
from campaigns.forms.prefilled import Clash, merged, plain
from campaigns.models.base import new_key
from rules.core.records import Record
from rules.core.refusal import Refusal
from rules.text.problems import in_words
from rules.text.words import listed

_ID = re.compile("[0-9]{0,18}")
_MANY = (forms.MultipleChoiceField, forms.ModelMultipleChoiceField)


def as_shown(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return "yes" if value else "no"
    labels = dict(getattr(field, "choices", ()))
    values = value if isinstance(value, list) else [value]
    return ", ".join(str(labels.get(str(each), each)) for each in values if each not in ("", None))


class TrialForm(forms.ModelForm[Any]):
    refusal: Refusal | None = None  # why the first try at saving it failed

    def clean(self) -> None:
        super().clean()
        if refusal := self.refusal:
            names = (n for n in (*self.changed_data, *self.fields) if n.split("-")[0] == refusal.field)
            self.add_error(next(names, None), refusal.reason)


class FreshForm(TrialForm):
    """Saves only what was changed on the page, so that a stale page cannot undo the table's play."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            self.watch(name)
            if isinstance(field, forms.ModelChoiceField):
                self._blunt(name)
            elif isinstance(field, forms.IntegerField):
                field.validators += [MinValueValidator(-MAX_NUMBER), MaxValueValidator(MAX_NUMBER)]

    def watch(self, name: str) -> None:
        """Have the page send back the value that it showed."""
        key = self.add_initial_prefix(name)
        if self.is_bound and key not in self.data and isinstance(self.fields[name], _MANY):
            self._put(key, [])  # an empty list sends nothing
        self.fields[name].show_hidden_initial = not self.is_bound or key in self.data

    def _put(self, key: str, values: list[Any]) -> None:
        data: Any = self.data
        self.data = data = data.copy()
        data.setlist(key, values)

    def _blunt(self, name: str) -> None:
        """An id that is no number becomes that of no row, or the autocomplete widget would fail on it."""
        key, preset = self.add_prefix(name), self.initial.get(name)  # which an address can give
        if isinstance(preset, str) and not _ID.fullmatch(preset):
            del self.initial[name]
        if not _ID.fullmatch(str(self.data.get(key) or "")):
            self._put(key, ["0"])

    def stored(self, name: str) -> Any:
        value = getattr(self.instance, name)
        return list(value.all()) if isinstance(self.fields[name], forms.ModelMultipleChoiceField) else value

    def written(self) -> list[str]:
        """The columns to save."""
        return self.changed_data

    def clean(self) -> None:
        super().clean()
        for name, typed in list(self.cleaned_data.items()):
            self.cleaned_data[name] = plain(typed)
            if self.instance.pk and self.fields[name].show_hidden_initial:
                self._merge(name)

    def _merge(self, name: str) -> None:
        field, key = self.fields[name], self.add_initial_prefix(name)
        shown = field.hidden_widget().value_from_datadict(self.data, self.files, key)
        stored = self.stored(name)
        if name not in self.changed_data:
            self.cleaned_data[name] = stored
        elif isinstance(field, _MANY):
            with suppress(forms.ValidationError):  # it showed a row that has gone since
                self.cleaned_data[name] = merged(field.to_python(shown), [*self.cleaned_data[name]], stored)
        elif all(field.has_changed(plain(stored), plain(each)) for each in (shown, self[name].data)):
            now = as_shown(field, stored) or "nothing"
            self.add_error(name, f"This was changed to {now} meanwhile. Save again to overwrite that.")
            self._put(key, [field.prepare_value(stored)])


class ColumnsForm(FreshForm):
    """Its columns have their game's labels, limits and choices."""

    layout: Layout | None = None
    row: Any = None  # as far as it is known, if it is being added

    def __init__(self, *args: Any, instance: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, instance=instance or self.row, **kwargs)
        for _, (name, *inner), field in self.layout.fields(self.layout.lists()) if self.layout else ():
            if name in self.fields and not inner:
                field.help_text = field.help_text or self.fields[name].help_text
                self.fields[name] = field
                self.watch(name)


class RecordForm(ColumnsForm):
    """With fields for what a JSON column holds. Whatever has none is left as it is."""

    column = "state"
    rows = forms.CharField(required=False, widget=forms.HiddenInput)  # the lists, as the page showed them

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.paths: dict[str, Path] = {}
        self.groups: dict[str, list[str]] = {}
        if not (layout := self.layout):
            return
        self.lists = layout.lists()
        with suppress(msgspec.DecodeError, KeyError, RecursionError):
            sent = msgspec.json.decode(self.data["rows"], type=Record)
            self.lists = {name: layout.read(name, sent[name]) for name in self.lists}
        self.initial["rows"] = msgspec.json.encode(self.lists).decode()
        self.fields["rows"].show_hidden_initial = False
        for heading, path, field in layout.fields(self.lists):
            if path[0] not in (
                *getattr(self.instance, "COLUMNS", ()),
                *(["at"] if "x" in self.fields else []),
            ):
                self._add(heading, path, field)
        for heading, names in self.groups.items():
            used = not heading or (self.is_bound and set(names) & set(self.changed_data))
            for name in () if used else names:
                self.fields[name].required = False

    def _add(self, heading: str, path: Path, field: forms.Field) -> None:
        self.fields[name := "-".join(map(str, path))] = field
        if path[0] not in self.lists:
            self.watch(name)
            if not field.show_hidden_initial:  # it is newer than the page
                field.disabled = True
        self.paths[name] = path
        self.groups.setdefault(heading, []).append(name)

    def sections(self) -> AdminForm:
        groups = sorted(self.groups.items(), key=lambda group: bool(group[0]))
        sections: Any = [(title, {"fields": names, "classes": ["collapse"]}) for title, names in groups]
        return AdminForm(self, sections, {})

    def stored(self, name: str) -> Any:
        return self.fields[name].initial if name in self.paths else super().stored(name)

    def written(self) -> list[str]:
        return list({self.column if name in self.paths else name for name in self.changed_data} - {"rows"})

    def clean(self) -> None:
        super().clean()
        if self.errors or not self.layout:
            return
        state = dict(getattr(self.instance, self.column))
        changed = (name for name in self.changed_data if name in self.paths)
        for top, group in groupby(changed, lambda name: self.paths[name][0]):
            names = list(group)
            typed = {self.paths[name][1:]: self.cleaned_data[name] for name in names}
            try:
                if top in self.lists:
                    typed[()] = _with_rows(self.layout.lists()[top], self.lists[top], typed)
                elif () not in typed:
                    typed[()] = (state.get(top) or {}) | {key: value for (key,), value in typed.items()}
                state[top] = self.layout.read(top, typed[()])
            except Clash:
                self.add_error(names[0], "This changed or ended meanwhile. Open the page again to see it.")
            except msgspec.ValidationError as error:
                self.add_error(names[0], in_words(error))
        setattr(self.instance, self.column, state)


def _with_rows(stored: list[Record], shown: list[Record], typed: dict[Path, Any]) -> list[Record]:
    """`typed` is by the number of a shown row, and its field. A row that is removed is left empty."""
    for index in sorted({index for index, _ in typed}):
        edit = {key: value for (at, key), value in typed.items() if at == index}
        if index == len(shown):
            stored.append({"key": new_key()} | edit)
        elif shown[index] in stored:
            stored[stored.index(shown[index])] = {} if "remove" in edit else shown[index] | edit
        else:
            raise Clash
    return stored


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
