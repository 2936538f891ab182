import itertools
import re
import unicodedata
from typing import Any

from django.db import migrations

ADDRESS = re.compile(r"([^@\s]+)@[^@\s]+\.[^@\s]+")


def shown(user: Any, number: int) -> str:
    mark = f" ({number})" if number > 1 else ""
    name = (user.name or user.username.lstrip("@").partition("@")[0] or "Someone")[: 60 - len(mark)] + mark
    return unicodedata.normalize("NFKC", name).casefold()


def rename(apps: Any, schema_editor: Any) -> None:
    """An import named some guests by an email address. Of namesakes at a table, the later get numbers."""
    users, seats = (apps.get_model("campaigns", name).objects for name in ("User", "Membership"))
    taken: dict[int, set[str]] = {}  # by campaign
    tables: dict[int, list[set[str]]] = {}  # by user
    for user, campaign in seats.values_list("user", "campaign"):
        tables.setdefault(user, []).append(taken.setdefault(campaign, set()))
    for user in users.order_by("id"):
        before, seated = user.name, tables.get(user.pk, [])
        if user.is_guest and (address := ADDRESS.fullmatch(user.name)):
            user.name = address[1]
        user.namesake = next(
            number for number in itertools.count(1) if not any(shown(user, number) in each for each in seated)
        )
        for names in seated:
            names.add(shown(user, user.namesake))
        if (user.name, user.namesake) != (before, 1):
            user.save(update_fields=["name", "namesake"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_namesakes_and_join_requests")]

    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
