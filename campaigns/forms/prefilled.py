"""The one rule for a form that opens with what is stored: it saves only what was changed on it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db import models, transaction
from django.http import QueryDict

SHOWN = "shown"


class Clash(Exception):
    """Two people changed one value, each in their own way."""


def merged(shown: Any, typed: Any, stored: Any) -> Any:
    """`stored`, with the change that led from `shown` to `typed`. A list is of ticks, each on its own."""
    if isinstance(typed, list):
        kept = [each for each in stored if each in typed or each not in shown]
        return kept + [each for each in typed if each not in shown and each not in kept]
    if typed == shown:
        return stored
    if stored not in (shown, typed):
        raise Clash
    return typed


@contextmanager
def held(row: models.Model) -> Iterator[None]:
    """Reads the row again, and keeps other writers out between that reading and the save."""
    with transaction.atomic():
        row.refresh_from_db(from_queryset=type(row)._base_manager.select_for_update())
        yield


def plain(value: Any) -> Any:
    """As a browser gives it back."""
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else value


def _words(field: forms.Field, value: Any) -> str:
    labels = {str(key): label for key, label in getattr(field, "choices", ())}
    return "nothing" if value in ("", None) else f"“{labels.get(value, value)}”"


def _as_sent(value: Any) -> list[str]:
    return [str(each) for each in (value if isinstance(value, list | tuple) else [value]) if each is not None]


class Prefilled(forms.BaseForm):
    """Carries the values that it opened with in a hidden field. Bind it to a row that is `held`.

    A subclass's `clean` calls this one first, and then finds the merged values in `cleaned_data`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[SHOWN] = forms.CharField(
            required=False, initial=self._opening, widget=forms.HiddenInput({"data-keep": True})
        )

    def stored(self) -> Mapping[str, Any]:
        """By field, as it is now."""
        editable = (each for each in self.visible_fields() if not each.field.disabled)
        return {each.name: each.initial for each in editable if not isinstance(each.field, forms.FileField)}

    def _opening(self) -> str:
        values = {name: self.fields[name].prepare_value(value) for name, value in self.stored().items()}
        return urlencode({name: _as_sent(value) or [""] for name, value in values.items()}, doseq=True)

    def _read(self, name: str, data: Mapping[str, Any]) -> Any:
        field = self.fields[name]
        value = plain(field.to_python(field.widget.value_from_datadict(data, {}, name)))
        return [each for each in value if each] if isinstance(value, list) else value

    def clean(self) -> dict[str, Any] | None:
        super().clean()
        if not (sent := self.cleaned_data.pop(SHOWN, "")):
            return None
        shown, now = QueryDict(sent, mutable=True), QueryDict(self._opening())
        for name, stored in self.stored().items():
            if name not in self.cleaned_data or name not in shown:
                continue
            typed, theirs = self._read(name, self.data), self._read(name, now)
            try:
                value = merged(self._read(name, shown), typed, theirs)
            except forms.ValidationError:
                self.add_error(None, "This form could not be read. Open it again.")
            except Clash:
                self._clash(name, theirs, typed)
                shown.setlist(name, now.getlist(name))
            else:
                if value != typed:
                    self.cleaned_data[name] = value if isinstance(value, list) else stored
        data: Any = self.data
        self.data = data = data.copy()
        data[SHOWN] = shown.urlencode()  # they have seen the other value, so the next Save goes through
        return None

    def _clash(self, name: str, theirs: Any, typed: Any) -> None:
        field = self.fields[name]
        mine = "yours" if isinstance(field.widget, forms.Textarea) else _words(field, typed)
        self.add_error(
            name,
            f"This was changed to {_words(field, theirs)} while you had it open. Save again to use {mine}.",
        )
