"""A fight, as one viewer sees it."""

import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import dist

import msgspec

from rules.core.commands import Given, Sender
from rules.core.dice import Throw
from rules.core.refusal import why_not
from rules.ground.grid import Square, distance, parse_square
from rules.intrepid import chat
from rules.intrepid.fight import turns
from rules.intrepid.fight.attacks import Attack, must_have_attack, throw_for
from rules.intrepid.fight.encounters import may_walk_in
from rules.intrepid.fight.movement import Move, routes
from rules.intrepid.foes import tactics
from rules.intrepid.heroes import masteries
from rules.intrepid.state import PHASES, Blow, Figure, Foe, Hero, Scene
from rules.intrepid.views.board import BoardView
from rules.intrepid.views.desk import Desk
from rules.intrepid.views.sheet import Numbers, max_hp
from rules.text import alphabet
from rules.views import fight, tokens
from rules.views.things import Chip
from rules.views.tokens import Token

NAMED = 3  # more than this are counted, not named
AIRBORNE = Chip("airborne", "Airborne", "Blocks nobody’s way.", "effect")
PVP = Chip("pvp", "PvP", "Consents to attacks by other players.", "effect")
ACCEPTS = Chip("accepts", "Risks it", "Consents to the lasting consequence.", "effect")


@dataclass
class Aim:
    target: Figure
    throw: Throw
    blaster: bool
    numbers: Numbers | None  # the target's, if the viewer may know them
    why_not: str


@dataclass
class Spot:
    """A tapped square: who is there, and whether the actor can go."""

    at: Square
    figures: list[tuple[Figure, bool]]  # each with whether a tap would attack them
    can_move: bool
    why_not: str

    @property
    def ids(self) -> list[str]:
        return [figure.id for figure, _ in self.figures]


