from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from api.models import Token
from campaigns.models import User


@receiver(post_save, sender=User)
def password_changed(instance: User, created: bool, **kwargs: Any) -> None:
    """Whoever knew the old password may have made a token. A stronger hash of the same one is no change."""
    if not created and getattr(instance, "_password", None) is not None:
        Token.objects.filter(user=instance).delete()
