"""Taking in many heroes at once: paste or upload, look at the preview, confirm."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play import replies, table
from campaigns.play.views import submission_key
from rules.core.refusal import Refusal
from rules.heroes.rosters import Rostering
from rules.text import spreadsheets

ENCODINGS = {
    "": "Unicode, or Western European (Windows)",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
}


class RosterForm(forms.Form):
    text = forms.CharField(
        label="Paste the cells, with their headings",
        required=False,
        strip=False,  # an empty first row still has its number
        widget=forms.Textarea({"rows": 7, "wrap": "off", "spellcheck": "false"}),
    )
    file = forms.FileField(
        label="Or upload a CSV file",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv,text/plain"}),
        error_messages={"empty": "That file is empty. Pick another."},
    )
    encoding = forms.ChoiceField(label="The file’s encoding", choices=ENCODINGS, required=False)


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    system = page.system
    if not isinstance(system, Rostering):
        raise Http404
    form = RosterForm(request.POST.copy(), request.FILES) if request.method == "POST" else RosterForm()
    example = system.roster_example
    context: dict[str, Any] = {
        "form": form,
        "columns": example,
        "example": zip(*example.values(), strict=True),
    }
    if form.is_valid():
        text, upload = form.cleaned_data["text"], form.cleaned_data["file"]
        try:
            if upload:
                data = upload.read(spreadsheets.MAX_BYTES + 1)
                text, guess = spreadsheets.decode(data, form.cleaned_data["encoding"])
                context["guess"] = guess and ENCODINGS.get(guess, guess)
                # Shown in the box, where a bad row can be mended.
                form.data["text"] = text.replace("\x00", "")  # type: ignore[index]
            found = system.read_roster(text, page.scene)
            if "confirm" in request.POST:
                fight = page.current_fight.key if page.current_fight else None
                outcome = table.submit(seat, system.enrol(found), key=submission_key(request), fight=fight)
                told = outcome.entries[0].headline(guide=True)
                return replies.done(request, seat, go=seat.campaign.get_absolute_url(), text=told)
            context |= {"roster": found, "text": text, "updates": any(each.known for each in found.entrants)}
        except Refusal as refusal:
            form.add_error("file" if upload else "text", refusal.reason)
    return page.render(
        request, "characters/roster.html", context, replies.UNPROCESSABLE if form.errors else 200
    )
