"""The oracle: dice answer a yes-or-no question, and give the table something to build on."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.commands import Choice, Command, Given, Hint, Hints, Sender
from rules.core.dice import Throw
from rules.core.facts import Foretold, TableRolled
from rules.core.play import Play
from rules.core.scene import AnyScene
from rules.talks.state import Passage
from rules.tray.rolling import who_rolls
from rules.tray.twists import TWISTS

Odds = Literal["remote", "unlikely", "even", "likely", "near-sure"]
CHANCES: dict[Odds, int] = {"remote": 10, "unlikely": 25, "even": 50, "likely": 75, "near-sure": 90}
ODDS = [Choice(odds, f"{odds.capitalize()}: {chance}%") for odds, chance in CHANCES.items()]
# A yes may be bad news, so none of these says whom it favours. Each is a fifth of its side of the die.
YES = ("Yes, and more than you thought.", *["Yes."] * 2, *["Yes, but there is a catch."] * 2)
NO = (*["No, but it is close."] * 2, *["No."] * 2, "No, and far from it.")


def answer_to(face: int, chance: int) -> str:
    """On a d100. The nearer the face is to the line between yes and no, the less plain the answer."""
    if face <= chance:
        return YES[(face - 1) * len(YES) // chance]
    return NO[(face - chance - 1) * len(NO) // (100 - chance)]


class AskOracle(Command[AnyScene], frozen=True, kw_only=True):
    title = "Ask the oracle"
    button = "Ask"
    for_players = True
    anywhere = True
    concerns = ("by",)

    question: Annotated[
        str,
        Meta(
            min_length=1,
            max_length=200,
            title="A yes-or-no question",
            description="Such as “Is there another way in?” The answer changes nothing on the map.",
        ),
    ]
    odds: Annotated[Odds, Meta(title="How likely is a yes?")] = "even"
    by: str = ""  # the hero whose player asks
    person: str = ""  # or a player who has none

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return {"odds": Hint(ODDS)} | who_rolls(scene, sender)

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        sender.must_control(*filter(None, (self.by, self.person)))

    def check(self, scene: AnyScene) -> None:
        if self.by:
            scene.hero(self.by)

    def run(self, play: Play[AnyScene]) -> None:
        chance, twists, roller = CHANCES[self.odds], TWISTS[play.scene.genre], self.by or self.person or None
        roll = play.roll(Throw(label=f"Oracle, yes on {chance} or less", roller=roller, sides=100))
        twist = play.roll(Throw(label="Twist", roller=roller, sides=len(twists)))
        told = Foretold(self.question, chance, answer_to(roll.total, chance), roll=roll)
        play.tell(told, play.scene.heroes.get(self.by))
        prompt = f"has to do with {twists[twist.total - 1]}."
        play.tell(TableRolled("The twist", f"it {prompt}", roll=twist))
        if play.scene.exploring and play.scene.computer == "guide":  # nobody is there to read it out
            words = f"“{self.question}” {told.answer} It {prompt}"
            play.scene.the_place().story.say(Passage(title="The oracle", words=words))


COMMANDS = (AskOracle,)
