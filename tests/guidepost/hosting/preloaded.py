"""Imported by the process that the tests' processes are forked from. Nothing here may read the settings."""

import gc
from importlib import import_module

from django.conf import settings

MODULES = """
    a2wsgi django.contrib.admin django.contrib.auth.hashers django.core.management.commands.migrate
    django.db.backends.postgresql.base django.db.backends.sqlite3.base django.test django.views.generic
    environ filelock icalendar ifaddr markdown_it nh3 PIL.Image psycopg_pool pytest segno
    whitenoise.middleware uvicorn.protocols.http.h11_impl uvicorn.protocols.websockets.auto
    rules.registry tests.guidepost.hosting.processes
"""

for name in MODULES.split():
    import_module(name)
assert not settings.configured
gc.freeze()
