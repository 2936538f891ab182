"""What a command would change, found by running it on a copy."""

from dataclasses import dataclass

from campaigns import table
from campaigns.commandforms import CommandForm
from campaigns.pages import Page
from rules.refusal import Refusal


@dataclass
class HeroChange:
    name: str
    rows: list[tuple[str, str, str]]  # what, before, after


@dataclass
class Preview:
    heroes: list[HeroChange]
    warnings: list[str]
    problem: str = ""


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
            page.system.vitals(page.scene, page.scene.heroes[hero.id]) if hero.id in page.scene.heroes else {}
        )
        rows = [(name, old.get(name, ""), new) for name, new in page.system.vitals(after, hero).items()]
        if rows := [row for row in rows if row[1] != row[2]]:
            heroes.append(HeroChange(hero.name, rows))
    events = [event for step in played.steps for event in step.events]
    return Preview(heroes, [event.text for event in events if event.kind == "warning"])
