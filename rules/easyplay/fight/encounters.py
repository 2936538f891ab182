"""Preparing an encounter from a template, or by adding or removing anyone by hand."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender, choices_of
from rules.core.dice import Throw
from rules.core.emblems import Emblem
from rules.core.facts import CastChanged
from rules.core.modifiers import Number
from rules.core.refusal import require
from rules.core.stored import NAME_LENGTH
from rules.easyplay.abilities.effects import conditions_of
from rules.easyplay.abilities.kinds import traits_of
from rules.easyplay.facts import InitiativeRolled, SheetChanged
from rules.easyplay.fight.muster import join_phase, muster
from rules.easyplay.fight.turns import NextPhase, yet_to_act
from rules.easyplay.foes.escalation import offer_escalation
from rules.easyplay.foes.roles import ROLES
from rules.easyplay.foes.templates import BASELINE_PARTY, BY_HAND, TEMPLATES, template_of
from rules.easyplay.foes.tiers import TIERS, Tier, party_level
from rules.easyplay.heroes import stats
from rules.easyplay.state import (
    PHASES,
    Command,
    Fight,
    Figure,
    Foe,
    Hero,
    HeroCommand,
    Play,
    Scene,
    TierKey,
    Turn,
)
from rules.fight import encounters, managing
from rules.fight.managing import must_be_open, must_be_settled
from rules.fight.muster import NEW_STATUSES, Hidden, HowMany, NewStatus, set_hidden
from rules.fight.recruiting import Recruit, Unaware, only_in_a_place
from rules.ground import positions
from rules.ground.boards import Board


def rescale_level(scene: Scene) -> None:
    """Until the fight starts, the foes follow the party's level. Damage already dealt stays dealt."""
    level = party_level(scene.fighters())
    for foe in scene.foes.values():
        if foe.level != level:
            before, foe.level = stats.maximums(foe), level
            stats.follow_maximums(foe, before)


class Prepare(encounters.Prepare[Scene], frozen=True, kw_only=True):
    template: Annotated[str, Meta(title="Foes", description="The heroes’ number and level scale them.")] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        hints = super().hints(scene, sender, given)
        size = len(given.get("heroes", hints["heroes"].choices or ())) or BASELINE_PARTY
        templates = [
            Choice(key, each.name, f"{each.lineup(size)}. Reward: {each.rewards}.")
            for key, each in TEMPLATES.items()
        ]
        by_hand = Choice("", "By hand", "Start empty, then add foes by tier and role.")
        return hints | {"template": Hint([*templates, by_hand], initial=templates[0].value)}

    def check(self, scene: Scene) -> None:
        super().check(scene)
        require(not self.template or self.template in TEMPLATES, "There is no such template.", "template")

    def run(self, play: Play) -> None:
        template, size = TEMPLATES.get(self.template, BY_HAND), len(set(self.heroes)) or BASELINE_PARTY
        name = self.name or template.name
        fight = Fight(id=play.new_id(), name=name, template=self.template, sized_for=size)
        # Only a template comes with terrain.
        self.lay_out(play, fight, None if self.template else Board(play.scene.ground.size))
        if self.template:
            for tier, number in template.scaled(size).items():
                muster(play, tier, number=number)


def drop_template_name(play: Play) -> None:
    """A name such as "Apex Boss Fight" would give a disguised foe away."""
    fight, foes = play.scene.the_fight(), play.scene.foes.values()
    if any(foe.true_name for foe in foes) and any(fight.name == each.name for each in TEMPLATES.values()):
        managing.RenameFight(name=BY_HAND.name).run(play)


