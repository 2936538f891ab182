"""A map's floor, as fragments: each layer in blocks, of which a step changes few."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from campaigns.live import fragments
from campaigns.live.fragments import Drawn
from campaigns.pages import Page
from rules.ground.grid import Square
from rules.views.floor import Floor, column_names


@lru_cache(maxsize=8192)
def _block(template: str, layer: str, block: Square, content: Any) -> Drawn:
    """A map has hundreds, and this finds one ten times as fast as `draw` would."""
    return fragments.draw(
        f"places/map/_{template}.html", {"id": f"{layer}{block[0]}-{block[1]}", "content": content}
    )


def _layer(floor: Floor, template: str, name: str, contents: Mapping[Square, Any], *, grows: bool) -> Drawn:
    """One that `grows` keeps its empty blocks, as a new block would send the whole layer again."""
    wanted = floor.blocks if grows else [block for block, content in contents.items() if content]
    drawn = [_block(template, name, block, contents.get(block, "")) for block in wanted]
    return fragments.compose("places/map/_layer.html", {"name": name}, {"blocks": drawn})


def draw_floor(page: Page, floor: Floor, draw: Callable[..., Drawn], screen: str = "") -> Drawn:
    """`draw` is the page's, with the values that all of a map's fragments have."""
    layers = {
        "floors": ("path", floor.floors),
        "edges": ("path", floor.rock_faces),
        "walls": ("path", floor.walls),
        "doors": ("doors", floor.doors),
        "tiles": ("tiles", floor.tiles),
        "fixtures": ("fixtures", floor.fixtures),
    }
    if floor.picture:
        layers["rocks"] = ("path", floor.rocks)
    if floor.fogged:
        layers["frontiers"] = ("path", floor.frontiers)
    slots = {
        name: [_layer(floor, template, name, contents, grows=floor.fogged)]
        for name, (template, contents) in layers.items()
    }
    if floor.unknown:
        slots["unknown"] = [_layer(floor, "path", "unknown", floor.unknown, grows=False)]
    if floor.picture:
        slots["picture"] = [draw("places/map/_picture.html", picture=floor.picture, screen=screen)]
    slots["terrain"] = [
        draw("places/map/_terrain.html", levels=floor.terrain.levels, water=floor.terrain.water)
    ]
    slots["clouds"] = [draw("places/map/_clouds.html", clouds=floor.terrain.clouds, zones=floor.zones)]
    slots["dim"] = [draw("places/map/_dim.html", d=floor.dim, home=floor.home)]
    if page.is_guide:
        slots["key"] = [draw("places/map/_key.html", numbers=floor.key.numbers, start=floor.key.start)]
        slots["residents"] = [draw("places/map/_residents.html", residents=floor.key.residents)]
    size = {"width": floor.width, "height": floor.height, "columns": column_names(floor.width)}
    return draw("places/map/_floor.html", slots, style=floor.style, **size)
