"""The rules' table over a campaign's rows: who answers at it, and the storing of what happens there."""

from dataclasses import dataclass

from campaigns.loot import ledger
from campaigns.members.seats import Seat
from campaigns.models import Campaign, Entry, Membership, Role
from campaigns.models.history import NOTICE
from campaigns.outbox import steps
from campaigns.play import saving, storage
from campaigns.play.dice import fair_die
from campaigns.play.saving import Write
from campaigns.play.storage import Loaded
from rules.computer.answering import Players
from rules.computer.standing import Chosen
from rules.core import records
from rules.core.dice import Die, Roll, Throw
from rules.core.questions import PERSON
from rules.core.records import Records
from rules.core.table import People, Step, Table


@dataclass
class Members(People, Players):
    """Answers as each member has asked: some roll real dice, and some have standing answers."""

    loaded: Loaded
    seat: Seat

    @property
    def _everyone(self) -> list[Membership]:
        self.loaded.members = self.loaded.members or storage.members_of(self.loaded.campaign)
        return self.loaded.members

    def _wishes(self, hero: str | None) -> Membership | None:
        """What no player answers falls to the Guide who is acting, or else to the campaign's."""
        if hero and hero.startswith(PERSON):
            return next((m for m in self._everyone if hero == m.person), None)
        own = self.seat.membership.pk if self.seat.is_guide else None
        member = self.loaded.players.get(hero or "") or own
        return next((m for m in self._everyone if (m.pk == member if member else m.role == Role.GUIDE)), None)

    def roll(self, throw: Throw) -> Roll | None:
        member = self._wishes(throw.roller) if self.loaded.campaign.typed_dice else None
        return None if member and member.own_dice else super().roll(throw)

    def standing(self, who: str) -> Chosen:
        member = self._wishes(who)
        return member.standing_answers if member else {}

    def gave(self, who: str, command_id: str) -> bool:
        authors = (row.author_id for row in self.loaded.waiting if row.key == command_id)
        author = next(authors, self.seat.membership.user_id)
        player = self.loaded.players.get(who)
        return any(m.user_id == author and (m.pk == player if player else m.manages) for m in self._everyone)


@dataclass
class Outcome:
    entries: list[Entry]

    def created(self, kind: str) -> str:
        """The key of the hero or fight that the command made, or ""."""
        changes = (change for entry in self.entries for change in entry.changed)
        return next((change.id for change in changes if change.kind == kind and change.before is None), "")


class StoredTable:
    """Lasts for one transaction."""

    def __init__(self, seat: Seat, loaded: Loaded, die: Die = fair_die) -> None:
        self.seat, self.loaded = seat, loaded
        self.sender = seat.sender(loaded)
        self.records = storage.normalise(loaded)
        members = Members(die, loaded, seat)
        self.table = Table(loaded.state, members, [row.value() for row in loaded.waiting], members)

    def store(self, settled: str = "") -> Outcome:
        """`settled` is the key of the waiting command that this person answered or dropped."""
        rows = {row.key: row for row in self.loaded.waiting}
        authors = {key: row.author_id for key, row in rows.items()}
        # Nobody gave a follow-up, or one of the computer's commands, so it is its answerer's.
        if settled and (rows[settled].value().parent or authors[settled] is None):
            authors[settled] = self.seat.membership.user_id

        def author(key: str, parent: str | None) -> int | None:
            return authors.setdefault(key, authors.get(parent or "", self.seat.membership.user_id))

        entries: list[Entry] = []
        for step in self.table.steps:
            # All that one tap sets off is taken back by one Undo, and so is what the computer does next.
            entries.append(
                self._store_step(
                    step, author(step.id, step.parent), automatic=bool(entries) or self.seat.is_computer
                )
            )
        campaign, self.loaded.waiting = self.loaded.campaign, []
        for key, waiting in self.table.waiting.items():
            data = records.plain(waiting)
            if (row := rows.pop(key, None)) is None:
                row = campaign.waiting.create(key=key, author_id=author(key, waiting.parent), data=data)
            elif row.data != data:
                row.data = data
                row.save(update_fields=["data"])
            self.loaded.waiting.append(row)
        if rows:
            campaign.waiting.filter(key__in=rows).delete()
        return Outcome(entries)

    def store_with_notice(self, key: str) -> list[Entry]:
        """After a change that no command made. One entry, with no Undo, names the questions that it cost."""
        facts = [fact for step in self.table.steps if step.dropped for fact in step.facts]
        self.table.steps = [step for step in self.table.steps if not step.dropped]
        entries = self.store().entries
        if facts:
            notice = Step(key, None, NOTICE, facts, [])
            entries.append(self._store_step(notice, self.seat.membership.user_id, automatic=True))
        return entries

    @property
    def takes_time(self) -> bool:
        """To follow, before the computer goes on. Words that it reads out stay on the page."""
        seen = [fact for step in self.table.steps for fact in step.facts if not fact.secret]
        return bool(seen and self.loaded.started) or any(fact.roll for fact in seen)

    @property
    def still_loaded(self) -> Loaded | None:
        """What a new load would find, unless the steps changed more than the records."""
        return self.loaded if all(self.loaded.outlives(step.changes) for step in self.table.steps) else None

    @property
    def is_confined(self) -> bool:
        """Do the steps leave every other fight and place as it was?"""
        return not any(
            change.kind == "world" or change.id in self.loaded.state.elsewhere
            for step in self.table.steps
            for change in step.changes
        )

    def _store_step(self, step: Step, author_id: int | None, *, automatic: bool) -> Entry:
        before, self.records = self.records, records.applied(self.records, step.changes)
        write = Write(self.loaded.campaign, author_id, encounter_ids=self.loaded.encounter_ids)
        saving.save(write, step.changes, self.records)
        return write_entry(self.loaded.campaign, step, author_id, before, self.records, automatic=automatic)


def write_entry(
    campaign: Campaign,
    step: Step,
    author_id: int | None,
    before: Records,
    after: Records,
    *,
    automatic: bool = False,
) -> Entry:
    both = before | after
    site = next((key for kind in ("fight:", "place:") for key in both if key.startswith(kind)), "")
    unseen = bool(site) and both[site]["status"] in storage.UNSEEN
    entry = campaign.entries.create(
        key=step.id,
        author_id=author_id,
        fight=site.partition(":")[2],
        parent=step.parent or "",
        automatic=automatic,
        secret=unseen or all(fact.secret for fact in step.facts),
        command=step.command,
        events=records.plain(step.facts),
        changes=records.plain(step.changes),
    )
    ledger.record(entry, step.changes, before, after)
    steps.tell(campaign, [entry])
    return entry
