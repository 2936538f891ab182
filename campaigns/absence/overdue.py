"""The computer answers, or plays a turn, once a wait's deadline has passed.

It finds the wait again under the lock if anything was written meanwhile, so of two workers one does it.
"""

import logging
import secrets

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaigns.absence import deadlines
from campaigns.members.guiding import tell_the_table
from campaigns.members.seats import AbsentSeat
from campaigns.models import Campaign, Membership, Wait
from campaigns.models.history import NOTICE
from campaigns.play import table
from campaigns.play.dice import fair_die
from campaigns.play.storage import Loaded
from campaigns.play.stored import Outcome, StoredTable
from campaigns.transactions import OUTAGE
from rules.computer.absence import play_turn
from rules.computer.beats import ask_anew
from rules.computer.companions import PlayForAbsent
from rules.core.dice import Die

log = logging.getLogger(__name__)

AT_ONCE = 10  # waits in one tick, so that the computer's other steps are not kept waiting
DESERTED = (
    "Nobody seems to be here, so the computer plays no further. Do anything, even roll a die, and it goes on."
)


class Deserted(Exception):
    """The computer steps in only so that somebody else can play on."""


def _overdue() -> QuerySet[Wait]:
    return Wait.objects.filter(deadline__lte=timezone.now(), campaign__patience__gt=0, campaign__deleted=None)


def _must_have_company(loaded: Loaded) -> None:
    """Somebody with a part in the game has neither run out of time nor been stood in for since they acted."""
    campaign, scene = loaded.campaign, loaded.state.scene()
    late = set(_overdue().filter(campaign=campaign).values_list("member", flat=True))
    heroes = (hero.id for hero in scene.heroes.values() if hero.status != "dead")
    playing = {loaded.players[hero] for hero in heroes if not scene.is_companion(hero)}
    for member in campaign.memberships.filter(absent=False).exclude(pk__in=late - {None}):
        if None not in late if member.guides else member.pk in playing:
            return
    raise Deserted


def _turn(stored: StoredTable, wait: Wait, key: str) -> bool:
    """At most one round goes by without a person, even if someone who has left is never waited for."""
    fight, attended = stored.table.scene().the_fight(), stored.loaded.campaign.attended
    earlier = deadlines.turns_played(wait).filter(Q(created__gt=attended) if attended else Q())
    if earlier.exclude(command__round=fight.round).exists():
        raise Deserted
    stored.table.players.is_a_turn = True
    return play_turn(stored.table, key, PlayForAbsent(hero=wait.hero, round=fight.round, stamp=fight.stamp))


def _end(stored: StoredTable, wait: Wait, key: str) -> bool:
    _must_have_company(stored.loaded)
    stored.table.players.absent = {wait.hero or (wait.member.person if wait.member else "")}
    return _turn(stored, wait, key) if wait.what == Wait.What.TURN else ask_anew(stored.table, key)


def _say_so(campaign: Campaign, revision: int) -> None:
    """Once, and only if nothing has happened since `revision`."""
    latest = campaign.entries.filter(undone=None).order_by("id").last()
    if not (latest and latest.command == NOTICE and latest.author_id is None):
        with table.writing(campaign) as writer:
            if writer.campaign.revision == revision + 1:
                tell_the_table(writer.campaign, DESERTED)


def step_in(wait: Wait, die: Die = fair_die) -> None:
    """If it cannot, it tries again after the campaign's next write."""
    campaign, revision = wait.campaign, wait.campaign.revision
    seat, key = AbsentSeat(Membership(campaign=campaign), wait=wait), secrets.token_hex(16)

    def run(fresh: Campaign, load: table.Load) -> StoredTable | Outcome:
        if _overdue().filter(pk=wait.pk).exists():
            stored = StoredTable(seat, load(fresh, wait.site, ()), die)
            if _end(stored, wait, key):
                return stored
        return Outcome([])

    try:
        table.play(seat, run)
    except Deserted:
        _say_so(campaign, revision)
    except OUTAGE:
        raise
    except Exception:  # one campaign that cannot be played must not stop the rest
        if _overdue().filter(pk=wait.pk).exists():
            log.exception("The computer could not stand in for the absent in campaign %s.", campaign.pk)
    Wait.objects.filter(pk=wait.pk).update(tried=revision)


def step_in_for_the_absent(die: Die = fair_die) -> None:
    untried = _overdue().filter(Q(tried=None) | Q(tried__lt=F("campaign__revision")))
    for wait in untried.select_related("campaign", "member").order_by("deadline", "id")[:AT_ONCE]:
        step_in(wait, die)
