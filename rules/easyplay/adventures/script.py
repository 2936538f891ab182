"""An adventure’s talks, by which what its notes tell a Guide reaches players who have none."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec import structs

from rules.core.stored import NAME_LENGTH
from rules.easyplay.adventures.tables import Site, Story, Twist
from rules.easyplay.state import MAX_LEVEL
from rules.places.state import Area, Place, Rolled
from rules.sites.survey import Survey
from rules.talks.state import MAX_TALKS, Cost, Fate, Goal, Outcome, Reply, Talk

# What the party can learn, and what it did.
WEAKNESS, HINT, HOARD, TRUTH, SPARED = "weakness", "hint", "hoard", "truth", "spared"
CHECK = re.compile(r"An? (Might|Agility|Will|Stealth) check(?:, as an Action,)?", re.IGNORECASE)
TRIES = {"might": "Put your back into it", "agility": "Try it, carefully", "will": "Look closer"}
NO_DEEDS = ("finds", "notices", "spots", "sees", "learns", "knows", "thinks", "resists", "has", "does")
SETBACKS = {
    "might": "Something gives in your back first.",
    "agility": "It costs you some skin.",
    "will": "It takes an age, and leaves you with a splitting head.",
}
SETBACK = 2  # damage
SUMMIT = "Nobody asks any longer who you are. Wherever you go next, the story has got there first."


class Clue(NamedTuple):
    words: str  # to follow “that”
    remember: tuple[str, ...] = ()
    reveal: int | None = None


def aloud(note: str) -> str:
    """A line of the Guide’s notes, for the players."""
    note = re.sub(r" \(area \d+\)", "", note)
    return re.sub(f"^{CHECK.pattern}", "One of you", note)


def _check_in(text: str) -> str:
    return found[1].lower() if (found := CHECK.search(text)) else ""


def deed(note: str) -> str:
    """“A Might check tips the cauldron. Under it…” is “Tip the cauldron”."""
    clause = re.split(r"[.,:;]| (?:and|that|without|long enough|until|before|to find) ", aloud(note))[0]
    verb, _, rest = clause.removeprefix("One of you ").partition(" ")
    if verb in NO_DEEDS or not rest or len(clause) > NAME_LENGTH:
        return TRIES[_check_in(note)]
    verb = re.sub(r"(?<=[a-z][^aeiou])ies$", "y", verb)
    return f"{re.sub(r'(?<=ch|sh|ss|[aeiou]x|go)es$|s$', '', verb).capitalize()} {rest}"


def _prefix(area: Area) -> str:
    return f"rolled-{area.number}-"


def _replace(place: Place, prefix: str, talks: list[Talk]) -> None:
    place.talks = (*(each for each in place.talks if not each.key.startswith(prefix)), *talks)[:MAX_TALKS]


class AreaScript:
    """One area’s talks, in the order that they come up."""

    def __init__(self, area: Area) -> None:
        self.area = area
        self.talks: list[Talk] = []

    def _add(self, **fields: Any) -> None:
        key = f"{_prefix(self.area)}{len(self.talks) + 1}"
        fields = {"when": "area", "title": self.area.name} | fields
        self.talks.append(Talk(key=key, area=self.area.number, **fields))

    def _try(self, note: str, outcome: Outcome, failure: Outcome) -> None:
        check = _check_in(note)
        reply = Reply(label=deed(note), check=check, outcome=outcome, failure=failure)
        self._add(choices=(reply,), leave="Leave it")

    def clue(self, note: str, clue: Clue) -> None:
        """A failed check gets there too, at a price."""
        if WEAKNESS in clue.remember:  # its rule follows a colon, and is the Guide’s
            note = note.replace(clue.words, clue.words.rpartition(": ")[0])
        words, check = aloud(note), _check_in(note[:20])
        learnt: dict[str, Any] = {"remember": clue.remember, "reveal": clue.reveal}
        if check:
            failure = Outcome(words=f"{SETBACKS[check]} {words}", damage=SETBACK, **learnt)
            self._try(note, Outcome(words=words, **learnt), failure)
        else:
            self._add(words=words, outcome=Outcome(**learnt))

    def find(self, note: str) -> None:
        found = Outcome(words=aloud(note), reveal=self.area.number, treasure=True)
        self._try(note, found, Outcome(words="Nothing comes of it. A search might still turn something up."))

    def boon(self, note: str) -> None:
        """Only healing: the others take a Guide to apply."""
        if healing := re.search(r"(\d+) HP", note):
            outcome = Outcome(words=aloud(note).partition(" HP")[0] + " HP.", heal=int(healing[1]))
            self._try(note, outcome, Outcome(words="Nothing comes of it."))

    def lock(self, note: str, key: str) -> None:
        self._add(words=aloud(note), needs=(f"not has {key}",))

    def refuge(self) -> None:
        self._add(words="Nothing comes this way. It would be a safe place to rest.")

    def parley(self, note: str, hint: str) -> None:
        pays = "Minor Tag" in note
        check = _check_in(note) or ("" if pays else "will")
        words = f"It works. They go, and leave what they were guarding. You gather from them that {hint}."
        reply = Reply(
            label="Pay them" if pays else "Talk them round",
            cost=Cost(minor=int(pays)),
            check=check,
            outcome=Outcome(words=words, remember=(HINT,), xp=2, treasure=True, foes=(Fate(leave=True),)),
            failure=Outcome(words="They are having none of it.", fight=True) if check else None,
        )
        self._add(when="parley", title="The guards", words=note, choices=(reply,))
        puzzle = Reply(
            label="Work out what they knew",
            check="will",
            outcome=Outcome(words=f"From what they have left, it is plain that {hint}.", remember=(HINT,)),
            failure=Outcome(words="Whatever they knew has gone with them."),
        )
        words = "The guards knew more than they let on."
        self._add(words=words, needs=(f"not {HINT}",), choices=(puzzle,), leave="Leave it")

    def put_in(self, place: Place) -> None:
        """In place of those that it had, and of what the party did with them."""
        prefix, story = _prefix(self.area), place.story
        _replace(place, prefix, sorted(self.talks, key=lambda talk: bool(talk.choices)))
        for keys in (story.open, story.opened, story.settled):
            keys[:] = [key for key in keys if not key.startswith(prefix)]
        story.chosen = {key: times for key, times in story.chosen.items() if not key.startswith(prefix)}


class Script:
    """What runs through the whole adventure. `fill` puts its names in a text."""

    def __init__(self, place: Place, site: Site, story: Story, twist: Twist, fill: Callable[[str], str]):
        self.place, self.site, self.story, self.twist, self.fill = place, site, story, twist, fill

    def open_with(self, title: str, plea: str, level: int) -> None:
        job = self.fill(self.story.job)
        words = f"{plea}\n\n{job} The pay is a Minor Tag each."
        go = Reply(label="Take the job")  # so that it stays up until it has been read
        opening = Talk(key="rolled-opening", when="arrival", title=title, words=words, choices=(go,))
        _replace(self.place, opening.key, [opening])
        self.place.goal = self.place.goal or Goal(text=job, foe=self.story.boss, level=level + 1)

    def tie_up(self) -> None:
        """After any area has been written, as these can ask only for what some area gives."""
        own = [talk for talk in self.place.talks if not talk.key.startswith("rolled-plot-")]
        known = {key for talk in own for outcome in talk.outcomes() for key in outcome.remember}
        talks = list(self._secret_doors()) if HOARD in known else []
        for area in self.place.areas:
            if area.rolled and area.rolled.part == "lair":
                talks += [*self._lair(area, known), *self._endings(area, area.rolled, known)]
                break
        _replace(self.place, "rolled-plot-", talks)

    def _talk(self, key: str, words: str, **fields: Any) -> Talk:
        return Talk(key=f"rolled-plot-{key}", words=self.fill(words), **fields)

    def _secret_doors(self) -> Iterator[Talk]:
        secret, survey = {door.line for door in self.place.doors if door.secret}, Survey(self.place)
        for hoard in (each for each in self.place.areas if each.rolled and each.rolled.part == "hoard"):
            for host in (
                each for each in self.place.areas if each.rolled and hoard.number in each.rolled.guards
            ):
                if by := next((a for a in (hoard, host) if secret & {*survey.doors_of(a.squares)}), None):
                    yield self._talk(
                        f"door-{host.number}-{hoard.number}",
                        f"You know to look for a hidden door here. {self.site.secret}",
                        when="area",
                        area=host.number,
                        title=host.name,
                        needs=(HOARD,),
                        outcome=Outcome(reveal=by.number),
                    )

    def _lair(self, lair: Area, known: set[str]) -> Iterator[Talk]:
        boss, fill = self.story.boss, self.fill
        confront = Reply(
            label="Say what you have found out", needs=(HINT,), outcome=Outcome(then="rolled-plot-truth")
        )
        choices = (confront,) if HINT in known else ()
        yield self._talk(
            "boss", self.story.want, when="parley", area=lair.number, title=boss, choices=choices
        )
        if choices:
            peace = fill("It takes some doing, but {boss} hears you out, and gives it all up.")
            settle = Reply(
                label="End it without a fight",
                check="will",
                advantage=(WEAKNESS,) if WEAKNESS in known else (),
                outcome=Outcome(words=peace, remember=(SPARED,), foes=(Fate(leave=True),)),
                failure=Outcome(words="It was the wrong thing to say.", fight=True),
            )
            blow = Outcome(foes=(Fate(name=boss, damage=2, per_hero=True),), fight=True)
            ways = (settle, Reply(label="Strike while it sinks in", outcome=blow))
            truth = Outcome(remember=(TRUTH,))
            yield self._talk("truth", self.twist.truth, title="The truth", outcome=truth, choices=ways)
        if tricks := tuple(self._tricks(known)):
            yield self._talk("tricks", "", when="fight", foe=boss, title=boss, choices=tricks)

    def _tricks(self, known: set[str]) -> Iterator[Reply]:
        boss, task, action = self.story.boss, self.fill(self.site.lair.task), Cost(action=True)
        if WEAKNESS in known:
            words = self.fill(f"It is true: {self.story.edge.partition(':')[0]}.")
            outcome = Outcome(words=words, foes=(Fate(name=boss, condition="stunned"),))
            yield Reply(label="Play on the weakness", needs=(WEAKNESS,), cost=action, outcome=outcome)
        condition, damage = re.search("Prone|Dazed|Grappled", task), re.search(r"(\d+) damage", task)
        if (condition or damage) and "every" not in task.lower():
            fate = Fate(
                name=boss,
                condition=condition[0].lower() if condition else "",
                damage=int(damage[1]) if damage else 0,
            )
            yield Reply(
                label=deed(task),
                cost=action,
                check=_check_in(task),
                outcome=Outcome(words=aloud(task), foes=(fate,)),
                failure=Outcome(words="It does not come off."),
            )

    def _endings(self, lair: Area, rolled: Rolled, known: set[str]) -> Iterator[Talk]:
        def ending(key: str, words: str, *needs: str, **fields: Any) -> Talk:
            return self._talk(key, words, when="ending", needs=needs, **fields)

        beaten = "{boss} is beaten, and {site} is quiet."
        if HINT in known:
            yield ending("spared", "{boss} has gone in peace, and {site} is quiet.", SPARED, title="Peace")
        yield ending("beaten", beaten, *([f"not {SPARED}"] if HINT in known else []), title="Victory")
        pay = Outcome(minor=rolled.heroes, treasure=True)
        words = "You come away with the pick of the last room, and {patron} pays as promised."
        yield ending("pay", words, area=lair.number, outcome=pay)
        if HINT in known:
            words = "{patron} goes quiet on hearing what you have learnt, and adds something to the pay."
            yield ending("told", words, TRUTH, outcome=Outcome(major=1))
            yield ending("untold", f"You never do learn why {self.twist.hint}.", HINT, f"not {TRUTH}")
        if rolled.level == MAX_LEVEL - 1:
            yield ending("summit", SUMMIT, title=f"Level {MAX_LEVEL}")


def rename(place: Place, was: str, now: str) -> None:
    """Clues name an area that has been rolled again."""

    def renamed(thing: Any) -> Any:
        return thing and structs.replace(thing, words=re.sub(pattern, lambda _: aloud(now), thing.words))

    def mended(talk: Talk) -> Talk:
        replies = (
            structs.replace(r, outcome=renamed(r.outcome), failure=renamed(r.failure)) for r in talk.choices
        )
        return structs.replace(talk, words=renamed(talk).words, choices=tuple(replies))

    pattern = rf"{re.escape(aloud(was))}\b"
    place.talks = tuple(mended(each) if each.key.startswith("rolled-") else each for each in place.talks)
