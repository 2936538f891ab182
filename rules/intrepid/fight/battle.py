"""Declaring a fight's terms, starting it, and closing it with a report."""

from typing import Annotated, Literal

from msgspec import Meta, structs

from rules.core.commands import Choice, Given, Hint, Hints, Sender, as_stored, choices_of
from rules.core.refusal import require
from rules.core.stored import NOTE_LENGTH
from rules.core.telling import Named, all_named
from rules.fight import encounters, rewards
from rules.fight.managing import must_be_open
from rules.intrepid import chat
from rules.intrepid.facts import Announced, Declared, Reported
from rules.intrepid.fight.attacks import terms_of
from rules.intrepid.fight.encounters import admit, departure, is_known, record_consequence, welcome
from rules.intrepid.fight.harm import restore
from rules.intrepid.fight.turns import is_fresh_round, must_be_resolved, start_phase
from rules.intrepid.foes.reserves import fit
from rules.intrepid.state import MAX_HP, Command, Hero, Line, Mode, Outcome, Play, Scene, Terms, Turn

MODES = [
    Choice("damage", "Damage", "The total is the damage."),
    Choice("target", "Target number", "The total must reach a number to hit."),
    Choice("manual", "Manual", "You see each total, and enter the damage."),
]
USUAL_NUMBER = 12

Scale = Annotated[Line, Meta(title="Map scale", description="Such as “one square is 10 metres”.")]
Objective = Annotated[Line, Meta(title="Objective")]
Recovery = Annotated[bool, Meta(title="Restore the heroes to full HP", description="After the report.")]


def checked(terms: Terms) -> Terms:
    """Without the numbers that its mode has no use for."""
    if terms.mode != "target":
        return structs.replace(terms, number=None, fixed_damage=None)
    require(terms.number is not None, "Name the number that an attack must reach.", "number")
    return terms


class Declare(Command, frozen=True, kw_only=True):
    title = "Declare the terms"
    button = "Declare them"
    edits = True

    mode: Annotated[Mode, Meta(title="How rolls resolve", description="Fixed once the fight starts.")]
    number: Annotated[Annotated[int, Meta(ge=0, le=199)] | None, Meta(title="Number to reach")] = None
    fixed_damage: Annotated[
        int, Meta(ge=0, le=MAX_HP, title="Fixed damage", description="With 0, a hit deals its total.")
    ] = 0
    scale: Scale = ""
    objective: Objective = ""
    at_zero: Annotated[
        Line,
        Meta(title="What 0 HP means", description="For everyone, in this scene. Else they are just out."),
    ] = ""
    lasting: Annotated[
        Line, Meta(title="Lasting consequence", description="At 0 HP, and only for players who consent.")
    ] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        terms = scene.the_fight().terms
        old = structs.asdict(terms) if terms else {}
        return {name: Hint(initial=value) for name, value in old.items()} | {
            "mode": Hint(MODES, initial=old.get("mode")),
            "number": Hint(initial=USUAL_NUMBER if old.get("number") is None else old["number"]),
        }

    @property
    def terms(self) -> Terms:
        return checked(Terms(**structs.asdict(self) | {"fixed_damage": self.fixed_damage or None}))

    def check(self, scene: Scene) -> None:
        require(scene.the_fight().status == "prepared", "The terms are fixed once the fight has started.")

    def run(self, play: Play) -> None:
        play.scene.the_fight().terms = terms = self.terms
        play.tell(Declared(terms))


class SetObjective(Command, frozen=True, kw_only=True):
    title = "Objective and map scale"
    button = "Save"
    edits = True

    objective: Objective = ""
    scale: Scale = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return as_stored(terms_of(scene), "objective", "scale")

    def check(self, scene: Scene) -> None:
        must_be_open(scene)

    def run(self, play: Play) -> None:
        terms = terms_of(play.scene)
        for part in ("objective", "scale"):
            if getattr(terms, part) != (text := getattr(self, part)):
                setattr(terms, part, text)
                play.tell(Declared(structs.replace(terms), part))


