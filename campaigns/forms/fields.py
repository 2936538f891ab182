"""Django’s form fields, made from the rules’ typed structs, so that a limit is stated once."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from msgspec import inspect

from campaigns.forms.plainwords import WORDS
from rules.core.commands import Choice, Hint, Hints
from rules.core.emblems import EMBLEMS
from rules.ground.grid import MAX_SIDE, Square

TICKED = (inspect.VarTupleType, inspect.BoolType)
# Fields that the rules give no limit hold ids and keys. Each is kept in the history, even if unused.
KEY_LENGTH = 200
MAX_COORDINATE = 9999
MAX_NUMBER = 999_999_999  # where the rules give no limit
MAX_JSON = 200_000
NUMBER_WORDS = {
    "required": "Enter a number.",
    "min_value": "The least that it can be is %(limit_value)s.",
    "max_value": "The most that it can be is %(limit_value)s.",
}


class Text(forms.CharField):
    def __init__(self, hint: Hint, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.suggestions, self.rollable = hint.suggestions, hint.rollable
        self.widget.attrs.pop("maxlength", None)  # the browser would cut pasted text without a word

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Squares(forms.CharField):
    """Squares written as "3,4 3,5"."""

    def __init__(self, *, single: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.single = single

    def clean(self, value: Any) -> Square | list[Square] | None:
        try:
            squares = [
                (int(x), int(y)) for x, y in (each.split(",") for each in super().clean(value).split())
            ]
        except ValueError:
            raise forms.ValidationError("That is not a square on the map.") from None
        if any(abs(number) > MAX_COORDINATE for square in squares for number in square):
            raise forms.ValidationError("That square is off the map.")
        if len(squares) > MAX_SIDE**2:
            raise forms.ValidationError("That is more squares than a map has.")
        return (squares[0] if squares else None) if self.single else squares


class Strings(forms.MultipleChoiceField):
    """A list of ids, which the rules check."""

    def valid_value(self, value: str) -> bool:
        return len(value) <= KEY_LENGTH and value.isprintable()


class Json(forms.CharField):
    """A list of structs, as a page wrote it."""

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        if len(text) > MAX_JSON:
            raise forms.ValidationError(f"That is longer than {MAX_JSON:,} characters.")
        try:
            if "\\u0000" in text:  # PostgreSQL cannot store it
                raise ValueError(text)
            return msgspec.json.decode(text or "null")
        except (ValueError, RecursionError):
            raise forms.ValidationError("That could not be read. Reload the page.") from None


class Cards:
    """A choice shown as cards, each with its detail, cost and warning."""

    cards: list[Choice]
    widget: Any


def offer(field: Any, cards: list[Choice]) -> None:
    field.cards, field.choices = cards, [(card.value, card.label) for card in cards]


class OneCard(Cards, forms.TypedChoiceField):
    widget: Any = forms.RadioSelect
    default_error_messages = {
        "required": "Pick one.",
        "invalid_choice": "That is no longer one of the choices.",
    }


class ManyCards(Cards, forms.MultipleChoiceField):
    widget: Any = forms.CheckboxSelectMultiple
    default_error_messages = {
        "required": "Pick at least one.",
        "invalid_choice": "One of those can no longer be picked.",
    }


class Emblems(forms.ChoiceField):
    widget = forms.RadioSelect
    is_emblem = True
    default_error_messages = {"invalid_choice": "There is no such emblem."}


@cache
def specs_of(struct: type[msgspec.Struct]) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return info.fields


def unwrap(kind: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    notes: dict[str, Any] = {}
    if isinstance(kind, inspect.Metadata):
        notes = (kind.extra_json_schema or {}) | (kind.extra or {})
        kind = kind.type
    if isinstance(kind, inspect.UnionType):
        kind = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
    return kind, notes


def _choice_field(
    kind: inspect.Type, choices: list[Choice], notes: dict[str, Any], common: dict[str, Any]
) -> forms.Field:
    options = [
        (each.value, f"{each.label} ({each.detail})" if each.detail else each.label) for each in choices
    ]
    if len(choices) == 1 and common["initial"] is None:
        common["initial"] = choices[0].value
    field: OneCard | ManyCards
    if isinstance(kind, inspect.VarTupleType):
        field = ManyCards(choices=options, **common | {"required": bool(kind.min_length)})
    else:
        numeric = isinstance(kind, inspect.LiteralType) and isinstance(kind.values[0], int)
        field = OneCard(choices=options, coerce=int if numeric else str, **common)
    if notes.get("compact"):
        field.widget = forms.Select(choices=options)
    else:
        field.cards = choices
    return field


def _bounds(kind: inspect.IntType | inspect.FloatType) -> dict[str, Any]:
    return {
        "min_value": -MAX_NUMBER if kind.ge is None else kind.ge,
        "max_value": MAX_NUMBER if kind.le is None else kind.le,
        "error_messages": NUMBER_WORDS,
    }


def field_for(spec: inspect.Field, hint: Hint, *, sent: bool) -> forms.Field:
    kind, notes = unwrap(spec.type)
    default = None if spec.default is msgspec.NODEFAULT else spec.default
    common: dict[str, Any] = {
        "label": notes.get("title"),
        "help_text": hint.help or notes.get("description", ""),
        "initial": default if hint.initial is None else hint.initial,
        "required": spec.required,
    }
    choices = hint.choices
    if choices is None and isinstance(kind, inspect.LiteralType):
        choices = [
            Choice(str(value), notes.get("labels", {}).get(value, str(value))) for value in kind.values
        ]
    field: forms.Field
    if choices is not None:
        field = _choice_field(kind, list(choices), notes, common)
    elif "emblems" in notes:
        field = Emblems(choices={"": "Automatic", **EMBLEMS}, **common)
    elif isinstance(kind, inspect.BoolType):
        field = forms.BooleanField(**common | {"required": False})
    elif isinstance(kind, inspect.IntType):
        # A number that was shown and then emptied is a slip, not a wish for the default.
        common["required"] |= sent and "title" in notes and spec.default is not None
        field = forms.IntegerField(**_bounds(kind), **common)
        field.widget.attrs.update({"inputmode": "numeric"} if (kind.ge or 0) >= 0 else {})
    elif isinstance(kind, inspect.FloatType):
        field = forms.FloatField(**_bounds(kind), **common)
    elif isinstance(kind, inspect.StrType):
        widget = (
            forms.Textarea({"rows": notes["lines"]})
            if "lines" in notes
            else forms.TextInput({"autocomplete": "off"})
        )
        field = Text(
            hint, max_length=kind.max_length or KEY_LENGTH, widget=widget, error_messages=WORDS, **common
        )
    elif isinstance(kind, inspect.TupleType):
        field = Squares(single=True, **common)
    else:
        assert isinstance(kind, inspect.VarTupleType)
        by_item = {inspect.TupleType: Squares, inspect.StrType: Strings}
        field = by_item.get(type(kind.item_type), Json)(**common)
    if hint.hidden or "title" not in notes:
        field.widget = field.hidden_widget()
    return field


def struct_fields(
    struct: type[msgspec.Struct], hints: Hints, data: Mapping[str, Any], only: Iterable[str] = ()
) -> dict[str, forms.Field]:
    specs = {spec.name: spec for spec in specs_of(struct)}
    return {
        name: field_for(specs[name], hints.get(name, Hint()), sent=name in data) for name in only or specs
    }


def given_values(struct: type[msgspec.Struct], data: QueryDict) -> dict[str, Any]:
    """What a query string says of the struct's fields, unchecked."""
    kinds = {spec.name: unwrap(spec.type)[0] for spec in specs_of(struct) if spec.name in data}
    given: dict[str, Any] = {
        name: data.getlist(name) if isinstance(kind, inspect.VarTupleType) else data[name]
        for name, kind in kinds.items()
    }
    # A hidden box says "False", which a visible one would take for a tick.
    ticks = (name for name, kind in kinds.items() if isinstance(kind, inspect.BoolType))
    return given | {name: False for name in ticks if given[name] == "False"}


def unticked(struct: type[msgspec.Struct]) -> dict[str, Any]:
    kinds = {spec.name: type(unwrap(spec.type)[0]) for spec in specs_of(struct)}
    return {
        name: [] if kind is inspect.VarTupleType else False for name, kind in kinds.items() if kind in TICKED
    }
