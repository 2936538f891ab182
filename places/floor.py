"""A map's floor, as fragments: each layer in blocks, of which a step changes few."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

from campaigns.live import fragments
from campaigns.live.fragments import Drawn
from rules.ground.grid import Square, square_name
from rules.sight.patches import Patch
from rules.views.ground.floor import Floor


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


@lru_cache(maxsize=32)
def _rulers(left: int, top: int, right: int, bottom: int) -> tuple[list[tuple[int, str]], list[int]]:
    return [(x, square_name((x, 0))[:-1]) for x in range(left, right)], list(range(top, bottom))


def _patches(patches: Iterable[Patch], draw: Callable[..., Drawn]) -> Drawn:
    drawn = [
        _block("patch", "patch", (each.x, each.y), "")
        if each.is_blank
        else draw("places/map/_patch.html", id=f"patch{each.x}-{each.y}", patch=each)
        for each in patches
    ]
    return fragments.compose("places/map/_layer.html", {"name": "picture"}, {"blocks": drawn})


def draw_floor(
    floor: Floor, draw: Callable[..., Drawn], *, guide: bool, screen: str = "", window: tuple[int, ...] = ()
) -> Drawn:
    """`draw` is the page's. The rulers lie along the `window`, which is by default the whole map."""
    layers: dict[str, tuple[str, Mapping[Square, Any]]] = {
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
    if floor.picture and floor.fogged:
        slots["picture"] = [_patches(floor.patches, partial(draw, name=floor.picture.name, screen=screen))]
    elif floor.picture:
        slots["picture"] = [draw("places/map/_picture.html", picture=floor.picture, screen=screen)]
    slots["terrain"] = [
        draw("places/map/_terrain.html", levels=floor.terrain.levels, water=floor.terrain.water)
    ]
    slots["clouds"] = [draw("places/map/_clouds.html", clouds=floor.terrain.clouds, zones=floor.zones)]
    slots["dim"] = [draw("places/map/_dim.html", d=floor.dim, home=floor.home)]
    if guide:
        slots["key"] = [draw("places/map/_key.html", numbers=floor.key.numbers, start=floor.key.start)]
        slots["residents"] = [draw("places/map/_residents.html", residents=floor.key.residents)]
    columns, rows = _rulers(*window or (0, 0, floor.width, floor.height))
    size = {"width": floor.width, "height": floor.height, "columns": columns, "rows": rows}
    return draw("places/map/_floor.html", slots, style=floor.style, **size)
