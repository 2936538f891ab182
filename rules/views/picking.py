"""One viewer at a fight: whom they have picked, and what they can do with them."""

from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from rules.core.commands import Given, Sender
from rules.core.play import S
from rules.core.questions import Marking
from rules.core.scene import AnyScene, Figure, Foe
from rules.ground.grid import Square, distance, parse_square
from rules.places.state import Picture
from rules.views.board import Overlay
from rules.views.table import is_lost, is_won
from rules.views.things import Named, View, named
from rules.views.tokens import Token

MAP_MODES = ("paint", "place", "picture")

Draft = dict[str, Any]
G = TypeVar("G", bound=Figure)


def read_tap(scene: AnyScene, given: Given) -> tuple[Draft, Any, Square | None]:
    """The draft before a tap, then the figure and the square that were tapped."""
    draft = dict(given)
    picked, square = draft.pop("pick", None), parse_square(draft.pop("square", None))
    there = [figure for figure in scene.combatants() if square and figure.at == square and figure.in_play]
    uppermost = min(there, key=lambda figure: not figure.up, default=None)
    return draft, next((figure for figure in scene.combatants() if figure.id == picked), uppermost), square


class Actor(View, frozen=True):
    id: str
    name: str
    status: str
    up: bool


class Tools(View, frozen=True):
    """What the Guide's menus rest on."""

    can_forecast: bool
    mapped: bool
    picture: Picture | None


class Desk(View, frozen=True):
    """What only a Guide has. A game adds its own."""

    won: bool
    lost: bool
    tools: Tools
    to_act: list[Named]
    standing: list[Named]
    foe_notes: str


class Controls(View, frozen=True):
    """All that the dock shows. A game adds its own."""

    running: bool
    mapped: bool
    mode: str
    actor: Actor | None
    own: Token | None
    acting: bool
    idle_reason: str
    bystanders: list[Named]
    overlay: Overlay
    desk: Desk | None


class Picking(Generic[S, G]):
    """Works out the `Controls` and the `Desk`, and what a tap means."""

    def __init__(
        self, scene: S, sender: Sender, draft: Given, marking: Marking | None, left: list[G]
    ) -> None:
        """`left` are those who can act now."""
        self.scene, self.sender, self.draft, self.marking = scene, sender, draft, marking
        self.fight = fight = scene.the_fight()
        self.running, self.picture = fight.status == "running", scene.place and scene.place.picture
        self.mapped = bool(scene.board and scene.board.size)
        maps = sender.guide and scene.board and fight.status != "ended"
        self.mode = next((mode for mode in MAP_MODES if maps and mode == draft.get("mode")), "")
        self.left = left if fight.started else []
        self.won, self.lost = is_won(scene), is_lost(scene)

    def token(self, figure: G) -> Token:
        raise NotImplementedError

    def next_foe(self) -> G | None:
        """The one that comes up for the Guide by itself."""
        return next((each for each in self.left if each.id in self.scene.foes and not each.secret), None)

    @cached_property
    def actor(self) -> G | None:
        """The one picked, or else the first of the viewer's who has something to do."""
        mine: list[G] = [figure for figure in self.scene.combatants() if self.sender.controls(figure.id)]
        if picked := next((figure for figure in mine if figure.id == self.draft.get("by")), None):
            return picked
        if self.sender.guide:
            return None if self.mode else self.next_foe()
        return min(mine, key=lambda figure: (figure not in self.left, figure.status == "dead"), default=None)

    def pick(self, figure: Figure) -> Draft:
        """The draft after a tap on someone who is no target. A second tap lets them go."""
        if not self.sender.controls(figure.id):
            return dict(self.draft)
        return {} if self.draft == {"by": figure.id} else {"by": figure.id}

    @property
    def is_in_a_place(self) -> bool:
        return bool(self.scene.place and self.scene.place.lasting)

    @cached_property
    def bystanders(self) -> list[Named]:
        """The viewer's heroes who could be in this fight, and are not."""
        busy = {*self.scene.party, *self.scene.elsewhere}
        if self.is_in_a_place:  # the unclaimed were left behind on purpose, and a menu still adds them
            busy |= self.scene.unplayed
        free = [hero for hero in self.scene.heroes.values() if hero.id not in busy]
        return [named(hero) for hero in free if hero.status != "dead" and self.sender.controls(hero.id)]

    @property
    def can_forecast(self) -> bool:
        return self.has_heroes and any(foe.up for foe in self.scene.foes.values())

    @property
    def has_heroes(self) -> bool:
        return any(hero.up for hero in self.scene.fighters())

    @property
    def acting(self) -> bool:
        return self.running and self.actor in self.left and not self.mode and not self.marking

    @property
    def marked(self) -> list[Square]:
        """The squares that the Guide has tapped in answer to a question."""
        if self.marking is None:
            return []
        given = self.draft.get("mark", [])
        tapped = map(parse_square, [given] if isinstance(given, str) else given)
        return list(filter(None, tapped)) or self.marking.proposed

    @cached_property
    def own(self) -> Token | None:
        return self.token(self.actor) if self.actor else None

    @property
    def ringed(self) -> list[Square]:
        return [self.actor.at] if self.actor and self.actor.at else []

    @property
    def front(self) -> list[Square]:
        """A hero and the nearest foe, for one who looks on. A place is far larger than a phone's window."""
        is_busy = self.acting or self.mode or self.marking or self.draft.keys() - {"by"}
        if is_busy or not (self.running and self.is_in_a_place):
            return []
        heroes = [self.actor] if self.actor else [hero for hero in self.scene.fighters() if hero.up]
        foes = [foe.at for foe in self.scene.foes.values() if foe.up and foe.at]
        pairs = ([hero.at, at] for hero in heroes if hero.at for at in foes)
        return min(pairs, key=lambda pair: distance(*pair), default=[])

    @property
    def tools(self) -> Self:
        return self

    @property
    def to_act(self) -> list[Named]:
        return [named(figure) for figure in self.left]

    @property
    def standing(self) -> list[Named]:
        return [named(hero) for hero in self.scene.fighters() if hero.in_play]

    @property
    def foe_notes(self) -> str:
        return self.actor.notes if isinstance(self.actor, Foe) else ""
