"""The campaign's history, with undo and redo."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import coaching
from campaigns.live.visits import Shown, Visit, live
from campaigns.members.seats import Seat, seated
from campaigns.models import Entry
from campaigns.play import replies, table
from campaigns.play import undo as undoing
from campaigns.snapshots import entries_for, signed
from rules.text.words import count

PAGE_LENGTH = 40


@live
def history(visit: Visit) -> Shown:
    page, before = visit.page(), visit.query.get("before", "")[:32].replace("\0", "")
    entries = entries_for(page.campaign, guide=page.is_guide)
    if before and (last := entries.filter(key=before).first()):
        entries = entries.filter(id__lt=last.pk)
    log = signed(entries, PAGE_LENGTH + 1, guide=page.is_guide)
    older = log[PAGE_LENGTH - 1].key if len(log) > PAGE_LENGTH else None
    main = page.draw(
        "campaigns/history.html", log=log[:PAGE_LENGTH], older=older, newer=bool(before), undo=page.undo
    )
    return Shown("History", page.frame(visit.path, visit.match) | {"main": main})


def _summary(seat: Seat, verb: str, entry: Entry, notices: list[Entry]) -> str:
    dropped = sum(event.kind == "dropped" for each in notices for event in each.seen(guide=seat.is_guide))
    cost = f" That cancels {count(dropped, 'open question')}." if dropped else ""
    return f"{verb}: {entry.headline(guide=seat.is_guide)}{cost}"


@require_POST
@seated()
def undo(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if seat.rewinds and seat.campaign.waiting.filter(key=key).exists():
        return replies.done(request, seat, table.take_back(seat, key).entries)
    with coaching.doing(seat, "undo", {}):
        entry, notices = undoing.undo(seat, key)
    # With no Guide, the page of a fight that is gone leads back to the map.
    kinds = ("hero",) if seat.campaign.computer_guides else ("hero", "fight")
    unmade = any(change.before is None and change.kind in kinds for change in entry.changed)
    go = seat.campaign.get_absolute_url() if unmade else ""
    return replies.done(request, seat, notices, text=_summary(seat, "Undone", entry, notices), go=go)


@require_POST
@seated()
def redo(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if not seat.rewinds:
        raise PermissionDenied("Only the Guide or the campaign’s owner can redo.")
    entry, notices = undoing.redo(seat, key)
    return replies.done(request, seat, notices, text=_summary(seat, "Redone", entry, notices))
