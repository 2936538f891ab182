"""The party, for a page that has no seat."""

from django import template

from campaigns.audiences import Audience
from campaigns.models import Campaign
from campaigns.play import storage

register = template.Library()


@register.simple_tag
def seen_by_players(campaign: Campaign) -> dict[str, object]:
    """The living heroes' sheets, and the things that they share."""
    players = Audience(storage.load(campaign, None), guide=False)
    system, scene = players.system, players.scene
    sheets = [system.sheet(scene, hero, {}) for hero in scene.heroes.values() if hero.status != "dead"]
    return {"sheets": sheets, "shared": system.party(scene)}
