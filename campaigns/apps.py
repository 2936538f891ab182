from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns import signals, storage  # noqa: F401
        from campaigns.stores import TagStore, WorldStore

        storage.register(WorldStore(), TagStore())
