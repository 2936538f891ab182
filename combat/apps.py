from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns import live, storage
        from combat.homebrew.stores import MODELS, DesignStore
        from combat.pushes import draw
        from combat.stores import CombatantStore, FightStore

        storage.register(FightStore(), CombatantStore(), *map(DesignStore, MODELS))
        live.draw_fights_with(draw)
