"""The admin's front page, grouped by what an admin comes to do, and its pages that are of no one model."""

from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from guidepost.hosting.datadir import BACKUPS

GROUPS = {
    "People": "user membership invite invitation token",
    "Campaigns": "campaign character item loottag journalpage chatline night",
    "Places and encounters": "place resident encounter combatant beast savedencounter homebrewrule",
}
REST = "Behind the scenes"
MOST_DELETED = 200  # of each kind


class Site(admin.AdminSite):
    site_header = site_title = "Guidepost admin"
    index_title = "Put a mistake right"
    index_template = "admin/front.html"
    login_template = "accounts/admin_sign_in.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        if app_label:
            return apps
        left = {each["object_name"].lower(): each for app in apps for each in app["models"]}
        groups = {
            name: [left.pop(key) for key in keys.split() if key in left] for name, keys in GROUPS.items()
        }
        groups[REST] = sorted(left.values(), key=lambda each: each["name"])
        return [
            {
                "name": name,
                "app_label": f"group-{number}",
                "app_url": models[0]["admin_url"],
                "models": models,
            }
            for number, (name, models) in enumerate(groups.items())
            if models
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().login(request, {"demo": settings.DEMO})

    def get_urls(self) -> list[Any]:
        own = [
            path("deleted/", self.admin_view(self.show_bin), name="bin"),
            path("backups/", self.admin_view(self.show_backups), name="backups"),
        ]
        return [*own, *super().get_urls()]

    def show_bin(self, request: HttpRequest) -> HttpResponse:
        found = []
        for page in self._registry.values():
            if hasattr(page, "in_bin") and page.has_change_permission(request):
                found += [(row, page.opts) for row in page.in_bin().order_by("-deleted")[:MOST_DELETED]]
        found.sort(key=lambda each: each[0].deleted, reverse=True)
        context = {"title": "Recently deleted", "found": found}
        return render(request, "admin/bin.html", self.each_context(request) | context)

    def show_backups(self, request: HttpRequest) -> HttpResponse:
        """No download: a backup opens every account."""
        if not request.user.is_superuser:
            raise PermissionDenied
        folder = settings.DATA_DIR / BACKUPS
        stats = ((file, file.stat()) for file in folder.glob("*.zip"))
        found = [(datetime.fromtimestamp(stat.st_mtime, UTC), file, stat.st_size) for file, stat in stats]
        context = {"title": "Backups", "found": sorted(found, reverse=True), "folder": folder}
        context["example"] = max(folder.glob("daily-*.zip"), default=folder / "daily-DATE.zip")
        return render(request, "admin/backups.html", self.each_context(request) | context)
