"""The party, for a page that has no seat."""

from typing import Any

from django import template

from campaigns import storage
from campaigns.audiences import Audience
from campaigns.models import Campaign

register = template.Library()


@register.simple_tag
def party_sheets(campaign: Campaign) -> list[Any]:
    """The living heroes, as the players may know them."""
    players = Audience(storage.load(campaign, None), guide=False)
    heroes = players.scene.heroes.values()
    return [players.system.sheet(players.scene, hero, {}) for hero in heroes if hero.status != "dead"]
