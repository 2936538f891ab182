"""The attack, in each of the three modes."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Sender
from rules.core.dice import Throw
from rules.core.facts import AttackOutcome
from rules.core.modifiers import Number
from rules.core.refusal import Refusal, require
from rules.core.stored import MAX_COUNT
from rules.fight import sightlines
from rules.fight.managing import must_be_open
from rules.fight.muster import reveal
from rules.intrepid import chat
from rules.intrepid.facts import Acted, Struck
from rules.intrepid.fight.harm import after_reduction, hurt
from rules.intrepid.fight.turns import TurnCommand, must_have_phase, pending
from rules.intrepid.heroes.masteries import offense
from rules.intrepid.state import LINE_LENGTH, MAX_HP, Blow, Command, Figure, Foe, Hero, Play, Scene, Terms

Entered = Annotated[int, Meta(ge=0, le=MAX_HP)]


def terms_of(scene: Scene) -> Terms:
    if (terms := scene.the_fight().terms) is None:
        raise Refusal("Declare how rolls resolve first.")
    return terms


def throw_for(scene: Scene, attacker: Figure) -> Throw:
    roller = attacker.id if isinstance(attacker, Hero) else None
    return Throw(label="Attack", roller=roller, bonus=offense(attacker), against=terms_of(scene).number)


def must_be_fair_game(scene: Scene, attacker: Figure, target_id: str) -> None:
    target = scene.figure(target_id)
    # Worded as for one that does not exist, so that a guess learns nothing.
    require(not target.secret, "That foe is not in this fight.", code="not-found")
    require(scene.in_fight(target), f"{target.name} is not in this fight.", code="not-found")
    require(target is not attacker, "Nobody attacks themselves.")
    require(target.up, f"{target.name} is out of the scene.")
    if isinstance(attacker, Hero) and isinstance(target, Hero):
        require(target.pvp, f"{target.name}’s player has not consented to attacks by other players.")


def must_have_attack(scene: Scene, figure: Figure) -> None:
    require(figure.turn.attacked != scene.the_fight().round, f"{figure.name} has attacked this round.")
    require(not scene.reserved.get(f"{figure.id}/attack"), f"{figure.name}’s attack is waiting for its die.")


def _land(play: Play, blow: Blow, damage: Number) -> None:
    target = play.scene.figure(blow.target)
    blow.result = hurt(play, target, after_reduction(target, damage, blaster=blow.blaster))
    blow.pending = False


class Attack(TurnCommand, frozen=True, kw_only=True):
    title = "Attack"
    concerns = ("by", "target")

    target: str
    blaster: bool = False
    amount: Entered | None = None  # manual mode's damage, if the Guide names it before the roll

    def authorize(self, scene: Scene, sender: Sender) -> None:
        super().authorize(scene, sender)
        sightlines.must_know_of(scene, sender, [self.target])
        if self.amount is not None:
            sender.must_guide()

    def check(self, scene: Scene) -> None:
        self.check_from_anywhere(scene)
        target = scene.figure(self.target)
        obstacle = sightlines.between(scene, scene.figure(self.by), target, melee=False)
        require(not obstacle, f"{target.name} {obstacle}", code="out-of-reach")

    def check_from_anywhere(self, scene: Scene) -> None:
        """For an attacker who has yet to move."""
        super().check(scene)
        attacker = scene.figure(self.by)
        must_have_attack(scene, attacker)
        must_be_fair_game(scene, attacker, self.target)
        manual = terms_of(scene).mode == "manual"
        require(self.amount is None or manual, "The Guide enters damage only in manual mode.")

    def recheck(self, scene: Scene) -> None:
        super().recheck(scene)
        attacker = scene.figure(self.by)
        must_have_phase(scene, attacker)
        must_be_fair_game(scene, attacker, self.target)

    def run(self, play: Play) -> None:
        scene, terms = play.scene, terms_of(play.scene)
        attacker, target = scene.figure(self.by), scene.figure(self.target)
        play.paid[f"{attacker.id}/attack"] += 1
        if isinstance(attacker, Foe):
            reveal(play, attacker)
            times = min(MAX_COUNT, attacker.struck.get(target.id, 0) + 1)
            attacker.struck = attacker.struck | {target.id: times}  # copies of a hostile share the first one
        roll = play.roll(throw_for(scene, attacker), target)
        attacker.turn.attacked = scene.the_fight().round
        attacker.blow = blow = Blow(
            round=attacker.turn.attacked,
            target=target.id,
            target_name=target.name,
            face=roll.natural,
            bonus=roll.throw.bonus.total,
            blaster=self.blaster,
        )
        outcome: AttackOutcome = "open" if terms.mode != "target" else "hit" if roll.success else "miss"
        play.tell(Struck(outcome=outcome, blaster=self.blaster, roll=roll), attacker, target)
        if outcome == "miss":
            blow.result = "A miss."
        elif self.amount is not None:
            _land(play, blow, Number.of("Entered", self.amount))
        elif terms.mode == "manual":
            # Not a question: the roll is final, and its player wants the chat lines now.
            blow.pending = True
        elif terms.fixed_damage is not None:
            _land(play, blow, Number.of("Fixed", terms.fixed_damage))
        else:
            _land(play, blow, Number.of("Total", roll.total))


def lapse(play: Play, attacker: Figure, reason: str) -> None:
    assert attacker.blow
    attacker.blow.pending, attacker.blow.result = False, f"No damage. {reason}"
    play.tell(Acted("lapsed", reason), attacker)


def _settle(play: Play, attacker: Figure, amount: int) -> None:
    assert attacker.blow
    try:
        must_be_fair_game(play.scene, attacker, attacker.blow.target)
    except Refusal as refusal:
        lapse(play, attacker, refusal.reason)
        return
    if amount:
        play.tell(Acted("landed"), attacker)
        _land(play, attacker.blow, Number.of("Entered", amount))
    else:
        lapse(play, attacker, "The Guide rules so.")


class EnterDamage(Command, frozen=True, kw_only=True):
    title = "Enter the damage"
    concerns = ("by",)

    by: str
    amount: Annotated[Entered, Meta(title="Damage", description="Before reduction.")]
    stamp: str = ""

    def check(self, scene: Scene) -> None:
        current = self.stamp in ("", scene.the_fight().stamp)
        require(
            current and scene.figure(self.by) in pending(scene), "That attack has been settled.", code="stale"
        )

    def run(self, play: Play) -> None:
        _settle(play, play.scene.figure(self.by), self.amount)


class EnterTotals(Command, frozen=True, kw_only=True):
    title = "Let these attacks deal their totals"

    attackers: Annotated[tuple[str, ...], Meta(min_length=1)]  # those that the Guide saw
    stamp: str = ""

    def _open(self, scene: Scene) -> list[Figure]:
        return [figure for figure in pending(scene) if figure.id in self.attackers]

    def check(self, scene: Scene) -> None:
        current = self.stamp in ("", scene.the_fight().stamp)
        require(current and self._open(scene), "Those attacks have been settled.", code="stale")

    def run(self, play: Play) -> None:
        for attacker in self._open(play.scene):
            assert attacker.blow
            _settle(play, attacker, max(0, attacker.blow.total))


class Emote(Command, frozen=True, kw_only=True):
    """After the roll, as the book has it."""

    title = "Emote the attack"
    button = "Add it to the chat lines"
    for_players = True
    concerns = ("by",)

    by: str
    text: Annotated[str, Meta(min_length=1, max_length=LINE_LENGTH, title="Emote")]

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        require(scene.figure(self.by).blow, "Attack first, then emote it.")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.by)
        assert figure.blow
        figure.blow.emote = chat.one_line(self.text)
        play.tell(Acted("emoted", figure.blow.emote), figure)


COMMANDS = (Attack, EnterDamage, EnterTotals, Emote)
