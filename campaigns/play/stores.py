"""The records whose rows this app owns."""

from campaigns import rows
from campaigns.models import Campaign, LootTag
from campaigns.play.storage import Loaded, Write
from rules.core.records import Change, Record

rows.include(LootTag.objects.filter(campaign=rows.CAMPAIGN))


def hero_id(write: Write, key: str | None) -> int | None:
    return write.campaign.characters.values_list("id", flat=True).get(key=key) if key else None


class WorldStore:
    kind = "world"

    def load(self, loaded: Loaded) -> None:
        loaded.state.records["world:"] = loaded.campaign.world

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        write.campaign.world = record or {}
        Campaign.objects.filter(pk=write.campaign.pk).update(world=write.campaign.world)


class TagStore:
    kind = "tag"

    def load(self, loaded: Loaded) -> None:
        for row in loaded.rows[LootTag]:
            holder = loaded.hero_keys.get(row.holder_id)
            loaded.state.records[f"tag:{row.key}"] = {"kind": row.kind, "name": row.name, "holder": holder}

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        tags = write.campaign.tags
        if record is None:
            tags.filter(key=change.id).delete()
            return
        values = {
            "kind": record["kind"],
            "name": record["name"],
            "holder_id": hero_id(write, record["holder"]),
        }
        if not tags.filter(key=change.id).update(**values):
            tags.create(key=change.id, **values)
