from django.apps import AppConfig


class GuidepostConfig(AppConfig):
    name = "guidepost"

    def ready(self) -> None:
        from guidepost import checks  # noqa: F401
