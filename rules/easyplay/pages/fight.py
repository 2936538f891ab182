"""A fight, as one viewer sees it."""

from dataclasses import dataclass, field
from functools import cached_property

import msgspec

from rules import secrecy
from rules.commands import Given, Sender
from rules.easyplay import costs, movement, stats, tactics
from rules.easyplay.abilities import CATALOGUE, ZONES
from rules.easyplay.acts import Act
from rules.easyplay.effects import incapacitated
from rules.easyplay.encounters import standards_owed, template_of
from rules.easyplay.maps import BRUSHES
from rules.easyplay.muster import kind_of
from rules.easyplay.pages.board import BoardView
from rules.easyplay.pages.plan import Button, Candidate, Plan, buttons, draft_act, parse_square
from rules.easyplay.pages.sheet import Chip, Party, PoolView, chips, pools, switches
from rules.easyplay.state import PHASES, Figure, Foe, Hero, Scene
from rules.easyplay.tiers import BRACKETS, bracket, party_level
from rules.easyplay.turns import EndTurn, NextPhase, yet_to_act
from rules.grid import square_name
from rules.modifiers import Number
from rules.refusal import why_not
from rules.words import count, listed


@dataclass(kw_only=True)
class Token:
    """One combatant. What the viewer may not know is left empty."""

    id: str
    name: str
    status: str
    is_hero: bool
    at: tuple[int, int] | None
    kind: str = ""
    hidden: bool = False
    hp: int | None = None
    max_hp: Number | None = None
    health: int | None = None  # percent
    health_word: str = ""
    bleed: int = 0
    chips: list[Chip] = field(default_factory=list)
    pools: list[PoolView] = field(default_factory=list)
    turn: str = ""  # "open", "ended" or ""
    phase: str = ""
    mine: bool = False
    selected: bool = False
    aim: Candidate | None = None  # as a target of the action being put together

    @property
    def initials(self) -> str:
        words = self.name.removeprefix("The ").split() or ["?"]
        return (
            words[0][0].upper() + (words[-1] if words[-1].isdigit() and len(words) > 1 else words[0][1:2])[:2]
        )

    @property
    def square(self) -> str:
        return square_name(self.at) if self.at else ""

    @property
    def standing(self) -> bool:
        return self.status in ("up", "dying")


@dataclass
class OrderView:
    order: tactics.Order
    foe: Foe
    steps: str
    targets: str
    wish: str