class Disguise(managing.Disguise, frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        super().run(play)
        if play.scene.fight:  # a foe in a place can be disguised too
            drop_template_name(play)


def standards_owed(scene: Scene) -> int:
    """How many Standards a template is short of, or over, for today's party."""
    fight = scene.the_fight()
    if fight.status != "prepared" or fight.template not in TEMPLATES or not scene.party:
        return 0
    now, then = (template_of(fight).scaled(n).get("standard", 0) for n in (len(scene.party), fight.sized_for))
    return now - then


class Rescale(Command, frozen=True, kw_only=True):
    title = "Scale to the party"

    def check(self, scene: Scene) -> None:
        require(standards_owed(scene), "The foes already suit this party.")

    def run(self, play: Play) -> None:
        scene, owed = play.scene, standards_owed(play.scene)
        scene.the_fight().sized_for = len(scene.party)
        if owed > 0:
            muster(play, "standard", number=owed)
        for foe in [foe for foe in reversed(scene.foes.values()) if foe.tier == "standard"][: max(0, -owed)]:
            take_out(play, foe)


def _tier_choice(tier: Tier, level: int) -> Choice:
    foe = Foe(id="", name=tier.name, hp=0, tier=tier.key, level=level)
    numbers = f"{stats.max_hp(foe).total} HP, {stats.base_damage(foe).total} damage, Speed {tier.speed}."
    return Choice(tier.key, tier.name, f"{numbers} {''.join(each.text for each in traits_of(tier.key))}")


ROLE_CHOICES = [Choice("", "No role"), *(Choice(role.key, role.name, role.text) for role in ROLES.values())]
Role = Annotated[str, Meta(title="Role")]


class AddFoes(Recruit[Scene], frozen=True, kw_only=True):
    title = "Add foes"
    button = "Add"

    name: Annotated[
        str, Meta(max_length=NAME_LENGTH, title="Name", description="Else one that suits the genre.")
    ] = ""
    number: HowMany = 1
    tier: Annotated[TierKey, Meta(title="Tier")] = "standard"
    role: Role = ""
    emblem: Emblem = ""
    hidden: Hidden = False
    unaware: Unaware = False

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        tiers = [_tier_choice(tier, party_level(scene.fighters())) for tier in TIERS.values()]
        return only_in_a_place(scene) | {"tier": Hint(tiers), "role": Hint(ROLE_CHOICES)}

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        require(not self.role or self.role in ROLES, "There is no such role.", "role")

    def muster(self, play: Play) -> None:
        muster(play, self.tier, self.role, self.number, self.name, hidden=self.hidden, emblem=self.emblem)


class EditFoe(encounters.EditFoe[Scene], frozen=True, kw_only=True):
    title = "Edit the foe"

    emblem: Emblem = ""
    role: Role = ""
    status: NewStatus = ""
    hidden: Hidden = False

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        foe = scene.foe(given.get("foe"))
        own = {"role": Hint(ROLE_CHOICES, initial=foe.role), "status": Hint(choices_of(NEW_STATUSES))}
        return super().hints(scene, sender, given) | own

    def check(self, scene: Scene) -> None:
        super().check(scene)
        require(not self.role or self.role in ROLES, "There is no such role.", "role")

    def run(self, play: Play) -> None:
        super().run(play)
        foe = play.scene.foe(self.foe)
        before = stats.maximums(foe)
        foe.role, foe.emblem = self.role, self.emblem
        stats.follow_maximums(foe, before)
        if self.status == "up":
            foe.hp = max(1, foe.hp)
        set_hidden(play, foe, self.hidden)
        if self.status and self.status != foe.status:
            foe.status = self.status
            play.tell(CastChanged(self.status), foe)
            back_on_its_feet(play, foe)
        offer_escalation(play, foe)


def back_on_its_feet(play: Play, figure: Figure) -> None:
    if figure.up:
        positions.make_room(play.scene, figure)
        if play.scene.in_fight(figure) and not (figure.turn.open or figure.turn.ended):
            join_phase(play, figure)


def roll_initiative(play: Play, hero: Hero) -> None:
    bonus, target = Number.of("Agility", hero.agility), play.scene.the_fight().initiative
    roll = play.roll(Throw(label="Initiative", roller=hero.id, bonus=bonus, against=target))
    hero.phase = "fast" if roll.success else "slow"
    play.tell(InitiativeRolled(roll=roll), hero)


class Join(encounters.Join[Scene], frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        super().run(play)
        scene, heroes = play.scene, self.joining(play.scene)
        if scene.the_fight().started:
            play.side_by_side(partial(roll_initiative, play, hero) for hero in heroes)
            for hero in heroes:
                join_phase(play, hero)
        else:
            rescale_level(scene)


class ChangePhase(HeroCommand, frozen=True, kw_only=True):
    """The Guide's last word on initiative."""

    title = "Change a hero’s phase"
    for_players = False

    phase: Literal["fast", "slow"]

    def check(self, scene: Scene) -> None:
        hero = scene.hero(self.hero)
        require(scene.in_fight(hero), f"{hero.name} is not in a fight that has started.")
        require(hero.phase != self.phase, f"{hero.name} acts in the {PHASES[self.phase]} already.")
        must_be_settled(scene)

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        hero.phase, hero.turn = self.phase, Turn()
        play.tell(SheetChanged("phase", name=PHASES[self.phase]), whom=hero)
        if hero.status != "dead":
            join_phase(play, hero)


def clear_effects(hero: Hero) -> None:
    """The fight's effects end with it. The dying stay Prone, and conditions brought to it stay too."""
    for effect in hero.effects:
        effect.brought |= effect.key == "prone" and hero.status == "dying"
    hero.effects = [each for each in hero.effects if each.brought and each.key in conditions_of(hero)]
    hero.turn = Turn()


def take_out(play: Play, figure: Figure) -> None:
    scene = play.scene
    if isinstance(figure, Hero) and scene.in_fight(figure):
        clear_effects(figure)
    encounters.depart(play, figure)
    for other in scene.combatants():
        other.effects = [effect for effect in other.effects if effect.whose != figure.id]


class Remove(encounters.Remove[Scene], frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        scene, figure = play.scene, play.scene.figure(self.target)
        was_last = yet_to_act(scene) == [figure]
        take_out(play, figure)
        if not scene.the_fight().started:
            rescale_level(scene)
        elif was_last:
            play.follow(NextPhase(stamp=scene.the_fight().stamp))


COMMANDS = (Disguise, Prepare, Rescale, AddFoes, EditFoe, Join, ChangePhase, Remove)
