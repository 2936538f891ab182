from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from journal.models import Picture


@receiver(post_delete, sender=Picture)
def picture_deleted(instance: Picture, **kwargs: Any) -> None:
    """Several pages may hold one file, which goes with the last of them."""
    if not Picture.objects.filter(campaign=instance.campaign_id, name=instance.name).exists():
        transaction.on_commit(lambda: default_storage.delete(instance.path), robust=True)
