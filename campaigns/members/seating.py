"""Giving someone a seat, with its heroes, pages and history, and keeping out whoever was removed."""

import itertools
from collections.abc import Iterable
from typing import Any

from django.db import transaction

from campaigns.models import Campaign, Invite, JoinRequest, Membership, Role, User
from campaigns.models.accounts import caseless, table_name


def lock_tables(*users: User) -> None:
    """Before a write to these people: every writer locks campaigns first, or two could deadlock."""
    theirs = Membership.objects.filter(user__in=users).values("campaign")
    list(Campaign.objects.select_for_update().filter(pk__in=theirs).order_by("id").values_list("id"))


def tell_apart(user: User) -> None:
    """People who share a table and a name are told apart by a number: Sam, and Sam (2).

    The number is the person's, not their seat's, so the history and the journal show it too.
    """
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


def _way_to_campaign(model: Any) -> str | None:
    owners = {field.name: field.related_model for field in model._meta.fields if field.is_relation}
    if "campaign" in owners:
        return "campaign"
    return next((f"{name}__campaign" for name, owner in owners.items() if hasattr(owner, "campaign")), None)


def _move(campaign: Campaign, old: User | Membership, new: User | Membership) -> None:
    """Points at `new` every row of the campaign that pointed at `old`."""
    relations: Any = old._meta.get_fields(include_hidden=True)
    for relation in relations:
        model = relation.related_model
        if not relation.one_to_many or model in (Membership, JoinRequest):
            continue
        if (way := _way_to_campaign(model)) is None:
            continue
        name = relation.field.name
        rows = model._base_manager.filter(**{name: old, way: campaign})
        if model._meta.auto_created:
            other = next(f.name for f in model._meta.fields if f.is_relation and f.name != name)
            rows = rows.exclude(**{f"{other}__in": model._base_manager.filter(**{name: new}).values(other)})
        rows.update(**{name: new})


def _unite(seat: Membership, comer: User, keeper: User) -> None:
    """Leaves one seat, with all that its holder and `comer` had. `keeper` is one of the two."""
    campaign, holder = seat.campaign, seat.user
    if comer != holder:
        if joined := campaign.memberships.filter(user=comer).first():
            _move(campaign, joined, seat)
            seat.role = min(seat.role, joined.role, key=Role.values.index)
            joined.delete()
        _move(campaign, holder if keeper == comer else comer, keeper)
    stand_in = bool(seat.claim_token)
    seat.user, seat.claim_token = keeper, ""
    seat.save()
    if stand_in and not holder.memberships.exists():
        holder.delete()
    tell_apart(keeper)


@transaction.atomic
def claim(seat: Membership, user: User) -> None:
    """After an import. Someone who has joined by an invite meanwhile keeps one seat."""
    _unite(seat, user, keeper=user)


def may_vouch_for(guide: User, guest: User) -> bool:
    """A sign-in is the guest's whole identity, so it must open no door that this Guide lacks."""
    guided = guide.memberships.exclude(role=Role.PLAYER).values("campaign")
    beyond = guest.memberships.exclude(campaign__in=guided, role=Role.PLAYER)  # a guest can be an owner
    return guest.is_guest and not guest.is_staff and not beyond.exists()


@transaction.atomic
def link_after_loss(guest: User) -> str:
    """Signs the guest out on every device, and returns the token that signs one in."""
    guest.set_unusable_password()  # a new random value, which ends their sessions
    guest.save(update_fields=["password"])
    JoinRequest.objects.filter(user=guest).delete()  # a yes would sign the lost device in again
    return guest.new_link()


def let_in(asked: JoinRequest, guide: User) -> None:
    """A returning guest becomes their old self, unless that would give or lose them another table."""
    campaign, seat, asker = asked.campaign, asked.seat, asked.user
    if seat is None:
        seat, _ = campaign.memberships.get_or_create(
            user=asker or User.new_guest(asked.name), defaults={"role": asked.invite.role}
        )
    else:
        has_more = asker and (not asker.is_guest or asker.memberships.exclude(campaign=campaign).exists())
        if has_more or not may_vouch_for(guide, seat.user):
            asker = asker or User.new_guest(seat.user.name)
            _unite(seat, asker, keeper=asker)
        else:
            _unite(seat, asker or seat.user, keeper=seat.user)
    asked.seat, asked.user, asked.answer = seat, seat.user, JoinRequest.Answer.YES
    asked.save()


def guard_invites(removed: Iterable[Membership]) -> None:
    """A fresh browser tells nothing of its owner, so all who hold a link from before a removal must ask."""
    campaigns = {member.campaign_id for member in removed}
    Invite.objects.filter(campaign__in=campaigns, revoked=False).update(asks_first=True)
