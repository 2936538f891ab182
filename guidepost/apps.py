from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class GuidepostConfig(AppConfig):
    name = "guidepost"

    def ready(self) -> None:
        from guidepost import checks  # noqa: F401
        from guidepost.backups.writing import before_migrating

        pre_migrate.connect(before_migrating, sender=apps.get_app_config("campaigns"))  # once, not per app
