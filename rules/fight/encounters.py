"""The steps of an encounter that every system has. Each extends these commands with its own part."""

from typing import Annotated, Any

from msgspec import Meta

from rules.core.commands import (
    Choice,
    Command,
    Given,
    Hint,
    Hints,
    Sender,
    as_stored,
    hero_choices,
)
from rules.core.facts import CastChanged, Corrected, FightChanged, Finished, Started
from rules.core.play import Play, S
from rules.core.refusal import require
from rules.core.scene import AnyScene, Fight, Figure, Hero
from rules.core.stored import OptionalName
from rules.core.telling import all_named
from rules.fight import rewards
from rules.fight.managing import FightName, must_be_open, must_be_settled
from rules.fight.muster import renumber
from rules.fight.scaling import absentees
from rules.ground.boards import Board
from rules.ground.positions import place

Heroes = Annotated[tuple[str, ...], Meta(title="Heroes")]


def roll_call(scene: AnyScene) -> Hint:
    """Every living hero, with those who are here ticked."""
    absent, note = absentees(scene), "Has not joined."
    choices = [Choice(c.value, c.label, note if c.value in absent else "") for c in hero_choices(scene)]
    choices.sort(key=lambda each: each.value in absent)
    return Hint(choices, initial=[each.value for each in choices if each.value not in absent])


def must_be_new(scene: AnyScene, heroes: tuple[str, ...]) -> None:
    require(scene.site_id is None, "That is an encounter already." if scene.fight else "That is a place.")
    for hero_id in heroes:
        scene.hero(hero_id, "heroes")


def must_be_free(scene: AnyScene, hero: Hero) -> None:
    require(hero.id not in scene.elsewhere, f"{hero.name} is still in “{scene.elsewhere.get(hero.id)}”.")


def must_be_in_it(scene: AnyScene, figure_id: str) -> None:
    require(scene.figure(figure_id) in scene.combatants(), "They are not in this fight.", code="not-found")


class Prepare(Command[S], frozen=True, kw_only=True):
    title = "New encounter"
    button = "Prepare it"

    name: Annotated[OptionalName, Meta(title="Name", description="Players see it once the fight starts.")] = (
        ""
    )
    map: Annotated[
        bool, Meta(title="Play on a map", description="Without one, distances are taken on trust.")
    ] = False
    heroes: Heroes = ()

    @classmethod
    def hints(cls, scene: S, sender: Sender, given: Given) -> Hints:
        return {"heroes": roll_call(scene), "map": Hint(initial=True)}

    def check(self, scene: S) -> None:
        must_be_new(scene, self.heroes)

    def lay_out(self, play: Play[S], fight: Fight, board: Board | None = None) -> None:
        scene = play.scene
        scene.fight, scene.party = fight, list(dict.fromkeys(self.heroes))
        if self.map:
            scene.give_map(board or scene.ground.new_board(scene.ground.size))
        play.tell(FightChanged("prepared", fight.name))
        for hero in scene.fighters():
            place(scene, hero)


class Start(Command[S], frozen=True, kw_only=True):
    title = "Start the fight"
    rechecks = True

    def check(self, scene: S) -> None:
        require(scene.the_fight().status == "prepared", "The fight has already started.", code="stale")
        require(any(hero.status != "dead" for hero in scene.fighters()), "Add a living hero first.")
        for hero in scene.fighters():
            must_be_free(scene, hero)

    def opening(self, scene: S) -> Started:
        return Started(scene.the_fight().name, group=all_named(scene.fighters()))

    def begin(self, play: Play[S]) -> None:
        fight = play.scene.the_fight()
        if not (play.scene.place and play.scene.place.fight == fight.id):  # else the party has met them
            renumber(play.scene)
        fight.status = "running"
        play.tell(self.opening(play.scene))


def _absent(scene: AnyScene) -> list[Choice]:
    """The heroes who could be added."""
    party = set(scene.party)
    absent = [choice for choice in roll_call(scene).choices or () if choice.value not in party]
    require(absent, "Every living hero is in it already.")
    if scene.the_fight().started:
        if free := [choice for choice in absent if choice.value not in scene.elsewhere]:
            return free
        must_be_free(scene, scene.hero(absent[0].value))
    return absent


