"""People in the admin: links that let them back in, and no campaign left without its Guide."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.accounts import succession, tokens
from campaigns.accounts.views import current_user
from campaigns.admin.base import TrialAdmin
from campaigns.admin.forms import FreshForm, TrialForm
from campaigns.members import seating
from campaigns.members.sharing import Share
from campaigns.models import Campaign, Membership, Role, User
from campaigns.play import table
from rules.core.refusal import Refusal


def _unguided() -> QuerySet[Campaign]:
    return Campaign.objects.exclude(memberships__role=Role.GUIDE)


class KeepsGuides(TrialAdmin):
    """For each form that can change a membership."""

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        before = set(_unguided().values_list("pk", flat=True))
        super().save_model(request, obj, form, change)
        form.unguided = before | ({obj.pk} if isinstance(obj, Campaign) and not change else set())

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        super().save_formset(request, form, formset, change)
        seating.guard_invites(row for row in formset.deleted_objects if isinstance(row, Membership))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if campaign := _unguided().exclude(pk__in=form.unguided).first():
            raise Refusal(f"{campaign} needs its Guide. Use “Choose another Guide” on the campaign’s page.")


class GuideForm(forms.Form):
    person = forms.ModelChoiceField(
        User.objects.none(),
        label="New Guide",
        help_text="Guiding takes an account, so guests are not listed. A Guide sees every secret.",
    )
    leaves = forms.BooleanField(required=False)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.campaign = campaign
        seated = Exists(campaign.memberships.filter(user=OuterRef("pk")))
        able = User.objects.filter(is_guest=False, is_active=True).annotate(seated=seated)
        field: Any = self.fields["person"]
        field.label_from_instance = lambda user: f"{user} ({user.username}){', a member' * user.seated}"
        if old := self._guide():
            able = able.exclude(pk=old.user_id)
            self.fields["leaves"].label = f"{old} leaves the campaign, rather than stay as a co-Guide"
        else:
            del self.fields["leaves"]
        field.queryset = able.order_by("-seated", "username")

    def _guide(self) -> Membership | None:
        return self.campaign.memberships.filter(role=Role.GUIDE).select_related("user").first()

    def save(self) -> Membership:
        with table.locked(self.campaign) as campaign:
            old = self._guide()
            heir, _ = campaign.memberships.get_or_create(user=self.cleaned_data["person"])
            succession.hand_over(heir)
            if old and old != heir and self.cleaned_data.get("leaves"):
                campaign.invites.filter(role=Role.CO_GUIDE).update(revoked=True)  # they may hold a copy
                seating.guard_invites([old])
                old.delete()
        return heir


class PersonForm(FreshForm, UserChangeForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].show_hidden_initial = False  # the page must not hold its hash


class NewPersonForm(TrialForm, AdminUserCreationForm):
    """Its memberships can be refused."""


def _obstacle(user: User, giver: User) -> str:
    """Why this person can have no link to get back in, if so."""
    if user.is_superuser and not giver.is_superuser:
        return "only a superuser can let another back in"
    if not user.is_active:
        return "tick “Active” on their page first"
    if user.is_guest and user.is_staff:
        return "staff need a password, so untick “Guest” on their page first"
    if any(member.claim_token for member in user.memberships.all()):
        return "their imported seat has its own, on the campaign’s Members page"
    return ""


class PeopleAdmin(KeepsGuides, BaseUserAdmin[User]):
    form = PersonForm
    add_form = NewPersonForm
    change_form_template = "admin/person_form.html"
    readonly_fields = ("last_login", "date_joined")
    actions = ("issue_links", "revoke_links")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("memberships__campaign")

    @admin.display(description="name at the table", ordering=Coalesce(NullIf("name", Value("")), "username"))
    def known_as(self, user: User) -> str:
        return str(user)

    def campaigns(self, user: User) -> str:
        return ", ".join(sorted(member.campaign.name for member in user.memberships.all()))

    @admin.action(description="Give them a link to get back in", permissions=["change"])
    def issue_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        links = []
        for user in users:
            if obstacle := _obstacle(user, current_user(request)):
                messages.error(request, f"{user} gets no link: {obstacle}.")
            elif user.is_guest:
                path = reverse("guest-sign-in", args=[seating.link_after_loss(user)])
                links.append((user, Share(request, path)))
            else:
                tokens.revoke(user)
                links.append((user, Share(request, tokens.reset_path(user))))
        return render(request, "accounts/way_back.html", {"links": links}) if links else None

    @admin.action(description="Revoke their links to get back in", permissions=["change"])
    def revoke_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            tokens.revoke(user)
        messages.success(request, "Those links no longer work.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The page that asks names each new Guide. With nobody to take over, it refuses."""
        lines, counts, permissions, protected = super().get_deleted_objects(objs, request)
        for campaign in (campaign for user in objs for campaign in succession.guided_by(user)):
            if heirs := succession.heirs(campaign, list(objs)):
                lines.append(f"{campaign} is kept, and {heirs[0]} becomes its Guide.")
            else:
                protected.append(f"{campaign}, in which nobody else could guide. Delete it, or add a member.")
        return lines, counts, permissions, protected

    @transaction.atomic
    def _delete(self, request: HttpRequest, users: Collection[User]) -> None:
        seating.lock_tables(*users)
        for user in users:
            for campaign in succession.guided_by(user):
                succession.hand_over(heir := succession.heirs(campaign, users)[0])
                messages.info(request, f"{heir} is now the Guide of {campaign}.")
        seating.guard_invites(Membership.objects.filter(user__in=users))
        User.objects.filter(pk__in=[user.pk for user in users]).delete()

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self._delete(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._delete(request, list(queryset))
