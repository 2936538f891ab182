"""The forms of a person's own account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.contrib.auth.password_validation import validate_password
from django.db import transaction

from campaigns import succession
from campaigns.models import Campaign, Membership, User
from rules.scene import NAME_LENGTH


class TwoPasswords(forms.BaseForm):
    """For Django's forms that ask for a new password twice."""

    stem = "password"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        first, second = self.fields[f"{self.stem}1"], self.fields[f"{self.stem}2"]
        first.help_text = "At least 8 characters, and not a common one."  # Django's fills a phone's screen
        second.help_text, second.label = "", f"{first.label} again"

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        """Django puts every fault under the second field. The first fault, by the first field, will do."""
        try:
            if password := self.cleaned_data.get(f"{self.stem}2"):
                validate_password(password, user)
        except forms.ValidationError as error:
            self.add_error(f"{self.stem}1", error.messages[0])


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not go together. Capitals count in both.",
    }


class SignUpForm(TwoPasswords, UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "name")
        help_texts = {"username": "To sign in with. No spaces.", "name": "What the others see. Optional."}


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


class NewPasswordForm(TwoPasswords, SetPasswordForm):  # type: ignore[type-arg]
    stem = "new_password"


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    pass
