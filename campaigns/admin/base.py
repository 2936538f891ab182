"""What the admin's pages share: saving on trial, saving only what was changed, and the bin."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns.admin.forms import FreshForm, FreshLines
from campaigns.models import Campaign, Membership, Role
from campaigns.models.base import KEPT_DELETED
from campaigns.play import table
from rules.core.refusal import Refusal, require


def by_person(user: str) -> list[str]:
    """Search fields for the account that a relation leads to."""
    return [f"{user}__{name}" for name in ("username", "name", "email")]


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(ReadOnly, admin.ModelAdmin[Any]):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with the whole campaign."""
        view = request.resolver_match.url_name if request.resolver_match else ""
        return view in ("campaigns_campaign_delete", "campaigns_campaign_changelist")


class GoesWithItsOwner(ReadOnlyAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with something else, such as a member or an account."""
        view = request.resolver_match.url_name if request.resolver_match else ""
        return not (view or "").startswith(f"{self.opts.app_label}_{self.opts.model_name}_")


class Inline(admin.TabularInline[Any, Any]):
    form = FreshForm
    formset = FreshLines
    extra = 0
    view_on_site = False


def save_row(row: models.Model, fields: list[str] | None = None) -> None:
    """A form skips each constraint that names a field which it lacks, such as a read-only campaign."""
    try:
        row.validate_constraints()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    row.save(update_fields=fields)


class TrialAdmin(admin.ModelAdmin[Any]):
    """Rows and inlines can only be judged together, so they are saved on trial.

    A refusal rolls that back, and the form is shown again with the reason and all that was typed.
    """

    view_on_site = False  # where the admin is a stranger

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            request.refusal = refusal  # type: ignore[attr-defined]
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change=change, **kwargs)
        form.refusal = getattr(request, "refusal", None)  # the admin makes this class for each request
        return form

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.reason)
            return redirect(request.path)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        rows = formset.save(commit=False)
        for row in formset.deleted_objects:
            row.delete()
        # The old Guide steps down before the new one steps up.
        for row in sorted(rows, key=lambda row: isinstance(row, Membership) and row.role == Role.GUIDE):
            save_row(row)


class FreshAdmin(TrialAdmin):
    form = FreshForm
    ordering = ("-id",)
    fixed: tuple[str, ...] = ("campaign",)  # once the row exists

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fixed = [field.name for field in self.opts.fields if obj and field.name in self.fixed]
        return [*fixed, *self.readonly_fields]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        save_row(obj, form.written() if change else None)  # play goes on meanwhile


class ThroughTheBin(TrialAdmin):
    """A deletion is the site's own, which can be taken back. What is in the bin already goes for good."""

    def put_in_bin(self, request: HttpRequest, obj: Any) -> None:
        raise NotImplementedError

    def take_from_bin(self, request: HttpRequest, obj: Any) -> None:
        raise NotImplementedError

    def in_bin(self) -> models.QuerySet[Any]:
        """Without their maps and texts, which a list has no use for."""
        bulky = [f.name for f in self.opts.fields if isinstance(f, models.JSONField | models.TextField)]
        since = timezone.now() - KEPT_DELETED
        rows: models.QuerySet[Any] = self.model._default_manager.filter(deleted__gt=since).defer(*bulky)
        return rows if self.model is Campaign else rows.prefetch_related("campaign")

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(require_POST(self.restore))
        name = f"{self.opts.app_label}_{self.opts.model_name}_restore"
        return [path("<int:pk>/restore/", view, name=name), *super().get_urls()]

    def restore(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        obj = self.in_bin().filter(pk=pk).first()
        try:
            require(obj, "That is no longer in Recently deleted.")
            self.take_from_bin(request, obj)
        except Refusal as refusal:
            messages.error(request, refusal.reason)
        else:
            self.log_change(request, obj, "Restored.")
            messages.success(request, f"“{obj}” is back.")
        return redirect("admin:bin")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        lines, *rest = super().get_deleted_objects([each for each in objs if each.deleted], request)
        kept = [f"{each}, which can be restored for 30 days." for each in objs if not each.deleted]
        gone = ["What follows is in Recently deleted already, and now goes for good."] if lines else []
        return [*kept, *gone, *lines], *rest

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        if not obj.deleted:
            self.put_in_bin(request, obj)
            return
        with table.locked(obj if isinstance(obj, Campaign) else obj.campaign):
            obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        for obj in queryset:
            self.delete_model(request, obj)
