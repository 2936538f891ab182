"""The records whose rows this app owns."""

from django.db.models import Q

from campaigns import prepared, rows
from campaigns.models.base import deleted_since
from campaigns.play.storage import Loaded, StartedFight, Write
from combat.models import STARTED, Combatant, Encounter
from rules.core.records import Change, Record

# The campaign is named on both sides so that each can use an index, however many fights are over.
_AT_HAND = Encounter.objects.filter(
    Q(campaign=rows.CAMPAIGN, status__in=STARTED) | Q(campaign=rows.CAMPAIGN, key=rows.FIGHT)
)
rows.include(_AT_HAND, Combatant.objects.filter(encounter__in=_AT_HAND))


class FightStore:
    """Loads the combatants too, since they say which started fight a command concerns."""

    kind = "fight"

    def load(self, loaded: Loaded) -> None:
        encounters = {row.pk: row for row in reversed(loaded.rows[Encounter])}
        combatants = loaded.rows[Combatant]
        started = {
            pk: StartedFight(e.key, e.name, e.status) for pk, e in encounters.items() if e.status in STARTED
        }
        for row in combatants:
            if row.encounter_id in started:
                started[row.encounter_id].figures.add(row.key)
        loaded.encounter_ids = {row.key: pk for pk, row in encounters.items()}
        loaded.started = list(started.values())
        concerned = (
            fight.key for figure in loaded.about for fight in loaded.started if figure in fight.figures
        )
        loaded.fight = loaded.fight or next(concerned, None)
        records = loaded.state.records
        records |= {
            f"fight:{row.key}": row.record() for row in encounters.values() if row.key == loaded.fight
        }
        for row in combatants:
            encounter = encounters[row.encounter_id]
            if encounter.key == loaded.fight:
                records[f"combatant:{encounter.key}/{row.key}"] = row.record()
            elif row.character_id:
                loaded.state.elsewhere[row.key] = encounter.name

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        encounters = write.campaign.encounters
        if record is None:
            encounters.filter(key=change.id).delete()
        elif not prepared.update(
            Encounter, Encounter.values_of(record), campaign=write.campaign.pk, key=change.id
        ):
            encounters.create(key=change.id, **Encounter.values_of(record))
        if record and "deleted" in (record["status"], (change.before or {}).get("status")):
            encounters.filter(key=change.id).update(deleted=deleted_since(record["status"] == "deleted"))


class CombatantStore:
    kind = "combatant"

    def load(self, loaded: Loaded) -> None:
        """Done with the fight."""

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        fight, _, key = change.id.partition("/")
        encounter = write.encounter_ids.get(fight) or write.campaign.encounters.get(key=fight).pk
        if record is None:
            Combatant.objects.filter(encounter_id=encounter, key=key).delete()
        elif not prepared.update(Combatant, Combatant.values_of(record), encounter=encounter, key=key):
            character = write.campaign.characters.filter(key=key).first()
            Combatant.objects.create(
                encounter_id=encounter, key=key, character=character, **Combatant.values_of(record)
            )
