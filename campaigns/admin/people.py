"""People in the admin: links that reset a password, and no campaign left without its Guide."""

from collections.abc import Collection
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.accounts import succession, tokens
from campaigns.accounts.views import current_user
from campaigns.admin.base import TrialAdmin
from campaigns.admin.forms import FreshForm, TrialForm
from campaigns.members import seating
from campaigns.members.sharing import Share
from campaigns.models import Campaign, Membership, Role, User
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
            raise Refusal(f"{campaign} needs its Guide. Hand that role over on the campaign’s own page.")


class PersonForm(FreshForm, UserChangeForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].show_hidden_initial = False  # the page must not hold its hash


class NewPersonForm(TrialForm, AdminUserCreationForm):
    """Its memberships can be refused."""


class PeopleAdmin(KeepsGuides, BaseUserAdmin[User]):
    form = PersonForm
    add_form = NewPersonForm
    readonly_fields = ("last_login", "date_joined")
    actions = ("issue_reset_links", "revoke_reset_links")

    @admin.action(description="Issue a link that resets the password", permissions=["change"])
    def issue_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if not current_user(request).is_superuser:
            users = users.filter(is_superuser=False)
        links = []
        for user in users.filter(is_guest=False, is_active=True):
            tokens.revoke(user)
            links.append((user, Share(request, tokens.reset_path(user))))
        if not links:
            messages.error(request, "Pick an active account. A guest gets a personal link from their Guide.")
            return None
        return render(request, "accounts/reset_links.html", {"links": links})

    @admin.action(description="Revoke the links that reset the password", permissions=["change"])
    def revoke_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_guest=False):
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
