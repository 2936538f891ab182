"""The shape of a primer: what a newcomer needs to sit down and play, on one screen of a phone."""

from typing import NamedTuple


class Point(NamedTuple):
    icon: str
    name: str
    text: str


class Primer(NamedTuple):
    lead: str
    points: tuple[Point, ...]
