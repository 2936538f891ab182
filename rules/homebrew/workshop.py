"""What a system tells the homebrew pages and commands."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rules.core.genres import OWN_GENRE
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.ground import positions
from rules.ground.grid import Square
from rules.homebrew.designs import Beast, Design, HomebrewRule, SavedEncounter
from rules.homebrew.genre import OwnGenre
from rules.text.reference import Rule, Section


class Workshop:
    """Each system extends it."""

    beast: ClassVar[type[Beast]] = Beast
    power: ClassVar[type[Design] | None] = None  # what its foes' `powers` are, if they have any
    own_rules: ClassVar[tuple[type[HomebrewRule], ...]] = (OwnGenre,)
    # What a saved encounter keeps of the system's own fields. The rest start afresh.
    kept_of_fight: ClassVar[tuple[str, ...]] = ()
    kept_of_foe: ClassVar[tuple[str, ...]] = ()

    def __init__(self) -> None:
        kinds: tuple[type[Design], ...] = (self.beast, SavedEncounter, *self.own_rules)
        self.kinds = {kind.key(): kind for kind in kinds}

    def recruit(self, play: Play[Any], beast: Any, number: int, *, hidden: bool) -> None:
        """Bring that many copies of a bestiary entry into the scene's encounter."""
        raise NotImplementedError

    def beast_of(self, scene: AnyScene, foe: Any) -> Beast:
        """An entry with this foe's numbers. The caller gives it its name, notes and picture."""
        raise NotImplementedError

    def refresh(self, scene: AnyScene, foe: Any) -> None:
        """Give a foe from a saved encounter its full HP, and whatever else it starts a fight with."""
        foe.hp = foe.max_hp

    def line_up(self, scene: AnyScene, squares: Mapping[str, Square | None]) -> None:
        """Bring the heroes into a new encounter, each as near as can be to their square in `squares`."""
        for hero_id, square in squares.items():
            positions.place(scene, scene.heroes[hero_id], square)

    def hold_back(self, scene: AnyScene, foes: list[Any]) -> None:
        """Keep a new encounter's foes for other sizes of party, in a game where heroes walk in."""

    def rules_changed(self, play: Play[Any]) -> None:
        """Bring the sheets into line after an edit to gear or a talent."""

    def validate(self, scene: AnyScene) -> None:
        """Refuse homebrew that no form could have produced."""
        for rule in scene.homebrew.values():
            rule.validate()
            fitting = rule.id == rule.only_id or not (rule.only_id or rule.id == OWN_GENRE)
            require(fitting, f"The key {OWN_GENRE} is for the campaign’s one genre.")

    def reference(self, scene: AnyScene) -> list[Section]:
        """A player's scene has an empty library, so only a Guide reads the bestiary here."""
        sections = [
            Section(f"Homebrew: {kind.plural.lower()}", [_rule(scene, each) for each in kind.all_in(scene)])
            for kind in (*self.own_rules, self.beast)
        ]
        return [section for section in sections if section.rules]


def _rule(scene: AnyScene, design: Design) -> Rule:
    retired = " · Retired: only for those who have it" if getattr(design, "retired", False) else ""
    return Rule(design.name, design.in_full(scene), design.facts(scene) + retired, "option")
