"""How much of a Guide's quota is taken, for an import, which brings text as well as pictures."""

from django.db import models
from django.db.models import Count, Sum
from django.db.models.functions import Cast, Length

from campaigns.models import Campaign
from campaigns.pictures import disk
from library.archives.parts import PARTS

ROW_BYTES = 100  # for its short columns


def used(campaign: Campaign) -> int:
    total, campaigns = disk.uploaded(campaign.pk), disk.sharing_with(campaign.pk)
    for part in PARTS:
        long = [each.name for each in part.columns if isinstance(each, models.TextField | models.JSONField)]
        sizes = {f"{name}_size": Sum(Length(Cast(name, models.TextField())), default=0) for name in long}
        rows = part.model.objects.filter(**{f"{part.owner}__in": campaigns})
        total += sum(rows.aggregate(short=Count("pk") * ROW_BYTES, **sizes).values())
    return total
