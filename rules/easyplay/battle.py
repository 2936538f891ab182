"""Starting a fight, and ending it with its rewards."""

from typing import Annotated

from msgspec import Meta

from rules import loot
from rules.commands import Given, Hint, Hints, Sender
from rules.dice import Throw
from rules.easyplay.effects import consult
from rules.easyplay.encounters import clear_effects, must_be_free, rescale_level, roll_initiative
from rules.easyplay.inventory import roll_consumable
from rules.easyplay.levels import grant_xp
from rules.easyplay.muster import renumber
from rules.easyplay.situations import FightEnd
from rules.easyplay.state import Command, Play, Scene, Turn
from rules.easyplay.templates import template_of
from rules.easyplay.tiers import TIERS
from rules.easyplay.turns import must_be_settled, start_phase
from rules.genres import GENRES
from rules.modifiers import Number
from rules.refusal import require
from rules.scene import NAME_LENGTH
from rules.words import count, listed


class Start(Command, frozen=True, kw_only=True):
    title = "Start the fight"

    as_listed: bool = False  # nobody rolls: every hero is fast

    def check(self, scene: Scene) -> None:
        require(scene.the_fight().status == "prepared", "The fight has already started.")
        require(any(hero.status != "dead" for hero in scene.fighters()), "Add a living hero first.")
        for hero in scene.fighters():
            must_be_free(scene, hero)

    def recheck(self, scene: Scene) -> None:
        self.check(scene)

    def run(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.the_fight()
        rescale_level(scene)
        renumber(scene)
        fight.status = "running"
        play.tell("start", f"{fight.name} begins.")
        seen = [foe for foe in scene.foes.values() if foe.up and not foe.hidden]
        for foe in scene.foes.values():
            foe.starting, foe.engaged = foe in seen, None
        for hero in scene.fighters():
            hero.phase = "fast"
        mod = max((TIERS[foe.tier].mod for foe in seen), default=0)
        if self.as_listed:
            fight.initiative = 10 + mod  # for latecomers
        else:
            roll = play.roll(Throw(label="Initiative target", bonus=Number().add("Tier Mod", mod)))
            fight.initiative = roll.total
            play.tell("initiative", f"The Guide sets the initiative target at {roll.total}.", roll=roll)
            for hero in scene.fighters():
                if hero.status != "dead":
                    roll_initiative(play, hero)
        start_phase(play, None)


class Finish(Command, frozen=True, kw_only=True):
    title = "End the fight"
    button = "End it and hand out the rewards"

    xp: Annotated[
        int, Meta(ge=0, le=70, title="XP for each hero", description="Our own proposal; the book gives none.")
    ] = 0
    minor: Annotated[int, Meta(ge=0, le=99, title="Minor Tags")] = 0
    major: Annotated[int, Meta(ge=0, le=20, title="Major Tags")] = 0
    names: Annotated[str, Meta(max_length=20 * NAME_LENGTH, title="Names of the Major Tags")] = ""
    enhancers: Annotated[
        int, Meta(ge=0, le=10, title="Enhancers", description="Rolls on the consumable table.")
    ] = 0

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        template = template_of(scene.the_fight())
        examples = listed(GENRES[scene.genre].major_tags, "or")
        return {
            name: Hint(initial=getattr(template, name)) for name in ("xp", "minor", "major", "enhancers")
        } | {
            "names": Hint(
                help=f"With commas between, such as {examples}. Tags and Enhancers go to the stash."
            )
        }

    @property
    def tag_names(self) -> list[str]:
        return [name.strip() for name in self.names.split(",") if name.strip()]

    def check(self, scene: Scene) -> None:
        require(
            scene.the_fight().status != "ended",
            "That fight has already ended, and its rewards are handed out.",
        )
        require(scene.the_fight().started, "The fight has not started.")
        must_be_settled(scene)
        names = self.tag_names
        require(
            len(names) <= self.major,
            f"That is {count(len(names), 'name')} for {count(self.major, 'Major Tag')}.",
            "names",
        )
        require(
            all(len(name) <= NAME_LENGTH for name in names),
            f"A name has at most {NAME_LENGTH} characters.",
            "names",
        )

    def recheck(self, scene: Scene) -> None:
        self.check(scene)

    def run(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.the_fight()
        play.tell("finish", f"{fight.name} ends after {count(fight.round, 'round')}.")
        for hero in scene.fighters():
            consult(FightEnd(scene=scene, play=play, figure=hero), hero)
            clear_effects(hero)
        for foe in scene.foes.values():
            foe.effects, foe.turn = [], Turn()
        fight.status, fight.zones = "ended", []
        loot.award(play, "minor", self.minor, None)
        for name in self.tag_names:
            loot.award(play, "major", 1, None, name)
        loot.award(play, "major", self.major - len(self.tag_names), None)
        for _ in range(self.enhancers):
            roll_consumable(play, None)
        grant_xp(play, [hero for hero in scene.fighters() if hero.status != "dead"], self.xp)


COMMANDS = (Start, Finish)
