"""One viewer at an Intrepid fight: whom they have picked, and what they can do with them."""

from functools import cached_property
from math import dist

from rules.core.commands import Given, Sender
from rules.core.dice import Throw
from rules.core.questions import Marking
from rules.core.refusal import why_not
from rules.fight import sightlines
from rules.ground.grid import Square, distance, parse_square
from rules.intrepid import chat
from rules.intrepid.fight import turns
from rules.intrepid.fight.attacks import Attack, must_have_attack, throw_for
from rules.intrepid.fight.encounters import may_walk_in
from rules.intrepid.fight.movement import Move, routes, squares_left
from rules.intrepid.fight.turns import next_phase
from rules.intrepid.foes import tactics
from rules.intrepid.heroes import masteries
from rules.intrepid.state import Blow, Figure, Foe, Hero, Scene, Terms
from rules.intrepid.views.desk import Chores, chores_of
from rules.intrepid.views.sheet import Numbers, numbers_of
from rules.intrepid.views.table import token_of
from rules.text import alphabet
from rules.views import picking as base
from rules.views.board import Overlay, arrows
from rules.views.picks import Candidate
from rules.views.table import is_fogged
from rules.views.things import Named, View, named
from rules.views.tokens import Token


class Aim(View, frozen=True):
    target: Named
    throw: Throw
    blaster: bool
    resolution: str
    numbers: Numbers | None  # the target's, if the viewer may know them
    why_not: str


class Spot(View, frozen=True):
    """A tapped square: who is there, and whether the actor can go."""

    at: Square
    figures: list[tuple[Named, bool]]  # each with whether a tap would attack them
    can_move: bool
    why_not: str

    @property
    def ids(self) -> list[str]:
        return [figure.id for figure, _ in self.figures]


class Actor(base.Actor, frozen=True):
    at: Square | None
    max_hp: int
    airborne: bool
    pvp: bool = False
    accepts: bool = False


class Tools(base.Tools, frozen=True):
    is_open: bool
    after_the_phase: str


class Desk(base.Desk, frozen=True):
    tools: Tools
    chores: Chores
    numbers: Numbers | None
    has_spent: bool


class Controls(base.Controls, frozen=True):
    actor: Actor | None
    desk: Desk | None
    terms: Terms | None
    report: list[str]
    outcome: str
    has_won: bool
    can_attack: bool
    can_pass: bool
    can_move: bool
    targets: list[Candidate]
    aim: Aim | None
    fallen_target: str
    spot: Spot | None
    then: str
    blow: Blow | None
    blow_lines: list[str]
    blows_taken: list[tuple[str, Blow]]
    outsiders: list[tuple[Named, bool]]


