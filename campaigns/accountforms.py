"""The forms of a person's own account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.db import transaction

from campaigns import succession
from campaigns.models import Campaign, Membership, User
from rules.scene import NAME_LENGTH


def _reword(form: forms.BaseForm, stem: str, again: str) -> None:
    """Django's own help for a new password is a list that fills a phone's screen."""
    form.fields[f"{stem}1"].help_text = "At least 8 characters, and not a common one."
    form.fields[f"{stem}2"].help_text, form.fields[f"{stem}2"].label = "", again


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "name")
        help_texts = {"username": "To sign in with. No spaces.", "name": "What the others see. Optional."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, "password", "Password again")


class GuestForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=NAME_LENGTH, help_text="What the others at the table call you."
    )


class NameForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ("name",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = self.instance.is_guest  # who has no username to show instead


class ConfirmedForm(forms.Form):
    """Asks for the password last, so that a phone left on the table is not enough. Guests have none."""

    def __init__(self, user: User, data: Any, fields: dict[str, forms.Field]) -> None:
        super().__init__(data)
        self.user = user
        self.fields.update(fields)
        if not user.is_guest:
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            self.fields["password"] = forms.CharField(label="Your password", strip=False, widget=widget)

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(ConfirmedForm):
    def __init__(self, user: User, data: Any) -> None:
        use = "Used only to reset your password." if settings.EMAIL_HOST else "Only the admin sees it."
        email = forms.EmailField(
            label="Email address",
            required=False,
            max_length=254,
            initial=user.email,
            help_text=f"{use} Leave it empty to remove it.",
        )
        super().__init__(user, data, {"email": email})


class DeleteAccountForm(ConfirmedForm):
    """A Guide says what becomes of each campaign: nothing is handed over or deleted by default."""

    def __init__(self, user: User, data: Any) -> None:
        self.fates: dict[str, tuple[Campaign, dict[str, Membership]]] = {}
        fields: dict[str, forms.Field] = {}
        for campaign in succession.guided_by(user):
            name = f"campaign-{campaign.pk}"
            heirs = {str(heir.pk): heir for heir in succession.heirs(campaign)}
            self.fates[name] = campaign, heirs
            choices = [(key, f"Make {heir} its Guide") for key, heir in heirs.items()]
            fields[name] = forms.ChoiceField(
                label=f"You guide {campaign}",
                choices=[("", "Choose…"), *choices, ("delete", "Delete it, for everyone")],
                help_text="A new Guide sees all its secrets."
                if heirs
                else "Nobody else in it has an account.",
                error_messages={"required": "Say what becomes of this campaign."},
            )
        super().__init__(user, data, fields)

    @transaction.atomic
    def save(self) -> bool:
        """Does nothing if a role or a member has changed since the form was checked."""
        list(Campaign.objects.select_for_update().filter(memberships__user=self.user).order_by("id"))
        if DeleteAccountForm(self.user, None).fates != self.fates:
            return False
        for name, (campaign, heirs) in self.fates.items():
            if self.cleaned_data[name] == "delete":
                campaign.delete()
            else:
                succession.hand_over(heirs[self.cleaned_data[name]])
        User.objects.filter(pk=self.user.pk).delete()
        return True


class ForgotForm(forms.Form):
    who = forms.CharField(label="Username or email address", max_length=254)


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, "new_password", "New password again")


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    pass