class Join(Command[S], frozen=True, kw_only=True):
    title = "Add heroes"
    button = "Add"
    rechecks = True

    heroes: Heroes = ()
    hero: str = ""  # from a button that adds one

    @classmethod
    def must_be_possible(cls, scene: S, sender: Sender, given: Given) -> None:
        _absent(scene)

    @classmethod
    def hints(cls, scene: S, sender: Sender, given: Given) -> Hints:
        return {"heroes": Hint(_absent(scene))}

    def joining(self, scene: S) -> list[Any]:
        ids = dict.fromkeys(filter(None, (self.hero, *self.heroes)))
        return [scene.hero(each, self._field) for each in ids]

    @property
    def _field(self) -> str:
        return "hero" if self.hero else "heroes"

    def check(self, scene: S) -> None:
        must_be_open(scene)
        require(self.joining(scene), "Pick at least one.", "heroes")
        for hero in self.joining(scene):
            require(hero.id not in scene.party, f"{hero.name} is in it already.", self._field)
            require(hero.status != "dead", f"{hero.name} is dead.", self._field)
            if scene.the_fight().started:
                must_be_free(scene, hero)

    def run(self, play: Play[S]) -> None:
        for hero in self.joining(play.scene):
            play.scene.party.append(hero.id)
            place(play.scene, hero)
            play.tell(CastChanged("joined"), hero)


def depart(play: Play[S], figure: Figure) -> None:
    play.tell(CastChanged("left"), figure)
    if figure.id in play.scene.foes:
        del play.scene.foes[figure.id]
    else:
        play.scene.party.remove(figure.id)


class Remove(Command[S], frozen=True, kw_only=True):
    title = "Take out of the fight"
    concerns = ("target",)

    target: str

    def check(self, scene: S) -> None:
        must_be_open(scene)
        must_be_in_it(scene, self.target)

    def run(self, play: Play[S]) -> None:
        depart(play, play.scene.figure(self.target))


class EditFoe(Command[S], frozen=True, kw_only=True):
    button = "Save"
    edits = True

    foe: str
    name: FightName

    @classmethod
    def hints(cls, scene: S, sender: Sender, given: Given) -> Hints:
        foe = scene.foe(given.get("foe"))
        return as_stored(foe, "emblem", "hidden") | {"name": Hint(initial=foe.true_name or foe.name)}

    def check(self, scene: S) -> None:
        must_be_open(scene)
        scene.foe(self.foe)

    def run(self, play: Play[S]) -> None:
        """A disguised foe is edited under its true name."""
        foe = play.scene.foe(self.foe)
        play.tell(Corrected(secret=True), whom=foe)
        if foe.true_name:
            foe.true_name = self.name
        elif self.name != foe.name:
            foe.name, foe.unnumbered = self.name, ""


def count_rounds(fight: Fight, *, fresh_round: bool) -> None:
    """As a fight ends. A round that has opened, but in which nobody has acted, does not count."""
    if fresh_round:
        fight.round = max(1, fight.round - 1)


class Finish(Command[S], frozen=True, kw_only=True):
    title = "End the fight"
    button = "End it and hand out the rewards"
    rechecks = True

    minor: rewards.MinorTags = 0
    major: rewards.MajorTags = 0
    names: rewards.TagNames = ""
    items: rewards.RewardItems = ""

    @classmethod
    def hints(cls, scene: S, sender: Sender, given: Given) -> Hints:
        return rewards.hints(scene)

    def check(self, scene: S) -> None:
        handed_out = "That fight has already ended, and its rewards are handed out."
        require(scene.the_fight().status != "ended", handed_out, code="stale")
        require(scene.the_fight().started, "The fight has not started.")
        must_be_settled(scene)
        rewards.must_be_named_well(self.major, self.names, self.items)
        rewards.must_have_room(scene, self.items)

    def tell_the_end(self, play: Play[S], *, fresh_round: bool) -> None:
        fight = play.scene.the_fight()
        count_rounds(fight, fresh_round=fresh_round)
        play.tell(Finished(fight.name, fight.round))

    def award_loot(self, play: Play[S]) -> None:
        rewards.hand_out(play, self.minor, self.major, self.names, self.items)


def validate(scene: AnyScene) -> None:
    if scene.fight and scene.fight.started:
        for hero in scene.fighters():
            other = scene.elsewhere.get(hero.id)
            require(other is None, f"{hero.name} is in another fight, “{other}”.")
