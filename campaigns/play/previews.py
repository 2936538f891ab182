"""What a command would change, found by running it on a copy."""

from dataclasses import dataclass, field

from campaigns.pages import Page
from campaigns.play import table
from campaigns.play.commandforms import CommandForm
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.heroes import loot

Row = tuple[str, str, str]  # what, before, after


@dataclass
class HeroChange:
    name: str
    rows: list[Row]


@dataclass
class Preview:
    heroes: list[HeroChange]
    warnings: list[str]
    problem: str = ""
    stash: list[Row] = field(default_factory=list)


def _changed(before: dict[str, str], after: dict[str, str]) -> list[Row]:
    return [(name, before.get(name, ""), new) for name, new in after.items() if before.get(name, "") != new]


def _stash(scene: AnyScene) -> dict[str, str]:
    return {f"{kind.title()} Tags": str(len(loot.held(scene, None, kind))) for kind in ("minor", "major")}


def preview(page: Page, form: CommandForm) -> Preview:
    if not form.is_valid():
        return Preview([], [])
    try:
        played = table.preview(page.loaded, page.seat, form.command)
    except Refusal as refusal:
        return Preview([], [], refusal.reason)
    after, heroes = played.scene(), []
    for hero in after.heroes.values():
        old = (
            page.system.views.vitals(page.scene, page.scene.heroes[hero.id])
            if hero.id in page.scene.heroes
            else {}
        )
        if rows := _changed(old, page.system.views.vitals(after, hero)):
            heroes.append(HeroChange(hero.name, rows))
    told = (fact for step in played.steps for fact in step.facts)
    warnings = [page.system.wording.sentence(fact) for fact in told if fact.kind == "warning"]
    return Preview(heroes, warnings, stash=_changed(_stash(page.scene), _stash(after)))
