from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns import signals  # noqa: F401
        from campaigns.play import storage
        from campaigns.play.stores import TagStore, WorldStore

        storage.register(WorldStore(), TagStore())
