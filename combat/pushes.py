"""The parts of a fight's page that a whole audience shares, drawn once for all of it."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string

from campaigns.audiences import Audience
from campaigns.play.storage import Loaded
from campaigns.templatetags.pieces import for_system
from campaigns.templatetags.reuse import Sent
from rules.core.commands import Sender


def shared_context(audience: Audience) -> dict[str, Any]:
    """Drawn for nobody in particular, so it can hold no CSRF token and nothing private."""
    return {
        "page": audience,
        "campaign": audience.campaign,
        "guide": audience.is_guide,
        "fight_key": audience.loaded.fight,
        "view": audience.system.fight(audience.scene, Sender(audience.is_guide), {}),
    }


@lru_cache(maxsize=1000)
def _last_push(campaign_id: int, fight: str, guide: bool) -> set[str]:
    """The pieces that this audience was last sent. A page that lacks one fetches itself whole."""
    return set()


def _message(audience: Audience, last: set[str]) -> dict[str, Any]:
    context, sent = shared_context(audience), Sent(frozenset(last))
    html = render_to_string(for_system("combat/_shared.html", audience.campaign), context | {"sent": sent})
    last.clear()
    last.update(sent.now)
    return {"html": html} | ({} if audience.is_guide else {"cues": audience.cues(context["view"])})


def draw(loaded: Loaded, audiences: set[bool]) -> dict[bool, dict[str, Any]]:
    campaign, fight = loaded.campaign, loaded.fight
    if loaded.status in (None, "deleted"):
        return {}
    guides = Audience(loaded, guide=True) if True in audiences else None
    players = (
        Audience(loaded, guide=False, guides=guides) if False in audiences and not loaded.unseen else None
    )
    return {
        each.is_guide: _message(each, _last_push(campaign.pk, fight, each.is_guide))
        for each in (guides, players)
        if each
    }
