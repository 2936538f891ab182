"""The homebrew commands of one system."""

from rules.core.commands import AnyCommand
from rules.homebrew.bestiary import AddFromBestiary, SaveToBestiary
from rules.homebrew.editing import DeleteHomebrew, RestoreHomebrew, bound, editor_of
from rules.homebrew.templates import Clone, PrepareSaved, SaveAsTemplate
from rules.homebrew.workshop import Workshop

SHARED = (
    AddFromBestiary,
    Clone,
    DeleteHomebrew,
    PrepareSaved,
    RestoreHomebrew,
    SaveAsTemplate,
    SaveToBestiary,
)


def commands_of(workshop: Workshop) -> list[type[AnyCommand]]:
    editors = (editor_of(workshop, kind) for kind in workshop.kinds.values())
    return [*editors, *(bound(workshop, command) for command in SHARED)]
