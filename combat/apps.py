from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns.live import pushes
        from campaigns.play import storage
        from combat.homebrew.stores import MODELS, DesignStore
        from combat.pushes import draw
        from combat.stores import CombatantStore, FightStore

        storage.register(FightStore(), CombatantStore(), *map(DesignStore, MODELS))
        pushes.draw_fights_with(draw)
