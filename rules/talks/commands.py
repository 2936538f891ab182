"""Opening a talk, choosing in it, leaving it, and ending the adventure."""

from typing import Any

from msgspec import structs

from rules.core.commands import Command, HeroCommand
from rules.core.facts import Explored
from rules.core.play import Play
from rules.core.refusal import Refusal, Unsettled, require
from rules.core.scene import AnyScene, Tag
from rules.core.stored import MAX_COUNT
from rules.ground.grid import distance
from rules.heroes import loot
from rules.places.exploring import at_peace, referee_of, square_of
from rules.places.fighting import BeginFight, at_issue
from rules.places.meeting import wake
from rules.places.state import Place
from rules.talks import standing
from rules.talks.needs import are_met, carried
from rules.talks.outcomes import bring_about
from rules.talks.state import Outcome, Passage, Reply, Talk
from rules.text.words import count

TOO_LATE = "The talk has moved on: someone else was quicker."


def _say(play: Play[AnyScene], passage: Passage) -> None:
    if passage.words or passage.gains:
        play.scene.the_place().story.say(passage)


def _hear(play: Play[AnyScene], talk: Talk, number: int | None) -> Passage:
    """Its words, with those of its own outcome."""
    words = " ".join(filter(None, (talk.words, talk.outcome.words)))[:4000]
    return bring_about(play, structs.replace(talk.outcome, words=words), number, title=talk.title)


def _go_on(play: Play[AnyScene], outcome: Outcome, *, wakes: bool = True) -> None:
    """To a fight, to another talk, or back to the last that still has something to offer."""
    scene, place = play.scene, play.scene.the_place()
    first = standing.occasion(scene)
    if outcome.fight and scene.exploring and first:
        own = [foe for foe in standing.foes_in(scene, first.area) if not foe.hidden]
        wake(play, own if wakes else ())
        place.story.settled, place.story.open = list(dict.fromkeys([*place.story.settled, first.key])), []
        if foes := dict.fromkeys(foe.id for foe in (*own, *at_issue(scene))):
            play.follow(BeginFight(foes=tuple(foes)))
    onward = standing.talk_of(place, outcome.then) if place.story.open else None
    if onward and are_met(scene, onward.needs):
        _open(play, onward)
    standing.drop_the_spent(scene)


def _open(play: Play[AnyScene], talk: Talk) -> None:
    story = play.scene.the_place().story
    before = story.open[: story.open.index(talk.key)] if talk.key in story.open else story.open
    story.open = [*before, talk.key]
    if talk.key in story.opened:
        if not story.said:
            _say(play, Passage(title=talk.title, words=talk.words))
        return
    story.opened.append(talk.key)
    if not (talk.choices or talk.when == "parley"):
        story.settled.append(talk.key)
    _say(play, _hear(play, talk, (standing.occasion(play.scene) or talk).area))
    _go_on(play, talk.outcome)


def _set_the_scene(place: Place, talk: Talk) -> None:
    """A room's choices make sense only under its words, which a fight or the room ahead may have replaced."""
    area, said = standing.area_of(place, talk.area), place.story.said
    if area and area.told and area.read_aloud:
        own = Passage(title=area.name, area=area.number)
        if said and said[-1].area not in (None, area.number):
            place.story.say(own)
        elif not (talk.words or own in said):
            place.story.said = [own, *said[-2:]]


def _begin(play: Play[AnyScene], talk: Talk) -> None:
    scene, place = play.scene, play.scene.the_place()
    if place.story.open or talk.key in place.story.opened:
        place.story.said = [each for each in place.story.said if each.area == talk.area is not None]
    _set_the_scene(place, talk)
    place.story.open = []
    place.frozen &= not (talk.when == "parley" and scene.computer == "guide")  # they can back away
    play.tell(Explored("talk", talk.title or place.name))
    _open(play, talk)