class Start(encounters.Start[Scene], frozen=True, kw_only=True):
    as_laid_out: bool = False  # the Guide wants these hostiles, whoever has come

    def check(self, scene: Scene) -> None:
        fight = scene.the_fight()
        require(fight.status == "prepared", "The fight has already started.", code="stale")
        if scene.party or not fight.open:  # else its players are still to arrive
            super().check(scene)

    def newcomers(self, scene: Scene) -> list[Hero]:
        return welcome(scene)

    def opening(self, scene: Scene) -> Announced:
        terms = structs.replace(terms_of(scene))
        return Announced(scene.the_fight().name, terms, group=all_named(scene.fighters()))

    def run(self, play: Play) -> None:
        scene, newcomers = play.scene, self.newcomers(play.scene)
        if self.as_laid_out:
            scene.the_fight().reserves = []
        else:
            fit(play, len(scene.party) + len(newcomers))
        self.begin(play)
        admit(play, newcomers)
        for figure in scene.combatants():
            figure.turn, figure.blow = Turn(), None
        for foe in scene.foes.values():
            foe.struck = {}
        start_phase(play, "heroes")


class DeclareAndStart(Start, frozen=True, kw_only=True):
    """Both at once, for replays and forecasts, whose cast is taken as it stands."""

    title = ""

    terms: Terms

    def newcomers(self, scene: Scene) -> list[Hero]:
        return []

    def run(self, play: Play) -> None:
        play.scene.the_fight().terms = checked(self.terms)
        super().run(play)


def likely_outcome(scene: Scene) -> Outcome:
    if not any(hero.up for hero in scene.fighters()):
        return "defeat"
    return "progress" if any(foe.up and not foe.hidden for foe in scene.foes.values()) else "victory"


def _report(scene: Scene, outcome: Outcome, summary: str) -> Reported:
    """Those who have left the fight count as they were when they left."""
    fight, terms = scene.the_fight(), terms_of(scene)
    present = {figure.id: departure(figure) for figure in scene.combatants() if is_known(scene, figure)}
    cast = {Named(key, each.name, each.foe): each for key, each in (fight.departed | present).items()}
    hostiles = [each for each in cast.values() if each.foe]
    standing = [who for who, each in cast.items() if each.up and not each.foe]
    out = tuple(who for who, each in cast.items() if not (each.up or each.foe))
    return Reported(
        *(fight.name, fight.round, outcome, terms.objective, summary),
        hostiles=len(hostiles),
        defeated=sum(not each.up for each in hostiles),
        standing=tuple(who for who in standing if who.id in present),
        withdrawn=tuple(who for who in standing if who.id not in present),
        out=out,
        marked=tuple(who for who in out if cast[who].accepts),
        lasting=terms.lasting,
    )


class Finish(Command, frozen=True, kw_only=True):
    """Holds the shared command rather than extending it, so that the outcome heads the form."""

    title = "End the fight"
    button = "End it and write the report"

    outcome: Annotated[Literal["", "victory", "defeat", "retreat", "progress"], Meta(title="Outcome")] = ""
    summary: Annotated[str, Meta(max_length=NOTE_LENGTH, title="What came of it")] = ""
    recover: Recovery = False
    minor: rewards.MinorTags = 0
    major: rewards.MajorTags = 0
    names: rewards.TagNames = ""
    items: rewards.RewardItems = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        loot = encounters.Finish.hints(scene, sender, given)
        if not (scene.tags or scene.stash):  # the book has none, so only a campaign that uses it is asked
            loot = dict.fromkeys(encounters.Finish.__struct_fields__, Hint(hidden=True))
        return loot | {
            "outcome": Hint(choices_of(chat.OUTCOMES), initial=likely_outcome(scene)),
            "recover": Hint(initial=True),
        }

    @property
    def _ending(self) -> encounters.Finish[Scene]:
        return encounters.Finish(minor=self.minor, major=self.major, names=self.names, items=self.items)

    def check(self, scene: Scene) -> None:
        self._ending.check(scene)
        must_be_resolved(scene)

    def run(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.the_fight()
        encounters.count_rounds(fight, fresh_round=is_fresh_round(scene))
        play.tell(report := _report(scene, self.outcome or likely_outcome(scene), self.summary))
        fight.report = chat.report(report)
        for hero in scene.fighters():
            record_consequence(scene, hero)
        fight.status = "ended"
        self._ending.award_loot(play)
        if self.recover:
            restore(play, scene.fighters())


COMMANDS = (Declare, SetObjective, Start, DeclareAndStart, Finish)
