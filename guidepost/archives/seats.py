"""After an import, each member's seat waits for its person, with their heroes, pages and history."""

from django.db import transaction

from campaigns.models import Membership, User
from campaigns.models.campaigns import Role


def _move(old: User | Membership, new: User | Membership) -> None:
    """Points at `new` every row of a campaign that pointed at `old`."""
    for relation in old._meta.get_fields(include_hidden=True):
        if not relation.one_to_many or relation.related_model is Membership:
            continue
        model, name = relation.related_model, relation.field.name  # type: ignore[union-attr]
        rows = model._base_manager.filter(**{name: old})  # type: ignore[union-attr]
        if model._meta.auto_created:  # type: ignore[union-attr]
            other = next(f.name for f in model._meta.fields if f.is_relation and f.name != name)  # type: ignore[union-attr]
            rows = rows.exclude(**{f"{other}__in": model._base_manager.filter(**{name: new}).values(other)})  # type: ignore[union-attr]
        rows.update(**{name: new})


@transaction.atomic
def claim(seat: Membership, user: User) -> None:
    """Someone who has joined by an invite meanwhile keeps one seat, with all that both had."""
    stand_in, seat.claim_token = seat.user, ""
    if user != stand_in:
        if joined := seat.campaign.memberships.filter(user=user).first():
            _move(joined, seat)
            seat.role = min(seat.role, joined.role, key=Role.values.index)
            joined.delete()
        _move(stand_in, user)
        seat.user = user
    seat.save()
    if user != stand_in and not stand_in.memberships.exists():
        stand_in.delete()
