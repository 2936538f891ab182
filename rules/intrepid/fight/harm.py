"""Losing and regaining HP, for one or for many at once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.commands import (
    Choice,
    Given,
    Hint,
    Hints,
    Sender,
    all_ticked,
    as_stored,
    choices_of,
)
from rules.core.facts import Corrected, Edit, Healed, Hurt
from rules.core.modifiers import Number
from rules.core.refusal import require
from rules.core.telling import all_named
from rules.fight.encounters import must_be_in_it
from rules.fight.managing import must_be_open
from rules.ground.grid import square_name
from rules.intrepid.facts import Fell, Recovered, Swept
from rules.intrepid.heroes.masteries import reduction, veiled
from rules.intrepid.state import MAX_HP, Command, Figure, FigureCommand, Foe, Hero, HeroCommand, Play, Scene

Amount = Annotated[int, Meta(ge=1, le=MAX_HP, title="Amount")]


def set_hp(figure: Figure, hp: int) -> None:
    figure.hp = max(0, min(hp, figure.max_hp))
    figure.status = "up" if figure.hp else "out"


def tell_the_fall(play: Play, figures: Sequence[Figure]) -> None:
    """Of those who were standing until now."""
    scene = play.scene
    fallen = [figure for figure in figures if not figure.up]
    for group in ([f for f in fallen if not f.secret], [f for f in fallen if f.secret]):
        if group:
            play.tell(Fell(group=all_named(group)), whom=group[0])
    marked = [each for each in fallen if isinstance(each, Hero) and each.accepts and scene.in_fight(each)]
    if marked and (terms := scene.the_fight().terms):
        play.tell(Fell(terms.lasting, group=all_named(marked)), whom=marked[0])


def after_reduction(target: Figure, damage: Number, *, blaster: bool) -> Number:
    damage, less = damage.copy(), reduction(target, blaster=blaster)
    if isinstance(target, Foe):  # what a hostile's reduction is made of is the Guide's to tell
        less = Number.of("Reduction", less.total)
    for part in less.parts:
        damage.add(part.label, -part.value)
    return damage.at_least("Never below 0", 0)


def hurt(play: Play, target: Figure, damage: Number) -> str:
    """Returns the result as players may know it. The damage told is not cut to the HP that was left."""
    secret = veiled(play.scene, target)
    set_hp(target, target.hp - damage.total)
    if secret:
        play.tell(Hurt(), whom=target)
    play.tell(Hurt(number=damage, secret=secret), whom=target)
    tell_the_fall(play, [target])
    result = "A hit." if secret else f"{damage.total} damage."
    return result if target.up else f"{result} {target.name} is out."


class Damage(FigureCommand, frozen=True, kw_only=True):
    """No attack, so reduction does not count."""

    title = "Damage"

    amount: Amount

    def check(self, scene: Scene) -> None:
        figure = scene.figure(self.target)
        require(figure.up, f"{figure.name} is out already.")

    def run(self, play: Play) -> None:
        hurt(play, play.scene.figure(self.target), Number.of("Damage", self.amount))


class Heal(FigureCommand, frozen=True, kw_only=True):
    title = "Heal"

    amount: Amount

    def authorize(self, scene: Scene, sender: Sender) -> None:
        super().authorize(scene, sender)
        figure = scene.figure(self.target)
        benched = not figure.up and scene.in_fight(figure)
        require(sender.guide or not benched, "Only the Guide can bring someone back into the scene.")

    def check(self, scene: Scene) -> None:
        figure = scene.figure(self.target)
        require(figure.hp < figure.max_hp, f"{figure.name} is unhurt.")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        before = figure.hp
        set_hp(figure, before + self.amount)
        # The HP that a hostile had room for would give away how much it has.
        secret = isinstance(figure, Foe) and (veiled(play.scene, figure) or play.scene.foe_hp != "exact")
        play.tell(Healed(number=Number.of("Healing", figure.hp - before), secret=secret), whom=figure)
        if not before:
            play.tell(Recovered(), whom=figure)


SIDES = {"picked": "Those ticked", "heroes": "Every hero", "hostiles": "Every hostile", "all": "Everyone"}


class DamageMany(Command, frozen=True, kw_only=True):
    title = "Damage many at once"
    button = "Deal it"

    amount: Amount
    reduced: Annotated[bool, Meta(title="Damage reduction counts")] = False
    blaster: Annotated[bool, Meta(title="It is blaster fire")] = False
    who: Annotated[Literal["picked", "heroes", "hostiles", "all"], Meta(title="To")] = "picked"
    targets: Annotated[tuple[str, ...], Meta(title="Tick anyone")] = ()

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        require(any(each.up for each in scene.combatants()), "Nobody is standing.")

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        standing = sorted(
            (each for each in scene.combatants() if each.up), key=lambda f: f.id in scene.heroes
        )
        choices = [Choice(f.id, f.name, cost=square_name(f.at) if f.at else "") for f in standing]
        return {"reduced": Hint(initial=True), "who": Hint(choices_of(SIDES)), "targets": Hint(choices)}

    def _struck(self, scene: Scene) -> list[Figure]:
        sides = {"heroes": scene.party, "hostiles": [*scene.foes], "all": [*scene.party, *scene.foes]}
        picked = sides.get(self.who, self.targets)
        return [figure for figure in scene.combatants() if figure.up and figure.id in picked]

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        for target in self.targets:
            must_be_in_it(scene, target)
        require(self._struck(scene), "Pick someone who is still standing.", "targets")

    def run(self, play: Play) -> None:
        struck, given = self._struck(play.scene), Number.of("Damage", self.amount)
        alike: defaultdict[tuple[int, bool], list[Figure]] = defaultdict(list)
        for figure in struck:
            damage = after_reduction(figure, given, blaster=self.blaster) if self.reduced else given
            set_hp(figure, figure.hp - damage.total)
            alike[damage.total, figure.secret or veiled(play.scene, figure)].append(figure)
        if seen := [figure for figure in struck if not figure.secret]:
            play.tell(Swept("reducible" if self.reduced else "given", self.amount, group=all_named(seen)))
        for (total, secret), figures in sorted(alike.items(), key=lambda pair: -pair[0][0]):
            play.tell(Swept("taken", total, group=all_named(figures), secret=secret))
        tell_the_fall(play, struck)


def restore(play: Play, heroes: Sequence[Hero]) -> None:
    if wounded := [hero for hero in heroes if hero.hp < hero.max_hp]:
        for hero in wounded:
            set_hp(hero, hero.max_hp)
        play.tell(Recovered(group=all_named(wounded)))


class Recover(Command, frozen=True, kw_only=True):
    title = "Restore heroes to full HP"
    button = "Restore them"

    heroes: Annotated[tuple[str, ...], Meta(min_length=1, title="Heroes")]

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        require(any(hero.hp < hero.max_hp for hero in scene.heroes.values()), "Nobody is hurt.")

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        cls.must_be_possible(scene, sender, given)
        return {"heroes": all_ticked(hero for hero in scene.heroes.values() if hero.hp < hero.max_hp)}

    def run(self, play: Play) -> None:
        restore(play, [play.scene.hero(hero, "heroes") for hero in dict.fromkeys(self.heroes)])


class Correct(HeroCommand, frozen=True, kw_only=True):
    title = "Correct HP and consequences"
    button = "Correct it"
    edits = True
    for_players = False

    hp: Annotated[int, Meta(ge=0, le=MAX_HP, title="HP", description="At 0 they are out; above it, back in.")]
    max_hp: Annotated[int, Meta(ge=1, le=MAX_HP, title="Maximum HP")]
    consequences: Annotated[str, Meta(max_length=5000, title="Lasting consequences", extra={"lines": 3})] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return as_stored(scene.hero(given.get("hero")), "hp", "max_hp", "consequences")

    def check(self, scene: Scene) -> None:
        require(self.hp <= self.max_hp, "HP cannot be above the maximum.", "hp")

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        edits = (
            Edit("HP", str(hero.hp), str(self.hp)),
            Edit("Maximum HP", str(hero.max_hp), str(self.max_hp)),
        )
        was_up, hero.max_hp, hero.consequences = hero.up, self.max_hp, self.consequences
        set_hp(hero, self.hp)
        play.tell(Corrected(edits), whom=hero)
        if was_up:
            tell_the_fall(play, [hero])
        elif hero.up:
            play.tell(Recovered(), whom=hero)


COMMANDS = (Damage, Heal, DamageMany, Recover, Correct)
