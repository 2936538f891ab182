from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns.play import storage
        from characters.stores import HeroStore, ItemStore

        storage.register(HeroStore(), ItemStore())
