from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from campaigns.models import User
from campaigns.models.accounts import caseless


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """django-axes calls this, so that every spelling of a username shares one count."""
    return caseless((credentials or request.POST).get("username") or "")


class Backend(AxesStandaloneBackend, ModelBackend):
    """Axes and passwords in one, as with two backends every `login()` would have to name one."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        """Capitals do not count. Where two accounts differ only in them, the password says which is meant."""
        if request is not None:
            AxesStandaloneBackend.authenticate(self, request, *args, **credentials)
        typed, password = credentials.get("username") or "", credentials.get("password")
        others = User.called(typed).exclude(username=typed).values_list("username", flat=True)
        tries = (ModelBackend.authenticate(self, request, name, password) for name in (typed, *others))
        return next(filter(None, tries), None)
