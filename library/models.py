import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.base import Keyed, Versioned
from rules.core.records import Records
from rules.core.stored import NAME_LENGTH
from rules.packs import editions
from rules.packs.building import id_in
from rules.packs.contents import Manifest


class InstalledPack(Keyed, Versioned):
    """What a pack put in a campaign, against which an update tells the Guide's edits from the pack's.

    Its key is the salt of the keys of all that it installed.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="packs")
    pack = models.SlugField("pack’s id", max_length=60, db_index=False)
    name = models.CharField(max_length=NAME_LENGTH)
    installed = models.DateTimeField(default=timezone.now, editable=False)
    manifest = models.JSONField(editable=False)
    records = models.JSONField(default=dict, editable=False)
    # The edition before the latest update, which an undo goes back to.
    earlier_manifest = models.JSONField(default=dict, editable=False)
    earlier = models.JSONField(default=dict, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "pack"], name="each_pack_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.campaign_id, self.key])

    @property
    def about(self) -> Manifest:
        return msgspec.convert(self.manifest, Manifest)

    def key_of(self, kind: str, key: str) -> str:
        """The campaign's key for the pack's `page`, `place`, `beast`, `brew` or `saved` encounter."""
        return id_in(self.key, kind, key)

    def clean_records(self) -> tuple[Records, Records]:
        """`records` and `earlier`, if they can be read."""
        for each in (self.manifest, self.earlier_manifest or self.manifest):
            msgspec.convert(each, Manifest)
        system = self.campaign.rules
        return editions.normalised(system, self.records), editions.normalised(system, self.earlier)
