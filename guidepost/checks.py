"""A bad setting is a system check with a hint. `serve` runs these before it starts."""

import os
from typing import Any

from django.conf import settings
from django.core import checks

TAG = "hosting"


@checks.register(TAG)
def sound_settings(**kwargs: Any) -> list[checks.CheckMessage]:
    mistakes = list(settings.MISTAKES)
    if len(settings.SECRET_KEY) < 50:
        hint = 'Make one with: python -c "import secrets; print(secrets.token_urlsafe(50))"'
        mistakes.append(("The secret key is shorter than 50 characters.", hint))
    if settings.EMAIL_HOST and "@" not in settings.DEFAULT_FROM_EMAIL:
        hint = "Set GUIDEPOST_EMAIL_FROM to an address that your mail server may send from."
        mistakes.append(("GUIDEPOST_SMTP is set, but there is no sender.", hint))
    uploads = settings.MEDIA_ROOT
    there = uploads.is_dir() and os.access(uploads, os.W_OK)
    if not there and uploads.parent != settings.DATA_DIR:  # as when a shared disk is not mounted
        hint = "Create or mount that folder, or change GUIDEPOST_UPLOADS."
        mistakes.append((f"Uploads cannot be written to {uploads}.", hint))
    return [checks.Error(message, hint, id="guidepost.E001") for message, hint in mistakes]


@checks.register(checks.Tags.security, deploy=True)
def fit_for_the_internet(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.PUBLIC_URL.startswith("https://"):
        return []
    hint = "Set GUIDEPOST_URL, as in https://table.example.org. That mends Django's warnings too."
    return [checks.Warning("No public https:// address is set.", hint, id="guidepost.W001")]
