"""Changes that are no game commands must reach open pages too, whether made on the site or in the admin."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from campaigns import live
from campaigns.models import Campaign, Invite, Membership, User


def touch(campaign_id: int) -> None:
    Campaign.objects.filter(pk=campaign_id).update(revision=F("revision") + 1)
    transaction.on_commit(lambda: live.changed(campaign_id), robust=True)


@receiver([post_save, post_delete], sender=Campaign)
def campaign_changed(instance: Campaign, **kwargs: Any) -> None:
    touch(instance.pk)


@receiver(post_delete, sender=Campaign)
def campaign_deleted(instance: Campaign, **kwargs: Any) -> None:
    """Its uploads are in a folder named for its id."""
    folder = str(instance.pk)

    def delete_uploads() -> None:
        with suppress(FileNotFoundError):
            for name in default_storage.listdir(folder)[1]:
                default_storage.delete(f"{folder}/{name}")
            default_storage.delete(folder)

    transaction.on_commit(delete_uploads, robust=True)


@receiver([post_save, post_delete], sender=Membership)
@receiver([post_save, post_delete], sender=Invite)
def seating_changed(instance: Membership | Invite, **kwargs: Any) -> None:
    touch(instance.campaign_id)


@receiver(user_logged_out)
def signed_out(request: HttpRequest, **kwargs: Any) -> None:
    if session := request.session.session_key:
        live.end_sessions(lambda viewer: viewer.session == session)


@receiver(pre_save, sender=User)
def credentials_changed(instance: User, update_fields: Any, **kwargs: Any) -> None:
    """A new password ends the account's other sessions, so it ends their sockets."""
    if instance.pk and (not update_fields or "password" in update_fields):
        same = User.objects.filter(pk=instance.pk, password=instance.password, is_active=instance.is_active)
        if not same.exists():
            transaction.on_commit(lambda: live.end_sessions(lambda viewer: viewer.user_id == instance.pk))
