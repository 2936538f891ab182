from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest


class Backend(AxesStandaloneBackend, ModelBackend):
    """Axes and passwords in one, as with two backends every `login()` would have to name one."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        if request is not None:
            AxesStandaloneBackend.authenticate(self, request, *args, **credentials)
        return ModelBackend.authenticate(self, request, *args, **credentials)
