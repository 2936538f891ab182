"""openapi.json: msgspec describes the operations' own types, and apispec puts the document together."""

import inspect
import re
from functools import cache
from typing import Any

import msgspec
from apispec import APISpec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from api import problems, receipts
from api.problems import Problem
from api.routing import Address, Operation
from api.v1.addresses import ADDRESSES
from api.v1.commands import CommandBody
from rules.registry import SYSTEMS

Json = dict[str, Any]
REF = "#/components/schemas/"
PART = re.compile(r"<(\w+):(\w+)>")
PART_TYPES = {
    "int": {"type": "integer", "minimum": 0},
    "slug": {"type": "string", "pattern": "^[-a-zA-Z0-9_]+$"},
}
ERRORS = {
    400: "The request could not be read.",
    401: "There is no token, or it is wrong.",
    403: "That is not mine to do.",
    404: "There is no such thing, or it is not mine to see.",
    422: "A value is wrong, or the rules refuse.",
    429: "Too many calls. Retry-After has the seconds to wait.",
}
KEY = {
    "name": receipts.HEADER,
    "in": "header",
    "required": True,
    "description": "New for each deed, such as a UUID. For a day, a retry with it gets the same reply.",
    "schema": {"type": "string", "pattern": receipts.KEY},
}


def _described(spec: APISpec, types: list[Any], prefix: str = "") -> tuple[Json, ...]:
    schemas, components = msgspec.json.schema_components(types, ref_template=f"{REF}{prefix}{{name}}")
    # Not by `components.schema`, which takes a tuple's `"items": false` for the name of a component.
    spec.components.schemas.update({prefix + name: schema for name, schema in components.items()})
    return schemas


def _commands(spec: APISpec) -> Json:
    """Each game's are described apart, as two may have different commands of one name."""
    for key, system in SYSTEMS.items():
        kinds = [kind for kind in system.commands.values() if kind.title]
        schemas = _described(spec, kinds, f"{key}.")
        for kind, reference in zip(kinds, schemas, strict=True):
            schema = spec.components.schemas[reference["$ref"].removeprefix(REF)]
            schema |= {"description": kind.title, "additionalProperties": False}
            if kind.edits:  # what a person would fill in may be left as it is
                fields = schema["properties"]
                schema["required"] = [name for name in schema["required"] if "title" not in fields[name]]
        spec.components.schema(f"{key}.Command", {"title": f"A command of {system.name}", "anyOf": schemas})
    return {"anyOf": [{"$ref": f"{REF}{key}.Command"} for key in SYSTEMS]}


def _query(kind: Any) -> list[Json]:
    if not isinstance(kind, type):  # any names and values
        return [{"name": "fields", "in": "query", "schema": {"type": "object"}}]
    schemas = {field.name: msgspec.json.schema(field.type) for field in msgspec.structs.fields(kind)}
    return [{"name": name, "in": "query", "schema": schema} for name, schema in schemas.items()]


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def _operation(address: Address, operation: Operation, schemas: dict[Any, Json]) -> Json:
    types, posts = operation.types, operation.method == "POST"
    summary, _, description = (inspect.getdoc(operation.function) or "").partition("\n\n")
    parameters = [
        {"name": name, "in": "path", "schema": PART_TYPES[kind]} for kind, name in PART.findall(address.route)
    ]
    errors = ERRORS | ({409: "The key was used for another request."} if posts else {})
    return {
        "operationId": operation.function.__name__,
        "summary": summary,
        "description": description,
        "parameters": [*parameters, *(_query(types["query"]) if "query" in types else ()), *[KEY] * posts],
        "security": [{"token": []}] if posts else [{"token": []}, {"browser": []}],
        "responses": {200: {"description": "Done.", **_content(schemas[types["return"]])}}
        | {status: {"description": text, **_content(schemas[Problem])} for status, text in errors.items()},
    } | ({"requestBody": {"required": True, **_content(schemas[types["body"]])}} if "body" in types else {})


@cache
def document() -> bytes:
    about = (
        "It sees what your pages see. Version 1 may gain fields and kinds, so ignore those you do not know."
    )
    spec = APISpec("Guidepost", "1", "3.1.0", info={"description": about})
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.components.security_scheme(
        "browser", {"type": "apiKey", "in": "cookie", "name": settings.SESSION_COOKIE_NAME}
    )
    operations = [each for address in ADDRESSES for each in address.operations.values()]
    named = (each.types.get(part) for each in operations for part in ("body", "return"))
    types = [Problem, *(kind for kind in named if kind not in (None, CommandBody))]
    schemas = dict(zip(types, _described(spec, types), strict=True)) | {CommandBody: _commands(spec)}
    for address in ADDRESSES:
        described = {
            method.lower(): _operation(address, each, schemas) for method, each in address.operations.items()
        }
        spec.path("/api/v1/" + PART.sub(r"{\2}", address.route), operations=described)
    return msgspec.json.encode(spec.to_dict())


@csrf_exempt
def schema(request: HttpRequest) -> HttpResponse:
    """It holds nothing of any campaign, so anyone may read it."""
    if request.method != "GET":
        return problems.problem(405, "That address takes only GET.", {"Allow": "GET"})
    return problems.as_json(document())
