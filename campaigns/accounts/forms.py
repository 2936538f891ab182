"""The forms of a person's own account."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UsernameField,
)
from django.contrib.auth.password_validation import validate_password
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from campaigns.accounts import succession
from campaigns.forms.plainwords import PlainWords
from campaigns.forms.prefilled import Prefilled
from campaigns.members import seating
from campaigns.models import Campaign, Membership, User
from campaigns.models.accounts import USERNAME_TAKEN, digest
from rules.core.stored import NAME_LENGTH

AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}  # by a phone's keyboard
WRONG_PASSWORD = "That is not your password. Type it again."
WEAK_PASSWORDS = {
    "password_too_short": "That is too short. Use at least 8 characters.",
    "password_too_common": "That password is too common, so it is easy to guess. Try a few unrelated words.",
    "password_entirely_numeric": "Digits alone are easy to guess. Add some letters.",
    "password_too_similar": "That is too like your username or email address. Try a few unrelated words.",
}


class TwoPasswords(PlainWords):
    """For Django's forms that ask for a new password twice."""

    stem = "password"
    error_messages: Any = {
        "password_mismatch": "The two passwords differ. Type the same one twice.",
        "password_incorrect": WRONG_PASSWORD,
    }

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
            self.add_error(f"{self.stem}1", WEAK_PASSWORDS[str(error.error_list[0].code)])


class SignInForm(PlainWords, AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not go together. Capitals count in the password.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(AS_TYPED)


class SignUpForm(TwoPasswords, BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "name")
        field_classes = {"username": UsernameField}
        widgets = {"username": forms.TextInput(AS_TYPED)}
        help_texts = {
            "username": "To sign in with. No spaces.",
            "name": "What the others see. If you leave it empty, that is your username, up to any @.",
        }
        error_messages = {"username": {"invalid": "Use only letters, digits and . _ - + @, with no spaces."}}

    def create(self, use_up: Callable[[], object]) -> User | None:
        """`use_up` spends the link that allows the account, or raises. Sign-ups take turns around it."""
        user = self.instance
        guest_session_hash = user.get_session_auth_hash()
        self.save(commit=False)  # hashing is slow, so it comes before the lock
        if user.is_guest:
            user.guest_session_hash, user.first_password = guest_session_hash, digest(user.password)
            user.is_guest, user.link_digest = False, ""
        with transaction.atomic():
            # The one row that stands for all users, of whom there may be none yet.
            ContentType.objects.select_for_update(no_key=True).get(app_label="campaigns", model="user")
            if User.called(user.username).exclude(pk=user.pk).exists():
                self.add_error("username", USERNAME_TAKEN)
                return None
            use_up()
            user.save()
        return user


class GuestSignUpForm(Prefilled, SignUpForm):
    pass


class GuestForm(PlainWords, forms.Form):
    words = {"name": {"required": "Type a name, so that the others know who you are."}}

    name = forms.CharField(
        label="Your name", max_length=NAME_LENGTH, help_text="What the others at the table call you."
    )


class NameForm(Prefilled, PlainWords, forms.ModelForm[User]):
    words = GuestForm.words

    class Meta:
        model = User
        fields = ("name",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = self.instance.is_guest  # who has no username to show instead
        if str(self.instance) != self.instance.name:
            self.fields["name"].help_text = f"The others see you as {self.instance}."


class ConfirmedForm(PlainWords, forms.Form):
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
            raise forms.ValidationError(WRONG_PASSWORD)


class EmailForm(Prefilled, ConfirmedForm):
    words = {"email": {"invalid": "That is not a whole email address. It should look like ada@example.org."}}

    def __init__(self, user: User, data: Any) -> None:
        sent = "Used only to reset your password, and to tell you of your turn if you ask for that."
        use = sent if settings.EMAIL_HOST else "Only the admin sees it."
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
            )
        self.words = {name: {"required": "Say what becomes of this campaign."} for name in fields}
        super().__init__(user, data, fields)

    @transaction.atomic
    def save(self) -> bool:
        """Does nothing if a role or a member has changed since the form was checked."""
        seating.lock_tables(self.user)
        if DeleteAccountForm(self.user, None).fates != self.fates:
            return False
        for name, (campaign, heirs) in self.fates.items():
            if self.cleaned_data[name] == "delete":
                campaign.delete()
            else:
                succession.hand_over(heirs[self.cleaned_data[name]])
        User.objects.filter(pk=self.user.pk).delete()
        return True


class ForgotForm(PlainWords, forms.Form):
    who = forms.CharField(label="Username or email address", max_length=254, widget=forms.TextInput(AS_TYPED))


class NewPasswordForm(TwoPasswords, SetPasswordForm):  # type: ignore[type-arg]
    stem = "new_password"


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    pass
