"""Putting a place in the bin, and taking it out again."""

from rules.core.commands import Command, Given, Sender
from rules.core.facts import FightChanged
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.places.exploring import at_peace
from rules.places.validation import OWN_MAP
from rules.text.words import listed


class DiscardPlace(Command[AnyScene], frozen=True, kw_only=True):
    title = "Delete this place"
    button = "Delete it"

    @classmethod
    def must_be_possible(cls, scene: AnyScene, sender: Sender, given: Given) -> None:
        cls().check(scene)

    def check(self, scene: AnyScene) -> None:
        require(scene.the_place().lasting, OWN_MAP)
        place = at_peace(scene)
        present = [hero.name for hero in scene.heroes.values() if hero.place == place.id]
        require(not present, f"It cannot be deleted with {listed(present)} in it. Take them out first.")
        require(not scene.open_questions, "Its open question must be answered or dropped first.")

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        place.was_visited = place.status == "visited"
        place.status = "deleted"
        play.tell(FightChanged("deleted", place.name, secret=True))


class RestorePlace(Command[AnyScene], frozen=True, kw_only=True):
    title = "Restore the place"
    revives = True

    def check(self, scene: AnyScene) -> None:
        require(scene.the_place().status == "deleted", "That place is not deleted.")

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        place.status, place.was_visited = "visited" if place.was_visited else "prepared", False
        play.tell(FightChanged("restored", place.name, secret=True))


COMMANDS = (DiscardPlace, RestorePlace)
