"""The records whose rows this app owns."""

from campaigns import prepared, rows
from campaigns.loot import purses
from campaigns.models.base import deleted_since
from campaigns.models.campaigns import Role
from campaigns.play.storage import Loaded, Write
from campaigns.play.stores import hero_id
from characters.models import Character, Item
from rules.core.records import Change, Record

rows.include(Character.objects.filter(campaign=rows.CAMPAIGN), Item.objects.filter(campaign=rows.CAMPAIGN))


class HeroStore:
    kind = "hero"

    def load(self, loaded: Loaded) -> None:
        for row in loaded.rows[Character]:
            loaded.state.records[f"hero:{row.key}"] = row.record()
            loaded.players[row.key], loaded.hero_keys[row.pk] = row.player_id, row.key
            if row.away and row.key in loaded.about:
                loaded.state.left_behind[row.key] = purses.left_by(loaded.campaign, row.key)

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        characters = write.campaign.characters
        if record is None:
            characters.filter(key=change.id).delete()
        elif not prepared.update(
            Character, Character.values_of(record), campaign=write.campaign.pk, key=change.id
        ):
            members = write.campaign.memberships
            if change.id in write.players:
                player = members.filter(pk=write.players[change.id] or 0).first()
            else:  # a hero that a Guide builds is left for a player to claim
                player = members.filter(user=write.author_id, role=Role.PLAYER).first()
            characters.create(key=change.id, player=player, **Character.values_of(record))
        if record and change.before and "away" in change.before:
            hero = characters.get(key=change.id)
            characters.filter(pk=hero.pk).update(deleted=deleted_since(hero.away == "deleted"))
            if change.before["away"] == "waiting" and hero.away:  # else its player could bring it back unseen
                characters.filter(pk=hero.pk).update(player=None)
            # Else it could come back to find itself in two fights that started meanwhile.
            hero.combatants.filter(encounter__round=0).delete()


class ItemStore:
    kind = "item"

    def load(self, loaded: Loaded) -> None:
        for row in loaded.rows[Item]:
            record = {name: getattr(row, name) for name in Item.COLUMNS}
            loaded.state.records[f"item:{row.key}"] = record | {"holder": loaded.hero_keys.get(row.holder_id)}

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        items = write.campaign.items
        if record is None:
            items.filter(key=change.id).delete()
            return
        values = {name: record[name] for name in Item.COLUMNS} | {
            "holder_id": hero_id(write, record["holder"])
        }
        if not items.filter(key=change.id).update(**values):
            items.create(key=change.id, **values)
