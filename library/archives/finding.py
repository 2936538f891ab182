"""A campaign as the command line names it."""

from campaigns.models import Campaign
from rules.core.refusal import Refusal, require


def campaign_called(given: str) -> Campaign:
    """By its id, or else its exact name."""
    campaigns = Campaign.objects.order_by("id")
    by_id = campaigns.filter(pk=int(given)) if given.isascii() and given.isdigit() and len(given) < 18 else []
    named = list(campaigns.filter(name=given))
    found = list(by_id) or [each for each in named if not each.deleted] or named
    if not found:
        known = ", ".join(f"{each.pk} “{each}”" for each in campaigns.filter(deleted=None)[:20])
        raise Refusal(f"No campaign has the id or the name “{given}”. There is {known or 'none yet'}.")
    ids = ", ".join(str(each.pk) for each in found)
    require(len(found) == 1, f"{len(found)} campaigns are called “{given}”. Give one of the ids {ids}.")
    return found[0]
