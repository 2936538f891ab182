"""Commands on a hero that are the same in every system: its portrait, and its leaving the party."""

from typing import Literal

from rules.core.commands import HeroCommand, Sender
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene, Hero, PictureName, Purse
from rules.heroes import loot
from rules.text import namesakes

MAX_AWAY = 500
_FAREWELLS = {"retired": "retires", "buried": "is laid to rest", "deleted": "is deleted"}


class SetPortrait(HeroCommand[AnyScene], frozen=True, kw_only=True):
    """Given by the upload page, once the file is stored."""

    portrait: PictureName = ""

    def run(self, play: Play[AnyScene]) -> None:
        hero = play.scene.hero(self.hero)
        hero.portrait = self.portrait
        play.say("hero", f"{hero.name} {'has a new' if self.portrait else 'no longer has a'} portrait.", hero)


class RemovePortrait(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Remove the portrait"

    def run(self, play: Play[AnyScene]) -> None:
        SetPortrait(hero=self.hero).run(play)


class SendAway(HeroCommand[AnyScene], frozen=True, kw_only=True):
    """The hero keeps its sheet and gear. Its Loot Tags stay with the party until it comes back."""

    title = "Retire, bury or delete a hero"

    how: Literal["retired", "buried", "deleted"]

    def check(self, scene: AnyScene) -> None:
        hero = scene.away.get(self.hero) or scene.hero(self.hero)
        require(hero.away != self.how, f"{hero.name} is {self.how} already.")
        require(not scene.fighting(hero), f"{hero.name} is in a fight. The Guide can withdraw them first.")
        require(self.how != "buried" or hero.status == "dead", f"{hero.name} is not dead.")
        room = len(scene.away) < MAX_AWAY or self.how == "deleted"
        require(room, f"A campaign remembers at most {MAX_AWAY} former heroes. Delete some first.")

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        hero = scene.away[self.hero] = scene.heroes.pop(self.hero, None) or scene.away[self.hero]
        hero.away, scene.party = self.how, [each for each in scene.party if each != hero.id]
        play.say("farewell", f"{hero.name} {_FAREWELLS[self.how]}.", hero)
        if tags := [*loot.held(scene, hero.id, "minor"), *loot.held(scene, hero.id, "major")]:
            play.say("loot", f"{hero.name}’s tags go to the party’s stash.")
        for tag in tags:
            tag.holder = None


class BringBack(HeroCommand[AnyScene], frozen=True, kw_only=True):
    title = "Bring a hero back"

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if self.hero in scene.away and scene.away[self.hero].away == "waiting":
            sender.must_guide()
        sender.must_control(self.hero)

    def check(self, scene: AnyScene) -> None:
        if self.hero not in scene.away:
            raise Refusal(f"{scene.hero(self.hero).name} is with the party already.")
        scene.must_have_room()

    def run(self, play: Play[AnyScene]) -> None:
        hero = play.scene.heroes[self.hero] = play.scene.away.pop(self.hero)
        news, hero.away = "joins" if hero.away == "waiting" else "is back with", ""
        old, hero.name = hero.name, namesakes.for_hero(play.scene, hero.name, hero)
        renamed = "" if old == hero.name else f", as {hero.name}"
        play.say("hero", f"{old} {news} the party{renamed}.", hero)
        if purse := play.scene.left_behind.get(hero.id):
            _take_back(play, hero, purse)


def _take_back(play: Play[AnyScene], hero: Hero, purse: Purse) -> None:
    scene = play.scene
    minors = loot.held(scene, None, "minor")[: purse.untouched]
    majors = [scene.tags[tag] for tag in purse.majors if tag in scene.tags]
    if back := loot.described(len(minors), [tag.name for tag in majors if not tag.holder]):
        play.say("loot", f"{hero.name} takes back {back} from the party’s stash.")
    for tag in [*minors, *majors]:
        if tag.holder:
            play.say("warning", f"{scene.holder_name(tag.holder)} keeps {loot.tag_name(tag)}.")
        else:
            tag.holder = hero.id
    if gone := loot.described(purse.minors - len(minors), purse.spent):
        play.say("warning", f"Of {hero.name}’s tags, the stash no longer has {gone}.")


COMMANDS = (SetPortrait, RemovePortrait, SendAway, BringBack)
