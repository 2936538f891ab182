"""People who share a table and a name are told apart by a number: Sam, and Sam (2)."""

import itertools

from campaigns.models import User
from campaigns.models.accounts import caseless, table_name


def tell_apart(user: User) -> None:
    """The number is the person's, not their seat's, so the history and the journal show it too."""
    others = User.objects.filter(memberships__campaign__in=user.memberships.values("campaign"))
    shown = others.exclude(pk=user.pk).values_list("name", "username", "namesake")
    taken = {caseless(table_name(*each)) for each in shown}
    free = next(
        number
        for number in itertools.count(1)
        if caseless(table_name(user.name, user.username, number)) not in taken
    )
    if free != user.namesake:
        user.namesake = free
        user.save(update_fields=["namesake"])
