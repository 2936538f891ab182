from typing import Any

import msgspec
from django import forms

from campaigns.forms.fields import OneCard, Squares, offer, struct_fields
from campaigns.forms.plainwords import PlainWords
from campaigns.forms.prefilled import Prefilled
from campaigns.models import Campaign, Invite, Membership
from campaigns.models.campaigns import genre_choices
from rules.core.commands import Choice, Hint
from rules.registry import SYSTEMS


class NewCampaignForm(PlainWords, forms.ModelForm[Campaign]):
    system = OneCard(label="Game", help_text="This cannot be changed later. Its options are in the settings.")

    class Meta:
        model = Campaign
        fields = ("name", "system", "genre", "foe_hp", "typed_dice")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer(self.fields["system"], [Choice(key, each.name, each.blurb) for key, each in SYSTEMS.items()])
        self.fields["system"].initial = self.instance.system
        genre: Any = self.fields["genre"]
        genre.choices = [("", "The game’s own"), *genre_choices().items()]


class CampaignForm(Prefilled, PlainWords, forms.ModelForm[Campaign]):
    """The campaign's own settings, followed by its system's options."""

    class Meta:
        model = Campaign
        fields = ("name", "genre", "foe_hp", "typed_dice", "pace", "patience", "plays_for_absent")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        genre: Any = self.fields["genre"]
        genre.choices, genre.required = genre_choices(), True
        self.fields["pace"].required = False
        self.fields["pace"].help_text = "How long it waits between its steps, for the foes or a companion."
        self.fields["patience"].required = False
        self.fields["patience"].help_text = "It counts from now, and keeps to their standing answers."
        self.options_type = self.instance.rules.options_type
        hints = {name: Hint(initial=value) for name, value in self.instance.options.items()}
        self.option_fields = struct_fields(self.options_type, hints, self.data)
        self.fields.update(self.option_fields)

    def clean_patience(self) -> int:
        given = self.cleaned_data["patience"]
        return int(self.instance.patience if given == "" else given)

    def clean_pace(self) -> int:
        return int(self.cleaned_data["pace"] or self.instance.pace)

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            values = {
                name: self.cleaned_data[name] for name in self.option_fields if self.cleaned_data[name] != ""
            }
            self.instance.options = msgspec.to_builtins(msgspec.convert(values, self.options_type))


class PreferencesForm(Prefilled, forms.ModelForm[Membership]):
    class Meta:
        model = Membership
        fields = ("own_dice",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.subjects = self.instance.campaign.rules.standing
        for subject in self.subjects:
            self.fields[subject.key] = forms.ChoiceField(
                label=subject.label,
                help_text=subject.help,
                choices=[("", "Ask me"), *((way.key, way.label) for way in subject.ways)],
                initial=self.instance.standing_answers.get(subject.key, ""),
                required=False,
            )
        if not self.instance.campaign.typed_dice:
            self.fields["own_dice"].disabled = True
            self.fields["own_dice"].help_text = "Real dice are turned off in the campaign’s settings."

    def clean(self) -> None:
        super().clean()
        chosen = {subject.key: self.cleaned_data.get(subject.key) for subject in self.subjects}
        self.instance.standing_answers = {key: way for key, way in chosen.items() if way}


class InviteForm(forms.ModelForm[Invite]):
    class Meta:
        model = Invite
        fields = ("role",)


class AnswerForm(PlainWords, forms.Form):
    question = forms.CharField()
    option = forms.CharField(required=False)
    squares = Squares(required=False)
    faces = forms.CharField(required=False, max_length=500)
    typed = forms.BooleanField(required=False)

    def clean(self) -> None:
        words = " ".join(self.data.getlist("faces")).replace(",", " ").split()  # type: ignore[attr-defined]
        self.cleaned_data["faces"] = []
        if not self.cleaned_data.get("typed"):
            return
        if not words or not all(word.isdecimal() and len(word) < 6 for word in words):
            self.add_error("faces", "Type the number on each die.")
        else:
            self.cleaned_data["faces"] = [int(word) for word in words]
