from django.apps import AppConfig


class GateConfig(AppConfig):
    name = "guidepost.gate"

    def ready(self) -> None:
        from guidepost.gate import quotas

        quotas.enforce()
