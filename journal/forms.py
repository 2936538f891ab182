from collections.abc import Mapping
from datetime import datetime, time, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms
from django.forms.utils import from_current_timezone
from django.utils import timezone

from campaigns.forms.fields import offer
from campaigns.forms.prefilled import Prefilled
from campaigns.models import Campaign, Membership
from campaigns.models.campaigns import GUIDES
from campaigns.pictures import uploads
from journal import shelves, syntax, vetting
from journal.models import TEXT_LENGTH, TITLE_LENGTH, Audience, JournalPage, Kind, Night, zones
from journal.readers import Reader
from rules.core.commands import Choice
from rules.core.refusal import Refusal
from rules.text.words import listed


class _Line(forms.CharField):
    def to_python(self, value: Any) -> str:
        return syntax.one_line(super().to_python(value) or "")


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        return syntax.tidy(super().to_python(value) or "")


class PageForm(forms.Form):
    base = forms.CharField(widget=forms.HiddenInput, required=False)
    seen = forms.DateTimeField(
        widget=forms.HiddenInput, required=False, initial=lambda: timezone.now().isoformat()
    )
    title = _Line(
        max_length=TITLE_LENGTH,
        validators=JournalPage._meta.get_field("title").validators[:1],
        error_messages={"required": "Give the page a title."},
    )
    kind = forms.ChoiceField(choices=Kind.choices, initial=Kind.NOTE)
    text = _Text(required=False, strip=False, widget=forms.Textarea({"rows": 10}))
    chapter = _Line(
        max_length=TITLE_LENGTH,
        required=False,
        help_text="Pages with a chapter are listed in the contents, and lead to one another.",
        widget=forms.TextInput({"list": "chapters"}),
    )
    picture = forms.FileField(
        label="Add a picture",
        required=False,
        help_text=f"{uploads.HELP} It goes at the end of the text.",
        widget=forms.FileInput({"accept": uploads.ACCEPT}),
        error_messages=uploads.FILE_ERRORS,
    )

    def __init__(self, reader: Reader, *args: Any, page: JournalPage | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        page, kind = page or JournalPage(author_id=reader.user_id), cast(Any, self.fields["kind"])
        has_notebook = Campaign.objects.get(pk=reader.campaign_id).rules.has_notebook
        unused = set() if has_notebook else {each.kind for each in shelves.NOTEBOOK} - {page.kind}
        kind.widget.choices = [
            each for each in Kind.choices if reader.may_make(page, each[0]) and each[0] not in unused
        ]
        if not reader.guide or (self.is_bound and "chapter" not in self.data):
            del self.fields["chapter"]

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        if "%%" in title:
            raise forms.ValidationError("A title cannot hide words. Put %%comments%% in the text.")
        return title

    def clean_text(self) -> str:
        """Not `max_length`, with which a browser cuts a paste short without a word."""
        text: str = self.cleaned_data["text"]
        if len(text) > TEXT_LENGTH:
            raise forms.ValidationError(
                f"That is {len(text):,} characters, and a page holds {TEXT_LENGTH:,}. Split it in two."
            )
        try:
            vetting.must_be_sound(self.cleaned_data.get("kind", ""), text)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason) from None
        return text


class EditForm(Prefilled, PageForm):
    def stored(self) -> Mapping[str, Any]:
        """The text is merged word by word instead."""
        return {name: self.initial[name] for name in ("title", "kind", "chapter") if name in self.fields}


class AudienceForm(forms.Form):
    audience = forms.ChoiceField(label="Who can read it", widget=forms.RadioSelect)
    chosen = forms.MultipleChoiceField(
        label="Which players",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those players has left the campaign. Choose again."},
    )

    def __init__(self, reader: Reader, data: Any = None, page: JournalPage | None = None) -> None:
        initial: dict[str, Any] = {"audience": Audience.GUIDES if reader.guide else Audience.ALL}
        if page and data is None:
            chosen = [str(member.pk) for member in page.chosen.all() if member.pk != reader.member_id]
            alone = page.audience == Audience.CHOSEN and not chosen
            initial = {"audience": Audience.GUIDES if alone else page.audience, "chosen": chosen}
        super().__init__(data, initial=initial)
        self.reader = reader
        players = Membership.objects.filter(~GUIDES, campaign=reader.campaign_id)
        players = players.exclude(pk=reader.member_id).select_related("user").order_by("id")
        self.players = {str(member.pk): member for member in players}
        labels = dict(Audience.choices) | ({} if reader.guide else {"guides": "Me and the Guides"})
        if not self.players:
            del labels[Audience.CHOSEN]
        offer(self.fields["audience"], [Choice(value, label) for value, label in labels.items()])
        offer(self.fields["chosen"], [Choice(key, str(member)) for key, member in self.players.items()])

    def clean(self) -> None:
        if self.cleaned_data.get("audience") == Audience.CHOSEN and self.cleaned_data.get("chosen") == []:
            self.add_error("chosen", "Tick at least one player.")

    @property
    def readers(self) -> str:
        """Who can read the page now, unless everyone can."""
        chosen = [str(self.players[key]) for key in self.initial["chosen"] if key in self.players]
        return listed([*chosen, "the Guides"] if self.reader.guide else ["you", *chosen, "the Guides"])

    @property
    def choice(self) -> tuple[str, list[Membership]]:
        return self.cleaned_data["audience"], [self.players[key] for key in self.cleaned_data["chosen"]]


def _zone_choices() -> list[tuple[str, str]]:
    return [("", "Pick your time zone"), *((zone, zone.replace("_", " ")) for zone in zones())]


class PlanForm(Prefilled, forms.Form):
    date = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    zone = forms.ChoiceField(
        label="Your time zone",
        choices=_zone_choices,
        help_text="Everyone else sees the date in their own.",
        widget=forms.Select({"data-own-zone": True}),
        error_messages={"required": "Pick the time zone that this time is in."},
    )
    hours = forms.IntegerField(label="About how many hours", min_value=1, max_value=24)
    place = _Line(label="Where", max_length=200, required=False, help_text="An address, or a call’s link.")

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if not {"date", "time", "zone"} <= data.keys():
            return
        now, local = timezone.now(), datetime.combine(data["date"], data["time"])
        if local.year > now.year + 10:
            self.add_error("date", "That is more than ten years away. Check the year.")
            return
        try:
            with timezone.override(data["zone"]):
                data["when"] = from_current_timezone(local)
        except forms.ValidationError:
            reason = f"The clocks change in {data['zone']} that night, and skip or repeat {local:%H:%M}."
            self.add_error("time", f"{reason} Pick another time.")
            return
        if data["when"] < now - timedelta(hours=12):
            self.add_error("date", "That date has passed.")


def proposal(campaign: Campaign) -> dict[str, Any]:
    """The next date as it stands, or else the last one's weekday and hour, whatever the clocks have done."""
    last: Night | None = campaign.nights.exclude(planned=None).order_by("started", "planned").last()
    last = campaign.nights.filter(started=None).first() or last
    if last is None or last.local is None:
        return {"time": time(19), "hours": 4}
    local, today = last.local, timezone.now().astimezone(ZoneInfo(last.zone)).date()
    if last.started or last.missed:
        local += timedelta(weeks=max(1, (today - local.date()).days // 7 + 1))
    when = {"date": local.date(), "time": local.time(), "zone": last.zone}
    return when | {"hours": last.hours, "place": last.place}
