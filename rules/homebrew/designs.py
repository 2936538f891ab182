"""What a Guide can make. A design's titled fields are its form, so each limit is stated once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, Struct, structs

from rules.core.commands import Choice, Hints
from rules.core.emblems import STRANGER, Emblem, guess
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.stored import FOE_NOTES_LENGTH, NOTE_LENGTH, NOTES_LENGTH, Name, PictureName
from rules.fight.scaling import likely_party, suits
from rules.ground.boards import Board
from rules.ground.grid import Square
from rules.homebrew.library import BESTIARY, SAVED
from rules.places.state import Picture
from rules.text import alphabet
from rules.text.words import count, listed

BREW = "brew"
FORMER_NAMES = 100
_Note = Annotated[str, Meta(max_length=NOTE_LENGTH, extra={"lines": 2})]
_FoeNotes = Annotated[str, Meta(max_length=FOE_NOTES_LENGTH, extra={"lines": 3})]
Flavour = Annotated[
    _Note, Meta(title="Description", description="Shown before its rules, which are written for you.")
]


def select(title: str, labels: Mapping[Any, str], none: str = "", description: str = "") -> Meta:
    shown = {key: label[0].upper() + label[1:] for key, label in labels.items()} | {"": none}
    return Meta(title=title, description=description or None, extra={"compact": True, "labels": shown})


class Design(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    shelf: ClassVar[str]  # the kind of its record
    noun: ClassVar[str]
    plural: ClassVar[str]
    advice: ClassVar[str]  # what belongs here, for a page that has none yet
    most: ClassVar[int]  # on its shelf
    first: ClassVar[tuple[str, ...]] = ()  # fields that its form puts straight after the name
    last: ClassVar[tuple[str, ...]] = ()
    headings: ClassVar[dict[str, str]] = {}  # in its form, each over the fields from the one named on
    unedited: ClassVar[tuple[str, ...]] = ()  # fields that its form leaves alone
    from_scratch: ClassVar[bool] = True  # else only a command or a copy makes one
    has_attacks: ClassVar[bool] = False  # a list of them, for `edit-own-attack` and `remove-own-attack`
    has_powers: ClassVar[bool] = False  # in its field `powers`, each a `Workshop.power`
    is_pictured: ClassVar[bool] = False
    given_by: ClassVar[str] = ""  # the command that hands one out

    id: str = ""
    name: Annotated[Name, Meta(title="Name")]

    @classmethod
    def key(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def starts(cls) -> dict[str, Self]:
        """What the book has of this kind, to start from."""
        return {}

    @classmethod
    def all_in(cls, scene: AnyScene) -> list[Self]:
        found = (each for each in cls.shelf_in(scene).values() if isinstance(each, cls))
        return sorted(found, key=lambda each: (alphabet.order(each.name), each.id))

    @classmethod
    def shelf_in(cls, scene: AnyScene) -> dict[str, Any]:
        return scene.homebrew if cls.shelf == BREW else scene.library.shelf(cls.shelf)

    def hints(self, scene: AnyScene) -> Hints:
        """For its form, as filled in so far."""
        return {}

    def idle(self) -> set[str]:
        """The fields that mean nothing beside what its other fields say."""
        return set()

    def tidied(self) -> Self:
        idle = self.idle()
        tidy = structs.replace(self, **{f.name: f.default for f in structs.fields(self) if f.name in idle})
        return self if tidy == self else tidy.tidied()  # a default may leave more fields idle

    def in_place_of(self, old: "Design") -> Self:
        """As an edit of that one."""
        return self

    def check(self) -> None:
        """Refuse, by its field, what no field's own limits rule out."""

    def validate(self) -> None:
        """For one that did not come from its form."""
        tidy = self.tidied()
        for name in sorted(self.idle()):
            unset = getattr(self, name) == getattr(tidy, name)
            require(unset, f"“{name}” does nothing on {self.name}.", name)
        self.check()

    def facts(self, scene: AnyScene) -> str:
        """A short line, such as its cost."""
        return ""

    def rules(self, scene: AnyScene) -> str:
        return ""

    def attacks(self) -> list[Choice]:
        return []

    def in_full(self, scene: AnyScene) -> str:
        attacks = (f"{each.label}: {each.detail}" for each in self.attacks())
        return " ".join([self.rules(scene), *attacks]).strip()

    def is_secret(self, scene: AnyScene) -> bool:
        return True

    def __deepcopy__(self, memo: object) -> Self:
        return self


