"""A campaign's own names for the book's gear."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Hint, Hints
from rules.core.scene import AnyScene
from rules.core.stored import NAME_LENGTH
from rules.easyplay.names import NAMES, book_name
from rules.homebrew.genre import OwnGenre

Called = Annotated[str, Meta(max_length=NAME_LENGTH)]


class GenreNames(OwnGenre, frozen=True, kw_only=True, tag="genre"):
    advice = "Give your setting a name, and its own words for the book’s gear, consumables and loot."
    headings = {"unarmed": "Weapons", "unarmored": "Armour", "healing_salve": "Consumables"}

    unarmed: Annotated[Called, Meta(title="Unarmed Strike")] = ""
    improvised: Annotated[Called, Meta(title="Improvised Tool")] = ""
    thrown: Annotated[Called, Meta(title="Thrown weapon")] = ""
    ranged: Annotated[Called, Meta(title="Ranged Weapon")] = ""
    light_melee: Annotated[Called, Meta(title="Light Melee")] = ""
    heavy_melee: Annotated[Called, Meta(title="Heavy Melee")] = ""
    unarmored: Annotated[Called, Meta(title="Unarmored")] = ""
    light_armor: Annotated[Called, Meta(title="Light Armor")] = ""
    medium_armor: Annotated[Called, Meta(title="Medium Armor")] = ""
    heavy_armor: Annotated[Called, Meta(title="Heavy Armor")] = ""
    shield: Annotated[Called, Meta(title="Shield")] = ""
    healing_salve: Annotated[Called, Meta(title="Healing Salve")] = ""
    focus_elixir: Annotated[Called, Meta(title="Focus Elixir")] = ""
    fire_oil: Annotated[Called, Meta(title="Fire Oil")] = ""
    flash_powder: Annotated[Called, Meta(title="Flash Powder")] = ""
    smoke_vial: Annotated[Called, Meta(title="Smoke Vial")] = ""
    skeleton_key: Annotated[Called, Meta(title="Skeleton Key")] = ""
    grapple_hook: Annotated[Called, Meta(title="Grapple Hook")] = ""
    true_strike_dust: Annotated[Called, Meta(title="True-Strike Dust")] = ""
    shield_patch: Annotated[Called, Meta(title="Shield Patch")] = ""
    hunters_tag: Annotated[Called, Meta(title="Hunter’s Tag")] = ""

    def item_names(self) -> dict[str, str]:
        return {field: getattr(self, field) for field in (kind.replace("-", "_") for kind in NAMES)}

    def hints(self, scene: AnyScene) -> Hints:
        usual = {kind.replace("-", "_"): Hint(help=f"Else {book_name(scene.genre, kind)}.") for kind in NAMES}
        return super().hints(scene) | usual

    def rules(self, scene: AnyScene) -> str:
        own = {kind: getattr(self, kind.replace("-", "_")) for kind in NAMES}
        named = [f"{name} ({book_name(scene.genre, kind)})" for kind, name in own.items() if name]
        return f"{', '.join(named)}{'.' if named else ''} {super().rules(scene)}".strip()
