"""An operation is a typed function. Its route, its parsing and its part of openapi.json follow from that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, get_type_hints

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt

from api import callers, problems, receipts
from api.problems import Rejected
from campaigns.chat.writing import TooFast
from rules.core.refusal import Refusal
from rules.text.problems import in_words

Id = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]*$", max_length=80)]


def typed(value: Any, kind: Any, name: str | None = None, *, strict: bool = True) -> Any:
    """`name` is that of the field which holds the value."""
    try:
        return msgspec.convert(value, kind, strict=strict)
    except msgspec.ValidationError as error:
        raise Refusal(in_words(error), name, "invalid") from error


def _body(request: HttpRequest) -> Any:
    try:
        return msgspec.json.decode(request.body or b"{}")
    except (ValueError, RecursionError) as error:
        raise Rejected(400, f"The body could not be read as JSON: {error}.") from error


@dataclass
class Operation:
    """Its function takes the `seat`, or outside a campaign the `user`, and the parts of its path.

    It may also take a `query` and a `body`, and for a POST the `key` that names it in the history.
    """

    method: str
    function: Callable[..., Any]

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    def __call__(self, request: HttpRequest, campaign_id: int | None = None, **given: Any) -> bytes | str:
        user = callers.caller(request)
        if campaign_id is None:
            given["user"] = user
        else:
            given["seat"] = callers.seat_of(request, user, campaign_id)
        if "query" in self.types:
            given["query"] = typed(request.GET.dict(), self.types["query"], strict=False)
        if "body" in self.types:
            given["body"] = typed(_body(request), self.types["body"])

        def apply(key: str = "") -> bytes:
            return msgspec.json.encode(self.function(**given, **{"key": key} if "key" in self.types else {}))

        return receipts.once(request, given["seat"], apply) if self.method == "POST" else apply()


@dataclass
class Address:
    route: str
    name: str
    operations: dict[str, Operation] = field(default_factory=dict)

    @property
    def pattern(self) -> URLPattern:
        return path(self.route, csrf_exempt(self.view), name=self.name)

    def view(self, request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            if (operation := self.operations.get(request.method or "")) is None:
                allowed = ", ".join(self.operations)
                raise Rejected(405, f"That address takes only {allowed}.", {"Allow": allowed})
            return problems.as_json(operation(request, **parts))
        except Rejected as no:
            return problems.problem(no.status, no.reason, no.headers)
        except TooFast as no:
            return problems.problem(429, no.reason, {"Retry-After": str(no.seconds)})
        except Refusal as no:
            return problems.refused(no)


def address(route: str, name: str, **functions: Callable[..., Any]) -> Address:
    """`functions` are by method, as in `get=party`."""
    operations = {method.upper(): Operation(method.upper(), each) for method, each in functions.items()}
    return Address(route, f"api-{name}", operations)
