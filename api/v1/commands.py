"""A command goes through the form that its page has, so it meets the same checks."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
from django import forms
from django.http import Http404, QueryDict
from msgspec import Meta, Struct

from api.routing import Id, typed
from api.v1.facts import Step, steps_of
from campaigns.forms.fields import Json, given_values, struct_fields
from campaigns.members.seats import Seat
from campaigns.pages import Page
from campaigns.play import table
from campaigns.play.commandforms import CommandForm
from campaigns.play.views import FIGURE_FIELDS
from rules.core.commands import AnyCommand, Hints
from rules.core.refusal import Forbidden, Refusal, require

CommandBody = Annotated[dict[str, Any], Meta(title="Command")]
Site = Annotated[Id, Meta(description="The id of a fight or a place.")]


class At(Struct):
    site: Site = ""


class Done(Struct):
    """With no steps, it changed nothing, was secret, or waits for an answer: see the table's `questions`."""

    steps: list[Step]


class Command(Struct):
    do: str
    title: str


class Commands(Struct):
    commands: list[Command]


class Choice(Struct):
    value: str
    label: str


class Field(Struct):
    """`value` is what the page's form opens with."""

    name: str
    label: str
    required: bool
    value: Any
    choices: list[Choice] | None


class Form(Command):
    fields: list[Field]


def _kind(seat: Seat, name: object) -> type[AnyCommand] | None:
    """One with no title is given only by the server, or by a page that works out its values."""
    kind = seat.campaign.rules.commands.get(name) if isinstance(name, str) else None
    return kind if kind and kind.title else None


def _must_be_theirs(seat: Seat, kind: type[AnyCommand]) -> None:
    if not (kind.for_players or seat.is_guide):
        raise Forbidden("Only the Guide can do that.")


def _must_have_fields(kind: type[AnyCommand], names: Iterable[str]) -> None:
    for name in names:
        reason = f"{kind.key()} has no field “{name[:60]}”."
        require(name in kind.__struct_fields__, reason, name[:60], "invalid")


def _hints(seat: Seat, kind: type[AnyCommand], site: str, data: QueryDict) -> Hints:
    if not kind.is_hinted():
        return {}
    page = Page(seat, site, [data.get(field) for field in FIGURE_FIELDS])
    return kind.hints(page.scene, page.sender, given_values(kind, data))


def _as_typed(value: Any) -> list[str]:
    """A value as a browser sends it."""
    if not isinstance(value, list | tuple):
        return ["" if value is None else str(value)]
    if len(value) == 2 and all(isinstance(each, int) for each in value):
        return ["{},{}".format(*value)]
    if value and isinstance(value[0], list | tuple):
        return [" ".join(text for square in value for text in _as_typed(square))]
    return [str(each) for each in value]


def _form(seat: Seat, kind: type[AnyCommand], site: str, values: dict[str, Any]) -> CommandForm:
    data = QueryDict(mutable=True)
    for name, value in values.items():
        data.setlist(name, _as_typed(value))
    hints = _hints(seat, kind, site, data)
    is_edit = kind.is_an_edit(given_values(kind, data))
    for name, field in struct_fields(kind, hints, data).items():
        if name in values:
            if isinstance(field, Json):
                data[name] = msgspec.json.encode(values[name]).decode()
        elif (is_edit or isinstance(field, forms.BooleanField)) and field.initial is not None:
            data.setlist(name, _as_typed(field.initial))  # a form takes a missing box for an unticked one
    return CommandForm(kind, hints, data)


def give_command(seat: Seat, key: str, query: At, body: CommandBody) -> Done:
    """Give a command. A box that is left out is as its form opens, and an edit keeps what is left out.

    Without `site` it runs in the fight that its figures are in, if any.
    """
    values = dict(body)
    if (kind := _kind(seat, values.pop("do", None))) is None:
        raise Refusal("“do” must name a command of this game. A GET here lists them.", "do", "invalid")
    _must_be_theirs(seat, kind)
    _must_have_fields(kind, values)
    types = {field.name: field.type for field in msgspec.structs.fields(kind)}
    for name, value in values.items():
        typed(value, types[name], name)
    form = _form(seat, kind, query.site, values)
    for name, (error, *_) in form.errors.as_data().items():
        field = name if name in form.fields else None
        raise Refusal(error.messages[0], field, "missing" if error.code == "required" else "invalid")
    return Done(steps_of(seat, table.submit(seat, form.command, key=key, fight=query.site or None).entries))


def list_commands(seat: Seat) -> Commands:
    """The commands that someone in my role can give in this game."""
    kinds = (kind for kind in seat.campaign.rules.commands.values() if kind.for_players or seat.is_guide)
    return Commands([Command(kind.key(), kind.title) for kind in kinds if kind.title])


def command_form(seat: Seat, do: str, query: dict[str, str]) -> Form:
    """A command's fields, and the choices that they now have.

    The query can hold `site`, and any field that the choices rest on, such as `hero`.
    """
    if (kind := _kind(seat, do)) is None:
        raise Http404
    _must_be_theirs(seat, kind)
    _must_have_fields(kind, (name for name in query if name != "site"))
    data = QueryDict(mutable=True)
    data.update(query)
    fields = []
    for name, field in struct_fields(kind, _hints(seat, kind, query.get("site", ""), data), {}).items():
        choices = getattr(field, "choices", None)
        offered = None if choices is None else [Choice(str(value), str(label)) for value, label in choices]
        fields.append(Field(name, str(field.label or ""), field.required, field.initial, offered))
    return Form(kind.key(), kind.title, fields)