class FightPage(fight.FightPage[Scene, Figure]):
    def __init__(self, scene: Scene, sender: Sender, draft: Given) -> None:
        super().__init__(scene, sender, draft, None, turns.yet_to_act(scene))
        self.phases = list(PHASES.items())
        self.terms = scene.the_fight().terms
        self.won, self.lost = self.won and bool(scene.foes), self.lost and bool(scene.party)
        self._to_act = {figure.id for figure in self.left}
        if draft.get("mode") == "orders" and self.desk.can_propose:
            self.mode = "orders"

    @property
    def outlooks(self) -> dict[str, object]:
        """No HP, nor where heroes who are no targets stand, so that most commands make nobody refetch."""
        scene, heroes = self.scene, self.scene.fighters()
        foes = [(foe.id, foe.name, foe.at, foe.airborne) for foe in scene.foes.values() if foe.up]
        willing = [(hero.id, hero.name, hero.at) for hero in heroes if hero.pvp and hero.up]
        targets, ground = (zlib.crc32(msgspec.json.encode([foes, more])) for more in (willing, scene.board))
        outlooks: dict[str, object] = dict.fromkeys(scene.heroes, self.fight.open)
        for hero in heroes:
            taken = [(each.id, blow.total, blow.result) for each, blow in self._blows_at.get(hero.id, ())]
            outlooks[hero.id] = [self._may_attack(hero) and targets, self._may_move(hero) and ground, taken]
        return outlooks

    # What everyone sees

    def token(self, figure: Figure) -> Token:
        token = tokens.token_of(self.scene, figure, max_hp(figure), guide=self.sender.guide)
        token.chips = [AIRBORNE] * figure.airborne
        if isinstance(figure, Hero):
            token.chips += [PVP] * figure.pvp + [ACCEPTS] * figure.accepts
        if figure.id in self._to_act:
            token.turn, token.turn_text = "open", "To act"
        return token

    @cached_property
    def heroes(self) -> list[Token]:
        return sorted(super().heroes, key=lambda token: alphabet.order(token.name))

    @property
    def sides(self) -> list[tuple[str, list[Token]]]:
        return [("Hostiles", self.foes), ("Heroes", self.heroes)]

    @cached_property
    def board(self) -> BoardView | None:
        return BoardView(self) if self.scene.board and self.scene.board.size else None

    @cached_property
    def heroes_to_act(self) -> list[Figure]:
        return sorted(
            (each for each in self.left if isinstance(each, Hero)), key=lambda h: alphabet.order(h.name)
        )

    @property
    def waiting_for(self) -> str:
        heroes = self.heroes_to_act
        if len(heroes) > NAMED:
            return f"{len(heroes)} of {sum(hero.up for hero in self.scene.fighters())} heroes"
        return chat.names(heroes) or "the Guide"

    @property
    def roll_call(self) -> list[str]:
        return [f"Yet to act in round {self.fight.round}: {chat.names(self.heroes_to_act)}."]

    @property
    def announcement(self) -> list[str]:
        return chat.announcement(self.fight.name, self.terms) if self.terms else []

    @property
    def resolution(self) -> str:
        return chat.resolution(self.terms) if self.terms else ""

    # What the viewer's own figure can do

    def _may_attack(self, figure: Figure) -> bool:
        scene = self.scene
        return (
            self.running and turns.has_phase(scene, figure) and not why_not(must_have_attack, scene, figure)
        )

    def _may_move(self, figure: Figure) -> bool:
        free = self.running and turns.has_phase(self.scene, figure) and figure.turn.moved != self.fight.round
        return free and self.scene.board is not None

    @property
    def has_heroes(self) -> bool:
        """Before the fight, stand-ins can take the places of those who are still to come."""
        return not self.fight.started or super().has_heroes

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

    def would_attack(self, figure: Figure) -> bool:
        """Does a tap on them aim an attack, rather than pick them?"""
        actor = self.actor
        if not (actor and self.can_attack and figure.up and not figure.secret) or figure is actor:
            return False
        if type(figure) is not type(actor):
            return True
        return isinstance(figure, Hero) and (figure.pvp or not self.sender.controls(figure.id))

    @property
    def targets(self) -> list[Figure]:
        """The other side, and then the heroes who consent, each nearest first."""
        actor = self.actor
        assert actor
        heroes, at = self.scene.fighters(), actor.at
        others: list[Figure] = [*heroes]
        if isinstance(actor, Hero):
            others = [*self.scene.foes.values(), *(each for each in heroes if each.pvp and each is not actor)]

        def rank(figure: Figure) -> tuple[float, ...]:
            # Of equals the one straight ahead leads, or a whole crowd would tap the same first button.
            far = (distance(figure.at, at), dist(figure.at, at)) if figure.at and at else (0, 0)
            return (isinstance(figure, Hero), *far)

        return sorted((each for each in others if each.up and not each.secret), key=rank)

    @cached_property
    def aim(self) -> Aim | None:
        scene, actor = self.scene, self.actor
        target = next((each for each in scene.combatants() if each.id == self.draft.get("target")), None)
        if not (actor and target and self.can_attack):
            return None
        known = self.sender.guide or isinstance(target, Hero)
        return Aim(
            target,
            throw_for(scene, actor),
            masteries.fires_blaster(actor),
            Numbers(target) if known else None,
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
            (each, self.would_attack(each) and (type(each) is not type(actor) or getattr(each, "pvp", False)))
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
        return [*chat.attack(self.blow), *filter(None, [self.blow.emote])] if self.blow else []

    @cached_property
    def _blows_at(self) -> dict[str, list[tuple[Figure, Blow]]]:
        """Each side's latest settled attacks, by their target."""
        found = defaultdict(list)
        for figure in self.scene.combatants():
            if (blow := turns.fresh_blow(self.scene, figure)) and not blow.pending:
                found[blow.target].append((figure, blow))
        return found

    @property
    def blows_taken(self) -> list[tuple[Figure, Blow]]:
        """The latest attacks on the viewer's hero. The hostiles' go once that hero has answered them."""
        answered = self.blow and self.fight.phase == "heroes"
        blows = self._blows_at.get(self.actor.id, []) if self.actor else []
        return [(each, blow) for each, blow in blows if isinstance(each, Hero) or not answered]

    @property
    def idle_reason(self) -> str:
        actor = self.actor
        if actor is None or not self.running or turns.has_phase(self.scene, actor):
            return ""
        if actor.up:
            return f"The {self.fight.phase} are acting."
        if not (self.terms and isinstance(actor, Hero)):
            return f"{actor.name} is out."
        lasting = f"Lasting consequence: {self.terms.lasting}" * actor.accepts
        parts = [f"{actor.name} is out", self.terms.at_zero, lasting]
        return " ".join(chat.sentence(part) for part in parts if part)

    @property
    def numbers(self) -> Numbers | None:
        return Numbers(self.actor) if self.actor else None

    @property
    def has_spent(self) -> bool:
        actor = self.actor
        assert actor
        return self.running and turns.has_phase(self.scene, actor) and turns.has_spent(self.scene, actor)

    @property
    def outsiders(self) -> list[tuple[Hero, bool]]:
        """The viewer's heroes who are not in this fight, each with whether they can walk in."""
        heroes = (self.scene.hero(each.id) for each in self.bystanders)
        return [(hero, may_walk_in(self.scene, hero)) for hero in heroes]

    @cached_property
    def desk(self) -> Desk:
        return Desk(self.scene, self.sender, self.draft)

    def next_foe(self) -> Foe | None:
        return next((foe for foe in tactics.idle(self.scene) if not foe.hidden), None)
