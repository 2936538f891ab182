"""The computer's steps with no clock and no thread."""

from campaigns.models import Campaign
from campaigns.play import computer, table
from campaigns.play.dice import fair_die


def hand_over(campaign, part="guide"):
    with table.locked(campaign) as fresh:
        fresh.computer = campaign.computer = part
        fresh.save(update_fields=["computer"])


def let_it_play(campaign, die=fair_die, most=200):
    """Until it waits for a person. Returns what the players are told meanwhile."""
    last = campaign.entries.order_by("id").last()
    for _ in range(most):
        if not computer.step(Campaign.objects.get(pk=campaign.pk), die):
            entries = campaign.entries.filter(pk__gt=last.pk if last else 0).order_by("id")
            return " ".join(line.text for entry in entries for line in entry.seen(guide=False))
    raise AssertionError("The computer never stops.")