class Picking(base.Picking[Scene, Figure]):
    def __init__(self, scene: Scene, sender: Sender, draft: Given) -> None:
        super().__init__(scene, sender, draft, None, turns.yet_to_act(scene))
        fight = scene.the_fight()
        self.terms, self.report, self.is_open = fight.terms, fight.report, fight.open
        self.won, self.lost = self.won and bool(scene.foes), self.lost and bool(scene.party)
        if sender.guide and draft.get("mode") == "orders" and self.chores.can_propose:
            self.mode = "orders"

    def token(self, figure: Figure) -> Token:
        return token_of(self.scene, figure, (), guide=self.sender.guide)

    def _may_attack(self, figure: Figure) -> bool:
        scene = self.scene
        return (
            self.running and turns.has_phase(scene, figure) and not why_not(must_have_attack, scene, figure)
        )

    def _may_move(self, figure: Figure) -> bool:
        free = self.running and turns.has_phase(self.scene, figure) and squares_left(self.scene, figure) > 0
        return free and self.scene.board is not None

    @property
    def has_heroes(self) -> bool:
        """Before the fight, stand-ins can take the places of those who are still to come."""
        return not self.fight.started or super().has_heroes

    @property
    def outcome(self) -> str:
        return chat.outcome_of(self.report)

    @property
    def has_won(self) -> bool:
        """And has nobody left to attack, not even a hero who consents. Under fog one cannot know."""
        return self.won and not (self.sender.guide or self.targets or is_fogged(self.scene, guide=False))

    @property
    def can_attack(self) -> bool:
        return bool(self.actor and not self.mode and self._may_attack(self.actor))

    @property
    def can_pass(self) -> bool:
        return self.can_attack and self.acting

    @cached_property
    def reach(self) -> list[Square]:
        actor = self.actor
        moves = actor and self.mode in ("", "orders") and self._may_move(actor)
        return list(routes(self.scene, actor)) if actor and moves else []

    @property
    def can_move(self) -> bool:
        return bool(self.reach)

    def would_attack(self, figure: Figure) -> bool:
        """Does a tap on them aim an attack, rather than pick them?"""
        actor = self.actor
        if not (actor and self.can_attack and figure.up and not figure.secret) or figure is actor:
            return False
        if type(figure) is not type(actor):
            return True
        return isinstance(figure, Hero) and (figure.pvp or not self.sender.controls(figure.id))

    @property
    def targets(self) -> list[Candidate]:
        """Those in sight: the other side, and then the heroes who consent, each nearest first."""
        if not ((actor := self.actor) and self.can_attack):
            return []
        heroes, at = self.scene.fighters(), actor.at
        others: list[Figure] = [*heroes]
        if isinstance(actor, Hero):
            others = [*self.scene.foes.values(), *(each for each in heroes if each.pvp and each is not actor)]

        def rank(figure: Figure) -> tuple[float, ...]:
            # Of equals the one straight ahead leads, or a whole crowd would tap the same first button.
            far = (distance(figure.at, at), dist(figure.at, at)) if figure.at and at else (0, 0)
            return (isinstance(figure, Hero), *far)

        seen = (each for each in others if not sightlines.between(self.scene, actor, each, melee=False))
        able = sorted((each for each in seen if each.up and not each.secret), key=rank)
        return [Candidate(named(each), "", note=self._health(each)) for each in able]

    def _health(self, figure: Figure) -> str:
        """As the viewer may know it, so that a crowd can finish off the wounded."""
        return f"{figure.hp} HP" if self.sender.guide else self.token(figure).health_text

    @cached_property
    def _target(self) -> Figure | None:
        return next((each for each in self.scene.combatants() if each.id == self.draft.get("target")), None)

    @property
    def fallen_target(self) -> str:
        """In a crowd, another's attack often lands between the pick and the roll."""
        return self._target.name if self._target and not self._target.up else ""

    @cached_property
    def aim(self) -> Aim | None:
        scene, actor, target = self.scene, self.actor, self._target
        if not (actor and target and target.up and self.can_attack):
            return None
        known = self.sender.guide or isinstance(target, Hero)
        return Aim(
            named(target),
            throw_for(scene, actor),
            masteries.fires_blaster(actor),
            chat.resolution(self.terms) if self.terms else "",
            numbers_of(target) if known else None,
            why_not(Attack(by=actor.id, target=target.id).check, scene),
        )

    def standing_on(self, square: Square) -> list[Figure]:
        there = [each for each in self.scene.combatants() if each.at == square and each.up]
        return sorted(there, key=lambda each: (isinstance(each, Hero), alphabet.order(each.name)))

    @cached_property
    def spot(self) -> Spot | None:
        at, actor, board = parse_square(self.draft.get("at")), self.actor, self.scene.board
        if not (at and board and board.holds(at)):
            return None
        figures = [
            (
                named(each),
                self.would_attack(each) and (type(each) is not type(actor) or getattr(each, "pvp", False)),
            )
            for each in self.standing_on(at)
        ]
        moving = actor and not self.mode and at != actor.at and self._may_move(actor)
        problem = why_not(Move(by=actor.id, to=at).check, self.scene) if actor and moving else ""
        return Spot(at, figures, bool(moving and not problem), problem)

    @property
    def then(self) -> str:
        """The address after an attack. Dropping a hostile lets the next come up by itself."""
        return f"?by={self.actor.id}" if isinstance(self.actor, Hero) else "?"

    @property
    def blow(self) -> Blow | None:
        """The actor's latest attack, while it is still news."""
        return turns.fresh_blow(self.scene, self.actor) if self.actor else None

    @property
    def blow_lines(self) -> list[str]:
        return [*chat.blow_lines(self.blow), *filter(None, [self.blow.emote])] if self.blow else []

    @property
    def blows_taken(self) -> list[tuple[str, Blow]]:
        """The latest attacks on the viewer's hero. The hostiles' go once that hero has answered them."""
        answered = self.blow and self.fight.phase == "heroes"
        return [
            (each.name, blow)
            for each in (self.scene.fighters() if answered else self.scene.combatants())
            if (blow := each.blow) and self.actor and blow.target == self.actor.id
            if not blow.pending and turns.fresh_blow(self.scene, each)
        ]

    @property
    def idle_reason(self) -> str:
        actor = self.actor
        if actor is None or not self.running or turns.has_phase(self.scene, actor):
            return ""
        if actor.up:
            return f"The {self.fight.phase} are acting."
        if not (self.terms and isinstance(actor, Hero)):
            return f"{actor.name} is out."
        lasting = f"Lasting consequence: {self.terms.lasting}" if actor.accepts else ""
        parts = [f"{actor.name} is out", self.terms.at_zero, lasting]
        return " ".join(chat.sentence(part) for part in parts if part)

    @property
    def numbers(self) -> Numbers | None:
        return numbers_of(self.actor) if self.actor else None

    @property
    def has_spent(self) -> bool:
        actor = self.actor
        in_turn = actor and self.running and turns.has_phase(self.scene, actor)
        return bool(actor and in_turn and turns.has_spent(self.scene, actor))

    @property
    def outsiders(self) -> list[tuple[Named, bool]]:
        """The viewer's heroes who are not in this fight, each with whether they can walk in."""
        return [(each, may_walk_in(self.scene, self.scene.hero(each.id))) for each in self.bystanders]

    @property
    def overlay(self) -> Overlay:
        actor, aim, spot = self.actor, self.aim, self.spot
        orders = self.chores.orders if self.sender.guide else []
        return Overlay(
            squares=self.reach,
            ringed=(self.ringed if actor and actor.up else []) + ([spot.at] if spot else []),
            targets=[Candidate(aim.target, "", on=True)] if aim and aim.target.at else [],
            arrows=[
                arrow
                for each in orders
                for arrow in arrows(each.foe.at, each.order.to, [each.target.at] if each.target else [])
            ],
        )

    @property
    def desk(self) -> Desk | None:
        return Desk.of(self) if self.sender.guide else None

    @property
    def after_the_phase(self) -> str:
        """The hostiles' phase opens with its proposal, ready to send."""
        return "?mode=orders" if next_phase(self.scene) == "hostiles" else "?"

    @cached_property
    def chores(self) -> Chores:
        return chores_of(self.scene, self.draft)

    def next_foe(self) -> Foe | None:
        return next((foe for foe in tactics.idle(self.scene) if not foe.hidden), None)


def controls(scene: Scene, sender: Sender, draft: Given, marking: Marking | None) -> Controls:
    return Controls.of(Picking(scene, sender, draft))