class FightPage:
    def __init__(self, scene: Scene, sender: Sender, draft: Given) -> None:
        self.scene, self.sender, self.draft = scene, sender, draft
        self.fight = fight = scene.the_fight()
        self.phase = next((name for key, name in PHASES.items() if key == fight.phase), "")
        self.phases = list(PHASES.items())
        self.running = fight.status == "running"
        self.mode = draft.get("mode", "") if sender.guide and fight.status != "ended" else ""
        self.brush = draft.get("brush") if draft.get("brush") in BRUSHES else next(iter(BRUSHES))
        self.brushes = BRUSHES
        self.template = template_of(fight)
        self.bracket = BRACKETS[bracket(party_level(scene.fighters()))]
        self.standards_owed = standards_owed(scene)
        self.left = yet_to_act(scene) if fight.started else []
        self.won = fight.started and not any(foe.up for foe in scene.foes.values())
        self.lost = fight.started and not any(hero.up for hero in scene.fighters())
        self.next_why_not = why_not(NextPhase().check, scene)

    @cached_property
    def actor(self) -> Figure | None:
        """The one picked, or else the first of the viewer's who has something to do."""
        mine = [figure for figure in self.scene.combatants() if self.sender.controls(figure.id)]
        if picked := next((figure for figure in mine if figure.id == self.draft.get("by")), None):
            return picked
        if self.sender.guide:
            return next((foe for foe in tactics.idle_foes(self.scene) if not foe.hidden), None)
        return next((figure for figure in self.left if figure in mine), mine[0] if mine else None)

    @property
    def acting(self) -> bool:
        return self.running and self.actor in self.left and self.mode not in ("paint", "place", "orders")

    @property
    def attack(self) -> str:
        return "attack" if isinstance(self.actor, Hero) else "strike"

    @cached_property
    def plan(self) -> Plan | None:
        """An attack, unless another action has been picked."""
        if not (self.actor and self.acting):
            return None
        default = self.attack if costs.actions_left(self.scene, self.actor) else ""
        act = draft_act(self.actor, self.draft, default)
        return Plan(self.scene, act) if act else None

    @property
    def drafting(self) -> bool:
        """Has the viewer picked anything yet?"""
        return bool(self.plan and (self.draft.get("ability") or self.draft.get("target")))

    @cached_property
    def walk(self) -> Plan | None:
        """Where the actor can go, shown while nothing else wants a square."""
        if not (self.actor and self.acting and self.scene.board):
            return None
        if self.plan and self.plan.action.key not in (self.attack, "move"):
            return None
        return Plan(self.scene, Act(by=self.actor.id, ability="move"))

    @cached_property
    def buttons(self) -> list[Button]:
        return (
            buttons(self.scene, self.actor, (self.attack, "move", "check"))
            if self.actor and self.acting
            else []
        )

    @cached_property
    def budget(self) -> dict[str, int]:
        assert self.actor
        return {
            "actions": costs.actions_left(self.scene, self.actor),
            "paces": movement.paces_left(self.scene, self.actor),
        }

    @property
    def end_why_not(self) -> str:
        return why_not(EndTurn(by=self.actor.id).check, self.scene) if self.actor else ""

    @property
    def idle_reason(self) -> str:
        """Why the viewer's figure has nothing to do."""
        actor = self.actor
        if actor is None or not self.running or actor in self.left:
            return ""
        if not actor.up or incapacitated(actor):
            return f"{actor.name} is {incapacitated(actor) if actor.up else actor.status}."
        return (
            f"{actor.name}’s turn has ended."
            if actor.turn.ended
            else f"{actor.name} acts in the {PHASES[actor.phase]}."
        )

    @property
    def waiting_for(self) -> str:
        heroes = [figure.name for figure in self.left if isinstance(figure, Hero)]
        return listed(heroes) if heroes else "the Guide"

    def _token(self, figure: Figure) -> Token:
        scene, most = self.scene, stats.max_hp(figure)
        token = Token(
            id=figure.id,
            name=figure.name,
            status=figure.status,
            is_hero=isinstance(figure, Hero),
            at=figure.at,
        )
        token.chips, token.hidden = chips(scene, figure) if token.standing else [], figure.secret
        token.mine, token.selected = self.sender.controls(figure.id), figure is self.actor
        if self.fight.started:
            token.turn = "open" if figure in self.left else "ended" if figure.turn.ended else ""
            token.phase = figure.phase
        if token.is_hero or self.sender.guide or scene.foe_hp == "exact":
            token.hp, token.max_hp, token.health = figure.hp, most, secrecy.percent(figure.hp, most.total)
        elif scene.foe_hp == "words":
            token.health_word, token.health = secrecy.health_band(figure.hp, most.total)
        if isinstance(figure, Hero):
            token.pools, token.bleed = pools(figure), figure.bleed
        else:
            token.kind = kind_of(figure.tier, figure.role)
        if self.plan:
            token.aim = next((each for each in self.plan.targets if each.figure is figure), None)
        return token

    @cached_property
    def heroes(self) -> list[Token]:
        return [self._token(hero) for hero in self.scene.fighters()]

    @cached_property
    def foes(self) -> list[Token]:
        return sorted(
            (self._token(foe) for foe in self.scene.foes.values()), key=lambda token: not token.standing
        )

    @cached_property
    def own(self) -> Token | None:
        return next((token for token in self.heroes + self.foes if token.selected), None)

    @cached_property
    def details(self) -> dict[str, object]:
        """The numbers and switches of the picked figure, for the Guide."""
        scene, actor = self.scene, self.actor
        assert actor
        details: dict[str, object] = {"speed": stats.speed(scene, actor), "cover": actor.cover}
        details["switches"] = switches(actor, "condition", "mark")
        if isinstance(actor, Foe):
            traits = [CATALOGUE[key] for key in (f"tier-{actor.tier}", actor.role) if key in CATALOGUE]
            details |= {
                "damage": stats.foe_damage(scene, actor),
                "reach": stats.foe_reach(actor),
                "traits": traits,
            }
        return details

    @property
    def can_propose(self) -> bool:
        return self.sender.guide and self.running and bool(tactics.idle_foes(self.scene))

    @cached_property
    def orders(self) -> list[OrderView]:
        if not (self.mode == "orders" and self.can_propose):
            return []
        scene, draft, views = self.scene, self.draft, []
        wishes = {foe_id: str(draft.get(f"t_{foe_id}", "")) for foe_id in scene.foes}
        squares = {
            foe_id: square for foe_id in scene.foes if (square := parse_square(draft.get(f"m_{foe_id}")))
        }
        for order in tactics.propose(scene, wishes, squares):
            steps = [CATALOGUE[key].name for key in order.first] + [
                f"to {square_name(to)}" for to in [order.to] if to
            ]
            targets = listed(scene.hero(target).name for target in order.targets)
            views.append(OrderView(order, scene.foe(order.foe), ", ".join(steps), targets, wishes[order.foe]))
        return views

    @property
    def orders_json(self) -> str:
        return msgspec.json.encode([view.order for view in self.orders]).decode()

    @property
    def orders_summary(self) -> str:
        return count(sum(len(view.order.targets) for view in self.orders), "attack")

    @property
    def zones(self) -> list[str]:
        """With no map, what lies on the field and whom it holds."""
        figures = {figure.id: figure.name for figure in self.scene.combatants()}
        return [
            f"{ZONES[zone.key].name}: {listed(figures[each] for each in zone.caught if each in figures)}"
            for zone in self.fight.zones
            if zone.centre is None
        ]

    @cached_property
    def party(self) -> Party:
        return Party(self.scene)

    @cached_property
    def board(self) -> BoardView | None:
        return BoardView(self) if self.scene.board and self.scene.board.size else None