class OpenTalk(Command[AnyScene], frozen=True, kw_only=True):
    title = "Put it to the table"

    talk: str

    def the_talk(self, scene: AnyScene) -> Talk:
        place = scene.the_place()
        talk = standing.talk_of(place, self.talk)
        if talk is None or talk.when == "ending":
            raise Refusal("There is no such talk.", code="not-found")
        require(scene.party, "Bring the party here first.")
        require(talk.key not in place.story.open, "It is on the table already.", code="stale")
        require(talk.key not in place.story.settled, "That talk is over.", code="stale")
        if talk.when == "fight":
            require(standing.is_at_hand(scene, talk), f"That is for a fight with {talk.foe}.")
        else:
            at_peace(scene)
        new = talk.key not in place.story.opened
        require(new or standing.choices(scene, talk), "It has no choice left.", code="stale")
        require(talk.when != "parley" or standing.foes_in(scene, talk.area), "Its foes are gone.")
        return talk

    def check(self, scene: AnyScene) -> None:
        self.the_talk(scene)

    def run(self, play: Play[AnyScene]) -> None:
        _begin(play, self.the_talk(play.scene))


class ResumeTalk(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Take up the talk again"

    talk: str

    def the_talk(self, scene: AnyScene) -> Talk:
        at_peace(scene)
        square_of(scene, scene.hero(self.hero))
        talk = next((each for each in standing.set_aside(scene) if each.key == self.talk), None)
        if talk is None or standing.open_talk(scene):
            raise Refusal(TOO_LATE, code="stale")
        return talk

    def check(self, scene: AnyScene) -> None:
        self.the_talk(scene)

    def run(self, play: Play[AnyScene]) -> None:
        _begin(play, self.the_talk(play.scene))


def held_up(scene: AnyScene, hero: str) -> str:
    """Why that hero must wait, if another has chosen first."""
    other = next((each for each in standing.holders(scene) if each.id != hero), None)
    return f"Waiting for {other.name}’s check." if other else ""


def _on_the_table(scene: AnyScene, hero: str, key: str) -> Talk:
    scene.the_place()
    talk, first = standing.open_talk(scene), standing.occasion(scene)
    if not (talk and first) or talk.key != key or (first.when == "fight") != bool(scene.fight):
        raise Refusal(TOO_LATE, code="stale")
    square_of(scene, scene.hero(hero))
    if reason := held_up(scene, hero):
        raise Unsettled(reason)
    return talk


def purse(scene: AnyScene, hero: str) -> list[Tag]:
    """The stash pays first, as a talk is the party's business."""
    return [*loot.held(scene, None, "minor"), *loot.held(scene, hero, "minor")]


def _tags(scene: AnyScene, hero: str, amount: int) -> list[Tag]:
    tags = purse(scene, hero)
    require(len(tags) >= amount, f"You have {count(len(tags), 'Minor Tag')}.", code="cannot-afford")
    return tags[:amount]


def needs_a_roll(scene: AnyScene, reply: Reply) -> bool:
    return bool(reply.check) and not (reply.sure and are_met(scene, reply.sure))


def is_helped(scene: AnyScene, reply: Reply) -> bool:
    return bool(reply.advantage) and are_met(scene, reply.advantage)


class Choose(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Choose"
    rechecks = True

    talk: str
    choice: str  # its label

    def picked(self, scene: AnyScene) -> tuple[Talk, Reply]:
        talk = _on_the_table(scene, self.hero, self.talk)
        for reply in standing.choices(scene, talk):
            if reply.label == self.choice:
                return talk, reply
        raise Refusal(TOO_LATE, code="stale")

    def check(self, scene: AnyScene) -> None:
        (talk, reply), hero = self.picked(scene), scene.hero(self.hero)
        _tags(scene, hero.id, reply.cost.minor)
        if item := reply.cost.item:
            require(carried(scene, item), f"Needs: {item}.", code="cannot-afford")
        if reply.within:
            foe = standing.speaker(scene, standing.occasion(scene) or talk)
            near = foe and foe.at and distance(hero.at, foe.at) <= reply.within
            whom = foe.name if foe else "them"
            require(near, f"Get within {count(reply.within, 'pace')} of {whom}.", code="out-of-reach")
        if reply.cost.action and scene.in_fight(hero):
            referee_of(scene).must_afford(scene, hero, "action")

    def _pay(self, play: Play[AnyScene], hero: Any, reply: Reply) -> None:
        scene, cost = play.scene, reply.cost
        if cost.minor:
            loot.spend(scene, _tags(scene, hero.id, cost.minor))
            play.tell(Explored("paid", count(cost.minor, "Minor Tag")), hero)
        if cost.item:
            pack, item = carried(scene, cost.item)[0]
            pack.remove(item)
            play.tell(Explored("paid", cost.item), hero)
        if cost.action and scene.in_fight(hero):
            referee_of(scene).pay(play, hero, "action")

    def run(self, play: Play[AnyScene]) -> None:
        scene, place, hero = play.scene, play.scene.the_place(), play.scene.hero(self.hero)
        (talk, reply), story = self.picked(scene), place.story
        rolls, helped = needs_a_roll(scene, reply), is_helped(scene, reply)
        play.paid[standing.hold_of(hero.id)] += 1
        play.tell(Explored("chose", reply.label, title=talk.title), hero)
        self._pay(play, hero, reply)
        passed = not rolls or referee_of(scene).tries(play, hero, reply.check, reply.label, helped=helped)
        outcome = reply.outcome if passed else reply.failure or Outcome()
        story.chosen[f"{talk.key}/{reply.label}"] = min(
            MAX_COUNT, standing.times_chosen(place, talk, reply) + 1
        )
        story.said = []
        if not outcome.stay:
            story.settled.append(talk.key)
        result = bring_about(play, outcome, (standing.occasion(scene) or talk).area, hero, talk.title)
        if rolls:
            verdict = f"{hero.name} {'passes' if passed else 'fails'} the check"
            result = structs.replace(result, gains=" · ".join(filter(None, (verdict, result.gains))))
        _say(play, result)
        _go_on(play, outcome, wakes=reply is not standing.FIGHT)


def can_be_left(scene: AnyScene) -> bool:
    """A fight's talk is in nobody's way."""
    nested = len(scene.the_place().story.open) > 1
    return scene.exploring and (nested or not standing.is_standoff(scene))


class LeaveTalk(HeroCommand[AnyScene], frozen=True, kw_only=True):
    """It goes back to the talk that led here, if any. This one can be taken up again."""

    title = "Leave the talk"

    talk: str

    def check(self, scene: AnyScene) -> None:
        _on_the_table(scene, self.hero, self.talk)
        require(can_be_left(scene), "They are waiting for an answer. Choose, or walk away.")

    def run(self, play: Play[AnyScene]) -> None:
        story = play.scene.the_place().story
        story.open.pop()
        story.said = []
        _go_on(play, Outcome())
        if talk := standing.open_talk(play.scene):
            _open(play, talk)
        play.tell(Explored("talk-left"), play.scene.hero(self.hero))


class EndAdventure(Command[AnyScene], frozen=True, kw_only=True):
    """Tells each ending that fits, in their order, and pays."""

    title = "Tell the ending"

    def check(self, scene: AnyScene) -> None:
        place = at_peace(scene)
        require(place.goal, "This place has no goal.")
        require(scene.party, "Bring the party here first.")
        require(not standing.has_ended(scene), "The ending has been told.", code="stale")

    def run(self, play: Play[AnyScene]) -> None:
        scene, place = play.scene, play.scene.the_place()
        assert place.goal
        play.tell(Explored("ended", place.name))
        endings = (talk for talk in place.talks if talk.when == "ending" and are_met(scene, talk.needs))
        told = [_hear(play, talk, talk.area) for talk in endings]
        place.story.ending = told or [Passage(title="It is done", words=place.goal.text)]
        place.story.open, place.story.said = [], list(place.story.ending)
        referee_of(scene).advance(play, 0, place.goal.level or None)


COMMANDS = (OpenTalk, ResumeTalk, Choose, LeaveTalk, EndAdventure)
