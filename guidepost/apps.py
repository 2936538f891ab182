from django.apps import AppConfig
from django.contrib.admin import apps as admin


class GuidepostConfig(AppConfig):
    name = "guidepost"
    default = True

    def ready(self) -> None:
        from guidepost import checks  # noqa: F401


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "guidepost.adminsite.Site"
