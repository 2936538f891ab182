"""The parts of a fight's page that a whole audience shares, drawn once for all of it."""

from typing import Any

from django.template.loader import render_to_string

from campaigns import storage
from campaigns.models import Campaign
from campaigns.pages import Audience
from rules.commands import Sender


def shared_context(audience: Audience) -> dict[str, Any]:
    """Drawn for nobody in particular, so it can hold no CSRF token and nothing private."""
    return {
        "page": audience,
        "campaign": audience.campaign,
        "guide": audience.is_guide,
        "fight_key": audience.loaded.fight,
        "view": audience.system.fight(audience.scene, Sender(audience.is_guide), {}),
    }


def draw(campaign: Campaign, fight: str, guide: bool) -> dict[str, Any]:
    loaded = storage.load(campaign, fight)
    if f"fight:{fight}" not in loaded.state.records or (loaded.prepared and not guide):
        return {}
    audience = Audience(loaded, guide=guide)
    context = shared_context(audience)
    html = render_to_string(f"combat/{campaign.system}/_shared.html", context)
    return {"html": html, "cues": audience.cues(context["view"].to_act)}
