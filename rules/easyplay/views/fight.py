"""A fight, as one viewer sees it."""

from functools import cached_property
from urllib.parse import urlencode

from rules.core.commands import Given, Sender
from rules.core.questions import Marking
from rules.easyplay.abilities.effects import incapacitated
from rules.easyplay.abilities.kinds import CATALOGUE, ZONES
from rules.easyplay.fight import costs, movement, space
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.encounters import standards_owed
from rules.easyplay.fight.turns import yet_to_act
from rules.easyplay.foes import tactics
from rules.easyplay.foes.templates import template_of
from rules.easyplay.foes.tiers import BRACKETS, TIERS, bracket, party_level
from rules.easyplay.heroes import stats
from rules.easyplay.state import PHASES, Figure, Foe, Hero, Scene
from rules.easyplay.views.board import BoardView
from rules.easyplay.views.buttons import buttons
from rules.easyplay.views.orders import Proposal
from rules.easyplay.views.plan import Plan, draft_act, plan_for
from rules.easyplay.views.sheet import Party, switches
from rules.easyplay.views.tokens import token_of
from rules.text.words import count, listed
from rules.views import fight
from rules.views.picks import Button
from rules.views.tokens import Token

MODES = (*fight.MAP_MODES, "orders")


class FightPage(fight.FightPage[Scene, Figure]):
    def __init__(self, scene: Scene, sender: Sender, draft: Given, marking: Marking | None = None) -> None:
        super().__init__(scene, sender, draft, marking, yet_to_act(scene))
        self.phases = list(PHASES.items())
        if draft.get("mode") == "orders" and self.can_propose:
            self.mode = "orders"
        # An Enemy Phase with no foe in sight would tell the players of the hidden ones.
        self.phase = "" if self.won and self.fight.phase == "enemy" else self.fight.phase
        self.template = template_of(self.fight)
        self.bracket = BRACKETS[bracket(party_level(scene.fighters()))]
        self.standards_owed = standards_owed(scene)

    @property
    def outlooks(self) -> dict[str, object]:
        """Without foes' HP and allies' points, so that most attacks change nobody else's."""
        scene = self.scene
        if self.fight.status == "ended":
            return {key: [hero.id for hero in self.party.dying] for key in scene.heroes}
        figures = [(f.id, f.name, f.status, f.at, f.cover, f.effects) for f in scene.combatants()]
        foes = [(foe.tier, foe.role) for foe in scene.foes.values() if not foe.true_name]
        outlook = [figures, foes, [hero.hp for hero in scene.fighters()], scene.board]
        acting: dict[str, object] = {
            f.id: [outlook, [key for key in scene.reserved if f.id in key]] for f in self.left
        }
        return {**acting, **{each: [hp, acting.get(each)] for each, hp in scene.hp_so_far.items()}}

    @property
    def marked_figures(self) -> str:
        radius = self.marking.radius if self.marking else 0
        caught = (
            f for square in self.marked for f in space.caught(self.scene, square, radius, lambda _: True)
        )
        return listed(dict.fromkeys(figure.name for figure in caught))

    @property
    def then(self) -> str:
        """The address after an action. Dropping the pick lets the next foe come up by itself."""
        stays = self.actor and not (self.plan and self.plan.ends_turn)
        return f"?by={self.actor.id}" if stays and self.actor else "?"

    @property
    def after_approach(self) -> str:
        """A walk into reach leaves the action picked, and only its roll to make."""
        if not (self.plan and self.plan.way):
            return f"?by={self.actor.id}" if self.actor else "?"
        picks = {name: getattr(self.plan.act, name) for name in ("by", "ability", "target", "weapon")}
        return "?" + urlencode({name: value for name, value in picks.items() if value})

    def next_foe(self) -> Foe | None:
        return next((foe for foe in tactics.idle_foes(self.scene) if not foe.hidden), None)

    @property
    def attack(self) -> str:
        return "attack" if isinstance(self.actor, Hero) else "strike"

    @cached_property
    def plan(self) -> Plan | None:
        """An attack, unless another action has been picked."""
        if not (self.actor and self.acting):
            return None
        default = self.attack if costs.actions_left(self.scene, self.actor) else ""
        act = draft_act(self.scene, self.actor, self.draft, default)
        return plan_for(self.scene, act) if act else None

    @property
    def drafting(self) -> bool:
        """Has the viewer picked anything yet?"""
        return bool(self.plan and (self.draft.get("ability") or self.draft.get("target")))

    @cached_property
    def walk(self) -> Plan | None:
        """Where the actor can go, shown while nothing else wants a square."""
        if not (self.actor and self.acting and self.scene.board):
            return None
        if self.plan and not (self.plan.action.key == self.attack or self.plan.walks):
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
    def groups(self) -> dict[str, list[Button]]:
        names = ("urgent", "special", "plain", "barred")
        return {name: [button for button in self.buttons if button.group == name] for name in names}

    @cached_property
    def budget(self) -> dict[str, int]:
        assert self.actor
        return {
            "actions": costs.actions_left(self.scene, self.actor),
            "paces": movement.paces_left(self.scene, self.actor),
        }

    @property
    def idle_reason(self) -> str:
        """Why the viewer's figure has nothing to do."""
        actor = self.actor
        if actor is None or not self.running or actor in self.left:
            return ""
        if isinstance(actor, Hero) and actor.status == "dying":
            left = count(actor.bleed, "turn")
            return f"{actor.name} is dying, with {left} left. An adjacent ally can stabilise them."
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

    def token(self, figure: Figure) -> Token:
        return token_of(self.scene, figure, self.left, guide=self.sender.guide)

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
                "mod": TIERS[actor.tier].mod,
                "traits": traits,
            }
        return details

    @property
    def can_propose(self) -> bool:
        return self.sender.guide and self.running and bool(tactics.idle_foes(self.scene))

    @cached_property
    def proposal(self) -> Proposal | None:
        return Proposal(self.scene, self.draft) if self.mode == "orders" else None

    @property
    def lurking(self) -> list[Figure]:
        """The hidden foes, once the phase waits for nobody else."""
        return self.left if all(figure.secret for figure in self.left) else []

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
