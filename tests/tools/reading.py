"""What the site said and what it stored, and the small steps that many tests share."""

import html
import re
from collections import Counter

from campaigns.models import Campaign
from campaigns.play.undoable import redoable
from combat.models import Combatant


def unbolded(markup):
    """With the log's sentences whole."""
    return re.sub(r'<b class="name[^>]*>([^<]*)</b>', r"\1", markup)


def text(response):
    """The words of a page or fragment, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", unbolded(response.content.decode()))).split())


def ok(response):
    assert response.status_code == 200, (response.status_code, response.content[:500])
    return text(response)


def refusal(response, field=None, status=422):
    """The reason given to htmx, by that field if one is named."""
    assert response.status_code == status, (response.status_code, response.content[:500])
    errors = response.json()["errors"]
    return " ".join(errors[field] if field else [each for found in errors.values() for each in found])


def stored(cast):
    """Every row of game state, read without the storage layer and without row ids."""
    campaign = Campaign.objects.get(pk=cast.campaign.pk)
    tables = {
        "hero": (campaign.characters, "name status level xp hp notes state player"),
        "item": (campaign.items, "holder__key kind name note ready order"),
        "tag": (campaign.tags, "holder__key kind name"),
        "fight": (campaign.encounters, "name status round phase notes state"),
        "combatant": (
            Combatant.objects.filter(encounter__campaign=campaign),
            "encounter__key character__key name status hp hidden order x y state",
        ),
    }
    rows = {
        (kind, row.get("encounter__key"), row["key"]): row
        for kind, (found, columns) in tables.items()
        for row in found.values("key", *columns.split())
    }
    return rows | {"vehicles": campaign.world.get("vehicles", [])}


def last(cast):
    """The newest step that stands and has an Undo of its own."""
    return cast.campaign.entries.filter(undone=None, automatic=False).latest("id")


def undo(cast, entry=None, by=None):
    return (by or cast.guide).post("undo", (entry or last(cast)).key)


def redo(cast):
    return cast.guide.post("redo", redoable(Campaign.objects.get(pk=cast.campaign.pk))[0].key)


def questions(cast):
    """Each open question by who owes it: a hero's key, or None for the Guide."""
    return {row.value().question.who: row for row in cast.campaign.waiting.order_by("-id")}


def answer(person, row, option=None, **fields):
    """The plain answer, unless another is named."""
    question = row.value().question
    option = option or (question.options[0].key if question.options else "")
    return person.post("answer", row.key, question=question.key, option=option, **fields)


def strike(cast, fight, foe, hero):
    """In the Enemy Phase."""
    return cast.guide.send("act", fight=fight, by=cast.foe(fight, foe), ability="strike", target=hero)


def configure(cast, **settings):
    for name, value in settings.items():
        setattr(cast.campaign, name, value)
    Campaign.objects.filter(pk=cast.campaign.pk).update(**settings)


def assert_ledger_balances(cast):
    lines = Counter()
    for line in cast.campaign.ledger.all():
        lines[line.kind, line.source] -= line.amount
        lines[line.kind, line.destination] += line.amount
    held = Counter(
        (kind, name or "Stash") for kind, name in cast.campaign.tags.values_list("kind", "holder__name")
    )
    assert {place: amount for place, amount in lines.items() if place[1] and amount} == held
