"""Who guides: the owner or the computer, and whether the computer plays a Guide's foes."""

import secrets

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.accounts.views import account_first, current_user
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Entry, Role, User
from campaigns.models.history import NOTICE
from campaigns.pages import Page, whereabouts
from campaigns.play import replies, storage, table
from rules.core.facts import Narrated
from rules.core.records import plain
from rules.core.refusal import require
from rules.core.telling import Named

Computer = Campaign.Computer

TAKING = {
    "title": "Take the Guide’s seat?",
    "lead": "You will see every secret: the whole map, the foes and the Guide’s pages. The table is told. "
    "You can still play your hero, and hand the seat back at any time.",
    "button": "Take the seat",
    "to": "owner",
}
LEAVING = {
    "title": "Let the computer guide?",
    "lead": "It reads out areas, starts and ends fights, and plays the foes and every hero with no player. "
    "You and any co-Guides become players, and see no secrets. You can take the seat back at any time.",
    "button": "Let the computer guide",
    "to": "computer",
}


def tell_the_table(campaign: Campaign, line: str, user: User | None = None) -> Entry:
    """Under the lock. It is in the log of wherever the party is, and no Undo takes it back."""
    loaded = storage.load(campaign)
    fight = min(loaded.started, key=lambda each: each.status != "running", default=None)
    campaign.redo_floor = campaign.revision
    return campaign.entries.create(
        key=secrets.token_hex(16),
        author=user,
        fight=fight.key if fight else whereabouts(loaded.state.scene().heroes.values()),
        automatic=True,
        command=NOTICE,
        events=plain([Narrated(line, who=Named("", str(user or "")))]),
    )


def _hand(campaign: Campaign, part: str, line: str, seat: Seat) -> list[Entry]:
    if campaign.computer == part:  # sent twice
        return []
    campaign.computer = part
    campaign.save(update_fields=["computer"])
    return [tell_the_table(campaign, line, seat.membership.user)]


@require_http_methods(["GET", "POST"])
@seated(manager=True)
def guide_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It asks first, since a secret once seen cannot be undone."""
    if not seat.is_owner:
        raise PermissionDenied("Only the campaign’s owner decides who guides.")
    to, rules = request.POST.get("to"), seat.campaign.rules
    if to != "computer" and current_user(request).is_guest:
        return account_first(request)
    if to == "computer" or not seat.campaign.computer_guides:
        require(rules.stand_in.guides, f"The computer cannot guide {rules.name}. It can play the foes.")
    if request.method != "POST":
        context = (TAKING if seat.campaign.computer_guides else LEAVING) | {"back": replies.way_back(request)}
        return Page(seat).render(request, "campaigns/guide_seat.html", context)
    require(to in ("owner", "computer"), "Say who guides: the owner or the computer.")
    with table.locked(seat.campaign) as campaign:
        if not campaign.memberships.filter(pk=seat.membership.pk, role=Role.GUIDE).exists():
            raise PermissionDenied("Your role has just changed. Look again.")
        if to == "computer":
            _hand(campaign, Computer.GUIDE, "{who} hands the Guide’s seat to the computer.", seat)
        elif campaign.computer_guides:
            _hand(campaign, Computer.NOTHING, "{who} takes the Guide’s seat, and sees every secret.", seat)
    # The page that they came from may be a secret one.
    return redirect(Page(Seat(campaign.memberships.get(pk=seat.membership.pk))).table_url)


@require_POST
@seated(guide=True)
def hand_foes(request: HttpRequest, seat: Seat) -> HttpResponse:
    with table.locked(seat.campaign) as campaign:
        require(not campaign.computer_guides, "The computer has just become the Guide.", code="stale")
        if request.POST.get("on"):
            told = _hand(campaign, Computer.FOES, "{who} hands the foes to the computer.", seat)
        else:
            told = _hand(campaign, Computer.NOTHING, "{who} takes the foes back from the computer.", seat)
    return replies.done(request, seat, told)
