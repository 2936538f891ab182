"""The editor of one power, of a bestiary entry or of a foe that is already in an encounter or a place."""

from collections.abc import Mapping
from typing import Any

from django.forms import Field
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaigns.forms.fields import given_values, struct_fields
from campaigns.forms.prefilled import SHOWN, held
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play import replies, table
from campaigns.play.commandforms import EditForm
from campaigns.play.views import submission_key
from library.views.homebrew import Card, headed
from rules.core.commands import Hint
from rules.core.refusal import Refusal
from rules.homebrew.designs import Design
from rules.homebrew.editing import draft_of, edited_fields
from rules.homebrew.powers import SavePower, holder_of


class PowerForm(EditForm):
    def __init__(self, makes: type[Design], entry: str, foe: str, *args: Any, **kwargs: Any) -> None:
        self.makes, self.entry, self.foe = makes, entry, foe
        super().__init__(SavePower, *args, **kwargs)

    def make_fields(self, data: Mapping[str, Any]) -> dict[str, Field]:
        own = struct_fields(self.makes, self.hints, data, edited_fields(self.makes))
        return struct_fields(SavePower, {}, data, ["power"]) | own

    def make_command(self, values: dict[str, Any]) -> SavePower:
        return SavePower(entry=self.entry, foe=self.foe, power=values.pop("power", ""), values=values)


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def edit(request: HttpRequest, seat: Seat, entry: str = "", key: str = "", foe: str = "") -> HttpResponse:
    if (makes := seat.campaign.rules.workshop.power) is None:
        raise Http404
    if request.method == "POST":
        with held(seat.campaign):
            return _edit(request, seat, makes, entry, key, foe)
    return _edit(request, seat, makes, entry, key, foe)


def _edit(
    request: HttpRequest, seat: Seat, makes: type[Design], entry: str, key: str, foe: str
) -> HttpResponse:
    page, sent = Page(seat, key), request.method == "POST"
    data = request.POST if sent else request.GET
    try:
        holder = holder_of(page.scene, entry, foe)
    except Refusal as refusal:
        raise Http404 from refusal
    old = next((each for each in holder.powers if each.name == data.get("power")), None)
    stored = {name: getattr(old, name) for name in edited_fields(makes)} if old else {}
    values = given_values(makes, data) if sent or "redraw" in data else stored
    draft = draft_of(makes, values)
    idle = draft.idle()
    hints = draft.hints(page.scene) | {name: Hint(hidden=True) for name in idle}
    values = values | {"power": old.name if old else ""}  # one that was removed meanwhile is added anew
    if entry:
        back = f"{reverse('homebrew', args=[seat.campaign.pk])}#design-{entry}"
    else:
        back = (
            f"{reverse('place' if page.scene.exploring else 'fight', args=[seat.campaign.pk, key])}?by={foe}"
        )
    if sent:  # the fields that were out of sight are not this person's to change
        values = {name: value for name, value in values.items() if name not in idle}
        values |= {name: value for name, value in stored.items() if name in idle} | {
            SHOWN: data.get(SHOWN, "")
        }
        form = PowerForm(makes, entry, foe, hints, values, stored=stored)
        if form.is_valid():
            try:
                outcome = table.submit(seat, form.command, key=submission_key(request), fight=key or None)
                return replies.done(request, seat, outcome.entries, go=back)
            except Refusal as refusal:
                form.refuse(refusal)
    else:
        form = PowerForm(makes, entry, foe, hints, initial=values, stored=stored)
    context = {
        "action": request.path,
        "back": back,
        "title": f"{'Edit a' if old else 'New'} power of {getattr(holder, 'true_name', '') or holder.name}",
        "form": form,
        "fields": headed(form, draft),
        "card": Card.of(page.scene, draft.tidied()),
    }
    return page.render(request, "library/homebrew/edit.html", context, replies.UNPROCESSABLE if sent else 200)
