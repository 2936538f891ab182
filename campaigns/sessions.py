"""Django's database sessions, read by a prepared query."""

from functools import cache
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns import prepared


@cache
def _sessions() -> prepared.Objects[Session]:
    return prepared.Objects(Session.objects.filter(pk=prepared.text("key")))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        row = _sessions().first(key=self.session_key)
        return self.decode(row.session_data) if row and row.expire_date > timezone.now() else super().load()
