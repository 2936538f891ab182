"""A campaign's own genre, laid over the one picked in its settings."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Hint, Hints
from rules.core.genres import GENRES, OWN_GENRE
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.stored import NAME_LENGTH
from rules.homebrew.designs import HomebrewRule
from rules.text.words import between_commas, listed

Examples = Annotated[str, Meta(max_length=5 * NAME_LENGTH)]


class OwnGenre(HomebrewRule, frozen=True, kw_only=True, tag="genre"):
    noun, plural, only_id = "genre", "Genre names", OWN_GENRE
    advice = "Give your setting a name, and its own words for loot."

    minor_tags: Annotated[Examples, Meta(title="Minor Tags")] = ""
    major_tags: Annotated[Examples, Meta(title="Major Tags")] = ""

    def hints(self, scene: AnyScene) -> Hints:
        usual = GENRES[scene.genre]
        hints = {"name": Hint(help=f"Of your genre. Whatever you leave empty keeps its {usual.name} name.")}
        for field, examples in (("minor_tags", usual.minor_tags), ("major_tags", usual.major_tags)):
            hints[field] = Hint(help=f"Examples, with commas between. Else: {', '.join(examples)}.")
        return hints

    def check(self) -> None:
        for field in ("minor_tags", "major_tags"):
            longest = max(map(len, between_commas(getattr(self, field))), default=0)
            require(longest <= NAME_LENGTH, f"A name has at most {NAME_LENGTH} characters.", field)

    def facts(self, scene: AnyScene) -> str:
        return f"Over {GENRES[scene.genre].name}"

    def rules(self, scene: AnyScene) -> str:
        tags = {"Minor": between_commas(self.minor_tags), "Major": between_commas(self.major_tags)}
        return " ".join(f"{kind} Tags: {listed(names, 'or')}." for kind, names in tags.items() if names)
