"""Changes that are no game commands must reach open pages too, whether made on the site or in the admin."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import connection, transaction
from django.db.models import Case, F, Q, Value, When
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from campaigns.live import pushes, rooms
from campaigns.members import seating
from campaigns.middleware import renew
from campaigns.models import Campaign, Invite, JoinRequest, Membership, User
from campaigns.pictures import uploads
from campaigns.turns import keeping


def touch(campaign_id: int) -> None:
    """The computer looks too: the campaign may have been imported, or a hero may have lost its player."""
    has_computer = ~Q(computer="") | Q(world__companions__0__isnull=False)
    due = Case(When(has_computer, then=Value(timezone.now() + timedelta(seconds=1))))
    campaign = Campaign.objects.filter(pk=campaign_id)
    campaign.update(revision=F("revision") + 1, edits=F("edits") + 1, computer_due=due, waits_stale=True)
    transaction.on_commit(lambda: keeping.catch_up(campaign_id), robust=True)
    transaction.on_commit(lambda: pushes.changed(campaign_id), robust=True)


def touch_tables(user: User) -> None:
    for campaign_id in user.memberships.order_by("campaign_id").values_list("campaign_id", flat=True):
        touch(campaign_id)


@receiver([post_save, post_delete], sender=Campaign)
def campaign_changed(instance: Campaign, **kwargs: Any) -> None:
    touch(instance.pk)


@receiver(post_save, sender=Campaign)
def campaign_binned(instance: Campaign, **kwargs: Any) -> None:
    """Its links end for good."""
    if instance.deleted:
        Campaign.objects.filter(pk=instance.pk).update(screen_token="")
        instance.invites.update(revoked=True)


@receiver(post_save, sender=Campaign)
def campaign_created(instance: Campaign, created: bool, raw: bool, **kwargs: Any) -> None:
    """After a restore it may have the id, and so the folder, of a campaign that is gone."""
    if created and not raw:
        uploads.delete_all(instance.pk)


@receiver(post_delete, sender=Campaign)
def campaign_deleted(instance: Campaign, **kwargs: Any) -> None:
    campaign_id = instance.pk
    transaction.on_commit(lambda: uploads.delete_all(campaign_id), robust=True)


@receiver([post_save, post_delete], sender=Membership)
@receiver([post_save, post_delete], sender=Invite)
@receiver([post_save, post_delete], sender=JoinRequest)
def seating_changed(instance: Membership | Invite | JoinRequest, **kwargs: Any) -> None:
    touch(instance.campaign_id)


@receiver(post_save, sender=Membership)
def member_joined(instance: Membership, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        seating.tell_apart(instance.user)


@receiver(user_logged_in)
def signed_in(request: HttpRequest, **kwargs: Any) -> None:
    renew(request.session)


@receiver(user_logged_out)
def signed_out(request: HttpRequest, **kwargs: Any) -> None:
    rooms.end_session(request.session.session_key)


@receiver(post_save, sender=User)
def user_renamed(instance: User, created: bool, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not (created or raw) and (not update_fields or update_fields & {"name", "username"}):
        seating.tell_apart(instance)


def _reaches_tables(update_fields: Any) -> bool:
    return not update_fields or bool(update_fields & {"name", "password", "is_active"})


@receiver(pre_save, sender=User)
def user_changing(instance: User, update_fields: Any, **kwargs: Any) -> None:
    if instance.pk and connection.in_atomic_block and _reaches_tables(update_fields):
        seating.lock_tables(instance)


@receiver(post_save, sender=User)
def user_changed(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    """Open pages show a new name, and the push ends the sockets of an old password."""
    if not created and _reaches_tables(update_fields):
        touch_tables(instance)
