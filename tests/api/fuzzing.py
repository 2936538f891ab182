"""Schemathesis loads this, so that its requests get past the checks on ids and keys."""

import itertools
import json
import os

import schemathesis

IDS = json.loads(os.environ["API_IDS"])
keys = itertools.count()


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.meta is None or not case.meta.generation.mode.is_positive:
        return
    if "Idempotency-Key" in (case.headers or {}):
        case.headers["Idempotency-Key"] = f"{os.getpid()}-{next(keys)}"
    if isinstance(case.body, dict) and "do" in case.body:
        case.query = {"site": IDS["fight"]}
        for name in IDS.keys() & case.body.keys():
            case.body[name] = [IDS[name]] if isinstance(case.body[name], list) else IDS[name]