def validate_powers(powers: Sequence[Design]) -> None:
    names = [power.name.casefold() for power in powers]
    for power in powers:
        require(len(powers) <= power.most, f"A foe has at most {power.most} powers.", "powers", code="limit")
        power.validate()
        require(names.count(power.name.casefold()) == 1, f"It has two powers called {power.name}.", "name")


class HomebrewRule(Design, frozen=True, kw_only=True):
    """A rule of the campaign's own. Sheets hold its id, so an edit reaches everyone who has it."""

    shelf = BREW
    most = 200
    only_id: ClassVar[str] = ""  # for a kind of which a campaign has one

    # Deleted while someone had it: it works as before, but is no longer offered.
    retired: Annotated[bool, Meta(title="Retired")] = False
    # Each with the field that held it. Shops, treasures and doors name gear in words that no rename reaches.
    former_names: Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=FORMER_NAMES)] = ()

    def item_names(self) -> dict[str, str]:
        """By field."""
        return {}

    def in_place_of(self, old: Design) -> Self:
        assert isinstance(old, HomebrewRule)
        now = self.item_names()
        dropped = [(name, field) for field, name in old.item_names().items() if name not in ("", now[field])]
        former = dict([*self.former_names, *old.former_names, *dropped])
        return structs.replace(self, former_names=tuple(former.items())[-FORMER_NAMES:])

    @classmethod
    def offered(cls, scene: AnyScene) -> list[Self]:
        return [each for each in cls.all_in(scene) if not each.retired]

    def holders(self, scene: AnyScene) -> list[str]:
        """The names of those whose sheets need it."""
        held = [*((hero.name, hero.items) for hero in scene.everyone()), (scene.holder_name(""), scene.stash)]
        return [name for name, items in held if any(item.kind == self.id for item in items)]

    def is_secret(self, scene: AnyScene) -> bool:
        return False


class Beast(Design, frozen=True, kw_only=True, tag="foe"):
    """A bestiary entry. A foe is a copy of it, so an edit reaches no encounter."""

    shelf = BESTIARY
    noun, plural, most = "foe", "Bestiary", 500
    advice = "Start from one of the book’s foes, rename it, adjust its numbers, and add notes and a picture."
    last = ("notes", "emblem")
    is_pictured = True

    notes: Annotated[
        _FoeNotes, Meta(title="Notes", description="For you alone. They show when you pick it in a fight.")
    ] = ""
    picture: PictureName = ""
    emblem: Emblem = ""

    @property
    def face(self) -> dict[str, str]:
        """For its card in the bestiary."""
        return {"emblem": self.emblem or guess(self.name) or STRANGER, "colour": "foe"}


class SavedEncounter(Design, frozen=True, kw_only=True, tag="encounter"):
    shelf = SAVED
    noun, plural, most = "saved encounter", "Saved encounters", 200
    advice = (
        "Save any encounter as a template. It keeps the foes, their squares, the painted map, "
        "the background and your notes."
    )
    unedited = ("board", "picture", "fog", "dark", "fight", "foes", "squares")
    from_scratch = False

    notes: Annotated[str, Meta(max_length=NOTES_LENGTH, title="Notes", extra={"lines": 6})] = ""
    board: Board | None = None
    picture: Picture | None = None
    fog: bool = False
    dark: bool = False
    fight: dict[str, Any] = {}  # the fields of the fight, and of each foe, that its workshop keeps
    foes: list[dict[str, Any]] = []
    squares: dict[str, Square] = {}  # where the heroes stood, by id

    def validate(self) -> None:
        super().validate()
        if self.board:
            self.board.validate()

    def foes_for(self, heroes: int) -> list[dict[str, Any]]:
        return [foe for foe in self.foes if suits(foe, heroes)]

    def facts(self, scene: AnyScene) -> str:
        size = self.board and self.board.size
        foes = count(len(self.foes_for(likely_party(scene))), "foe")
        return f"{foes} · " + (f"{size[0]} × {size[1]} map" if size else "No map")

    def rules(self, scene: AnyScene) -> str:
        kinds = Counter(map(kind_of_foe, self.foes_for(likely_party(scene))))
        names = listed(f"{name} × {n}" if n > 1 else name for name, n in kinds.items())
        return f"{names}." if kinds else ""


def kind_of_foe(foe: dict[str, Any]) -> str:
    """Its true name, without its number."""
    name = str(foe.get("true_name") or foe.get("unnumbered") or foe.get("name"))
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdigit() else name
