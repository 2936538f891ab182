"""The commands that every game has. A game lists them before its own, which may replace some."""

from rules.computer import companions
from rules.core.commands import AnyCommand
from rules.fight import managing
from rules.ground import background, maps
from rules.heroes import careers, items, loot, notes
from rules.heroes.adoption import Adopt
from rules.homebrew.bestiary import AddFromBestiary, SaveToBestiary
from rules.homebrew.editing import DeleteHomebrew, RestoreHomebrew, SaveDesign
from rules.homebrew.templates import Clone, PrepareSaved, SaveAsTemplate
from rules.mapfiles.importing import ImportPlace
from rules.pages import commands as pages
from rules.places import aligning, arriving, doors, drawing, fighting, keeping, searching, stocking, walking
from rules.sight import revealing
from rules.talks import commands as talks
from rules.tray import oracle, rolling

COMMANDS: tuple[type[AnyCommand], ...] = (
    *(*careers.COMMANDS, *items.COMMANDS, *loot.COMMANDS, *notes.COMMANDS, Adopt),
    *(*managing.COMMANDS, *background.COMMANDS, *maps.COMMANDS, *rolling.COMMANDS, *oracle.COMMANDS),
    *(*pages.COMMANDS, *drawing.COMMANDS, *aligning.COMMANDS, *revealing.COMMANDS),
    *(SaveDesign, DeleteHomebrew, RestoreHomebrew, AddFromBestiary, SaveToBestiary),
    *(*arriving.COMMANDS, *doors.COMMANDS, *fighting.COMMANDS, *searching.COMMANDS),
    *(*keeping.COMMANDS, *stocking.COMMANDS, *walking.COMMANDS, *talks.COMMANDS),
    *companions.COMMANDS,
    *(Clone, PrepareSaved, SaveAsTemplate, ImportPlace),
)
