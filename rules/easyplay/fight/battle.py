"""Starting a fight, and ending it with its rewards."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rules.core.commands import Given, Hint, Hints, Sender
from rules.core.dice import Throw
from rules.core.modifiers import Number
from rules.core.pack import MAX_ITEMS
from rules.easyplay.abilities.effects import consult
from rules.easyplay.abilities.situations import FightEnd
from rules.easyplay.facts import InitiativeRolled, Warned
from rules.easyplay.fight.encounters import clear_effects, drop_template_name, rescale_level, roll_initiative
from rules.easyplay.fight.turns import is_fresh_round, start_phase
from rules.easyplay.foes.templates import spoils, template_of
from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.heroes.inventory import roll_consumable
from rules.easyplay.heroes.levels import grant_xp
from rules.easyplay.state import Play, Scene, Turn
from rules.fight import encounters
from rules.places import fog


class Start(encounters.Start[Scene], frozen=True, kw_only=True):
    as_listed: bool = False  # nobody rolls: every hero is fast

    def run(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.the_fight()
        rescale_level(scene)
        drop_template_name(play)
        self.begin(play)
        seen = [foe for foe in scene.foes.values() if foe.up and not foe.hidden]
        for foe in scene.foes.values():
            foe.starting, foe.engaged, foe.spent = foe in seen, None, {}
        for hero in scene.fighters():
            hero.phase = "fast"
        if scene.place and scene.place.fog:  # the roll would tell of a Boss round the corner
            sight = fog.in_sight(scene)
            seen = [foe for foe in seen if foe.at in sight]
        mod = max((TIERS[foe.tier].mod for foe in seen), default=0)
        if self.as_listed:
            fight.initiative = 10 + mod  # for latecomers
        else:
            label = "The foes" if any(foe.true_name for foe in seen) else "Tier Mod"
            roll = play.roll(Throw(label="Initiative target", bonus=Number().add(label, mod)))
            fight.initiative = roll.total
            play.tell(InitiativeRolled(roll=roll))
            living = [hero for hero in scene.fighters() if hero.status != "dead"]
            play.side_by_side(partial(roll_initiative, play, hero) for hero in living)
        start_phase(play, None)


class Finish(encounters.Finish[Scene], frozen=True, kw_only=True):
    xp: Annotated[
        int, Meta(ge=0, le=70, title="XP for each hero", description="Our own proposal; the book gives none.")
    ] = 0
    enhancers: Annotated[
        int, Meta(ge=0, le=10, title="Enhancers", description="Rolls on the consumable table.")
    ] = 0

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        fight, met_on_the_way = scene.the_fight(), scene.place and scene.place.lasting
        template = spoils(scene) if met_on_the_way and not fight.template else template_of(fight)
        lost = not any(hero.up for hero in scene.fighters())
        earned = () if lost else ("xp", "minor", "major", "enhancers")
        rewards = {name: Hint(initial=getattr(template, name)) for name in earned}
        return super().hints(scene, sender, given) | rewards

    def run(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.the_fight()
        self.tell_the_end(play, fresh_round=is_fresh_round(scene))
        for hero in scene.fighters():
            consult(FightEnd(scene=scene, play=play, figure=hero), hero)
            clear_effects(hero)
        for foe in scene.foes.values():
            foe.effects, foe.turn, foe.spent = [], Turn(), {}
        fight.status, fight.zones = "ended", []
        self.award_loot(play)
        rolls = min(self.enhancers, max(0, MAX_ITEMS - len(scene.stash)))
        for _ in range(rolls):
            roll_consumable(play, None)
        if left := self.enhancers - rolls:
            play.tell(Warned("stash-full", amount=left))
        grant_xp(play, [hero for hero in scene.fighters() if hero.status != "dead"], self.xp)


COMMANDS = (Start, Finish)
