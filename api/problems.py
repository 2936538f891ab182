"""Every error under /api/ is JSON, whichever part of the site finds it."""

from http import HTTPStatus
from typing import Literal

import msgspec
from django.http import HttpRequest, HttpResponse

from campaigns.middleware import Handler
from rules.core import refusal
from rules.core.refusal import Refusal

Code = Literal[refusal.Code, "unauthorized", "wrong-method", "key-reused", "too-many", "server-error"]

CODES: dict[int, Code] = {
    401: "unauthorized",
    403: "forbidden",
    404: "not-found",
    405: "wrong-method",
    409: "key-reused",
    413: "limit",
    414: "limit",
    429: "too-many",
}
REASONS = {
    400: "That request could not be read. Check its Host header and its size.",
    404: "There is no such thing, or it is not yours to see. /api/v1/openapi.json lists the addresses.",
    500: "The server has met a fault. Tell whoever runs it.",
}


class Problem(msgspec.Struct):
    """Nothing has changed, unless the status is 500 or more. Then send it again, with the same key."""

    code: Code
    reason: str
    field: str | None = None


class Rejected(Exception):
    """A request that never reaches the game."""

    def __init__(self, status: int, reason: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(reason)
        self.status, self.reason, self.headers = status, reason, headers


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def as_json(body: bytes | str, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    headers = {"Cache-Control": "no-store"} | (headers or {})
    return HttpResponse(body, "application/json", status, headers=headers)


def problem(status: int, reason: str = "", headers: dict[str, str] | None = None) -> HttpResponse:
    code = CODES.get(status, "server-error" if status >= 500 else "invalid")
    reason = reason or REASONS.get(status) or f"{HTTPStatus(status).phrase}."
    return as_json(msgspec.json.encode(Problem(code, reason)), status, headers)


def refused(no: Refusal) -> HttpResponse:
    body = msgspec.json.encode(Problem(no.code, no.reason, no.field))
    return as_json(body, 403 if no.code == "forbidden" else 422)


def json_errors(get_response: Handler) -> Handler:
    """For those that Django makes itself, such as a 404 or a 500."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not is_api(request) or response.get("Content-Type") == "application/json":
            return response
        if response.status_code == 301 and request.method == "POST":  # a client would follow it with a GET
            return problem(404, "That address ends with a slash.")
        return problem(response.status_code) if response.status_code >= 400 else response

    return middleware
