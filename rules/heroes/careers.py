"""Commands on a hero that are the same in every system: its portrait, and its leaving the party."""

from typing import Literal

from rules.core.commands import HeroCommand, Sender
from rules.core.facts import HeroChanged, TagsMoved
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene, Hero, Purse
from rules.core.stored import PictureName
from rules.core.telling import holder_of, named
from rules.heroes import loot
from rules.text import namesakes

MAX_AWAY = 500


def keeps(scene: AnyScene, sender: Sender, hero_id: str) -> bool:
    """May they send it away, and bring it back? With no Guide, the owner keeps those who have no player."""
    return sender.controls(hero_id) or (sender.owner and hero_id in scene.unplayed)


class SetPortrait(HeroCommand[AnyScene], frozen=True, kw_only=True):
    """Given by the upload page, once the file is stored."""

    portrait: PictureName = ""

    def run(self, play: Play[AnyScene]) -> None:
        hero = play.scene.hero(self.hero)
        hero.portrait = self.portrait
        play.tell(HeroChanged("portrait" if self.portrait else "no-portrait"), hero)


class RemovePortrait(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Remove the portrait"

    def run(self, play: Play[AnyScene]) -> None:
        SetPortrait(hero=self.hero).run(play)


class SendAway(HeroCommand[AnyScene], frozen=True, kw_only=True):
    """The hero keeps its sheet and gear. Its Loot Tags stay with the party until it comes back."""

    title = "Retire, bury or delete a hero"

    how: Literal["retired", "buried", "deleted"]

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if not keeps(scene, sender, self.hero):
            sender.must_control(self.hero)

    def check(self, scene: AnyScene) -> None:
        hero = scene.away.get(self.hero) or scene.hero(self.hero)
        require(hero.away != self.how, f"{hero.name} is {self.how} already.")
        advice = "Wait until it ends." if scene.computer == "guide" else "The Guide can withdraw them first."
        require(not scene.fighting(hero), f"{hero.name} is in a fight. {advice}")
        require(self.how != "buried" or hero.status == "dead", f"{hero.name} is not dead.")
        room = len(scene.away) < MAX_AWAY or self.how == "deleted"
        require(
            room, f"A campaign remembers at most {MAX_AWAY} former heroes. Delete some first.", code="limit"
        )

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        hero = scene.away[self.hero] = scene.heroes.pop(self.hero, None) or scene.away[self.hero]
        hero.away, scene.party = self.how, [each for each in scene.party if each != hero.id]
        hero.place, hero.spot, hero.follows = "", None, ""
        for follower in scene.heroes.values():
            if follower.follows == hero.id:
                follower.follows = ""
        play.tell(HeroChanged(self.how), hero)
        if tags := [*loot.held(scene, hero.id, "minor"), *loot.held(scene, hero.id, "major")]:
            play.tell(TagsMoved("stashed", source=named(hero)))
        for tag in tags:
            tag.holder = None


class BringBack(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Bring a hero back"

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if self.hero in scene.away and scene.away[self.hero].away == "waiting" and scene.computer != "guide":
            sender.must_guide()
        if not keeps(scene, sender, self.hero):
            sender.must_control(self.hero)

    def check(self, scene: AnyScene) -> None:
        if self.hero not in scene.away:
            raise Refusal(f"{scene.hero(self.hero).name} is with the party already.")
        scene.must_have_room()

    def run(self, play: Play[AnyScene]) -> None:
        hero = play.scene.heroes[self.hero] = play.scene.away.pop(self.hero)
        is_new, hero.away = hero.away == "waiting", ""
        old, hero.name = hero.name, namesakes.for_hero(play.scene, hero.name, hero)
        play.tell(HeroChanged("joined" if is_new else "back", old), hero)
        if purse := play.scene.left_behind.get(hero.id):
            _take_back(play, hero, purse)


def _take_back(play: Play[AnyScene], hero: Hero, purse: Purse) -> None:
    scene = play.scene
    minors = loot.held(scene, None, "minor")[: purse.untouched]
    majors = [scene.tags[tag] for tag in purse.majors if tag in scene.tags]
    back = tuple(tag.name for tag in majors if not tag.holder)
    if minors or back:
        play.tell(TagsMoved("reclaimed", len(minors), back, to=named(hero)))
    for tag in [*minors, *majors]:
        if tag.holder:
            play.tell(TagsMoved("kept", majors=(tag.name,), source=holder_of(scene, tag.holder)))
        else:
            tag.holder = hero.id
    if purse.minors > len(minors) or purse.spent:
        play.tell(TagsMoved("gone", purse.minors - len(minors), tuple(purse.spent), to=named(hero)))


COMMANDS = (SetPortrait, RemovePortrait, SendAway, BringBack)
