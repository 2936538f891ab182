"""Loot Tags: awarding them, and moving them between the stash and the heroes' purses."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from rules.core.commands import Choice, Command, Given, Hint, Hints, Sender, choices_of, hero_choices
from rules.core.facts import TagsMoved
from rules.core.genres import genre_of
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene, Tag
from rules.core.stored import Name, OptionalName
from rules.core.telling import holder_of
from rules.text.words import count

MAX_TAGS = 2000
STASH = Choice("", "The party’s stash")
TagCount = Annotated[int, Meta(ge=1, le=99, title="How many")]


def held(scene: AnyScene, holder: str | None, kind: str) -> list[Tag]:
    return [tag for tag in scene.tags.values() if tag.holder == (holder or None) and tag.kind == kind]


def minor_tags(scene: AnyScene, holder: str | None, amount: int, field: str | None = "amount") -> list[Tag]:
    tags = held(scene, holder, "minor")
    name = scene.holder_name(holder)
    too_few = f"{name[0].upper()}{name[1:]} has {count(len(tags), 'Minor Tag')}."
    require(len(tags) >= amount, too_few, field, code="cannot-afford")
    return tags[:amount]


def major_tag(scene: AnyScene, tag_id: str, field: str | None = "tag") -> Tag:
    tag = scene.tags.get(tag_id)
    if tag is None or tag.kind != "major":
        raise Refusal("That Major Tag has been spent.", field, code="stale")
    return tag


def major_choices(scene: AnyScene, sender: Sender) -> list[Choice]:
    """The Major Tags that `sender` may spend."""
    tags = [
        t for t in scene.tags.values() if t.kind == "major" and (not t.holder or sender.controls(t.holder))
    ]
    return [Choice(t.id, t.name or "Major Tag", f"Held by {scene.holder_name(t.holder)}") for t in tags]


def award(
    play: Play[Any], kind: Literal["minor", "major"], amount: int, holder: str | None, name: str = ""
) -> None:
    room = max(0, MAX_TAGS - len(play.scene.tags))
    full = f"A campaign holds at most {MAX_TAGS:,} tags, and this one has room for {room or 'no'} more."
    require(amount <= room, f"{full} Spend some first.", code="limit")
    tags = [Tag(id=play.new_id(), kind=kind, name=name, holder=holder) for _ in range(amount)]
    play.scene.tags |= {tag.id: tag for tag in tags}
    if tags:
        minors, majors = (amount, ()) if kind == "minor" else (0, (name,) * amount)
        play.tell(TagsMoved("awarded", minors, majors, to=holder_of(play.scene, holder)))


def reward(play: Play[Any], minor: int, major: int, names: tuple[str, ...]) -> None:
    """For the stash, at the end of a fight, which a full campaign must not hold up. Major Tags come first."""
    room = max(0, MAX_TAGS - len(play.scene.tags))
    majors = [*names, *[""] * (major - len(names))]
    minors = min(minor, max(0, room - major))
    award(play, "minor", minors, None)
    for name in filter(None, majors[:room]):
        award(play, "major", 1, None, name)
    award(play, "major", majors[:room].count(""), None)
    if minor > minors or majors[room:]:
        play.tell(TagsMoved("no-room", minor - minors, tuple(majors[room:]), limit=MAX_TAGS))


def spend(scene: AnyScene, tags: list[Tag]) -> None:
    for tag in tags:
        del scene.tags[tag.id]


class AwardTags(Command[AnyScene], frozen=True, kw_only=True):
    title = "Award tags"
    button = "Award"

    kind: Annotated[Literal["minor", "major"], Meta(title="Kind")] = "minor"
    amount: TagCount = 1
    name: Annotated[OptionalName, Meta(title="Name", description="For a Major Tag.")] = ""
    to: Annotated[str, Meta(title="To")] = ""

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return {
            "kind": Hint(choices_of({"minor": "Minor Tag", "major": "Major Tag"})),
            "name": Hint(suggestions=genre_of(scene).major_tags),
            "to": Hint([STASH, *hero_choices(scene)]),
        }

    def check(self, scene: AnyScene) -> None:
        scene.holder_name(self.to)
        require(self.kind == "major" or not self.name, "Only Major Tags have names.", "name")

    def run(self, play: Play[AnyScene]) -> None:
        award(play, self.kind, self.amount, self.to or None, self.name)


class GiveTags(Command[AnyScene], frozen=True, kw_only=True):
    for_players = True

    source: str = ""  # where the sender saw them, so that the slower of two claims is refused
    to: Annotated[str, Meta(title="To")] = ""

    @classmethod
    def must_be_possible(cls, scene: AnyScene, sender: Sender, given: Given) -> None:
        must_have_recipient(scene, sender, given.get("source"))

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return {"to": recipients(scene, sender, given.get("source", ""))}

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        """Players give from their own purse, and claim from the stash for themselves."""
        sender.must_control(self.source or self.to)

    def give(self, play: Play[AnyScene], tags: list[Tag]) -> None:
        for tag in tags:
            tag.holder = self.to or None
        majors = tuple(tag.name for tag in tags if tag.kind == "major")
        source, to = holder_of(play.scene, self.source), holder_of(play.scene, self.to)
        play.tell(TagsMoved("given", len(tags) - len(majors), majors, source, to))


class GiveMinorTags(GiveTags, frozen=True, kw_only=True):
    title = "Move Minor Tags"
    button = "Move them"

    amount: TagCount = 1

    def check(self, scene: AnyScene) -> None:
        require(self.source != self.to, "They are there already.", "to")
        scene.holder_name(self.to)
        minor_tags(scene, self.source, self.amount)

    def run(self, play: Play[AnyScene]) -> None:
        self.give(play, minor_tags(play.scene, self.source, self.amount))


class GiveMajorTag(GiveTags, frozen=True, kw_only=True):
    title = "Move a Major Tag"
    button = "Move it"

    tag: str

    def check(self, scene: AnyScene) -> None:
        tag = major_tag(scene, self.tag, None)
        too_late = f"Too late: {scene.holder_name(tag.holder)} has it now."
        require((tag.holder or "") == self.source, too_late, code="stale")
        require(self.source != self.to, "It is there already.", "to")
        scene.holder_name(self.to)

    def run(self, play: Play[AnyScene]) -> None:
        self.give(play, [play.scene.tags[self.tag]])


class NameTag(Command[AnyScene], frozen=True, kw_only=True):
    title = "Name a Major Tag"
    button = "Name it"
    edits = True

    tag: str
    name: Annotated[Name, Meta(title="Name")]

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        tag = major_tag(scene, given.get("tag", ""), None)
        return {"name": Hint(initial=tag.name, suggestions=genre_of(scene).major_tags)}

    def check(self, scene: AnyScene) -> None:
        major_tag(scene, self.tag)

    def run(self, play: Play[AnyScene]) -> None:
        tag = play.scene.tags[self.tag]
        play.tell(TagsMoved("named", majors=(tag.name,), name=self.name))
        tag.name = self.name


def must_have_recipient(scene: AnyScene, sender: Sender, source: str | None) -> None:
    """What a hero holds can always go to the stash."""
    takers = (hero.status != "dead" and sender.controls(hero.id) for hero in scene.heroes.values())
    require(source or any(takers), "You need a hero to take it.")


def recipients(scene: AnyScene, sender: Sender, source: str | None) -> Hint:
    """Where something held by `source` can go."""
    must_have_recipient(scene, sender, source)
    if source:
        choices = [STASH, *(choice for choice in hero_choices(scene) if choice.value != source)]
    else:
        choices = hero_choices(scene, sender)
    return Hint(choices, initial=choices[0].value)


COMMANDS = (AwardTags, GiveMinorTags, GiveMajorTag, NameTag)
