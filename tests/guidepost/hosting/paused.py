"""Plays on from a paused fight, through the site alone, so that any release can be made to do the same.

Run in a server's environment, it prints what happened in each campaign as JSON.
"""

import html
import json
import re

import django


def _log(person):
    events = re.findall(r'<p class="event".*?</p>', person.get("history").text, re.DOTALL)
    events = [re.sub(r'<b class="name[^>]*>([^<]*)</b>', r"\1", event) for event in events]
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", event)).split()) for event in events]


def _state(campaign):
    fight = campaign.encounters.get()
    figures = [*campaign.characters.order_by("key"), *fight.combatants.filter(character=None).order_by("key")]
    return {
        "figures": ", ".join(f"{each.name} {each.status} {each.hp}" for each in figures),
        "fight": f"{fight.status} {fight.round} {fight.phase}",
        "tags": campaign.tags.count(),
        "questions": sorted(row.value().question.prompt for row in campaign.waiting.all()),
    }


def play_on(campaign):
    from tests.cast import Person

    guide, player, _ = (Person(campaign, each.user, each) for each in campaign.memberships.order_by("joined"))
    seen = {"the Guide’s log": _log(guide), "a player’s log": _log(player), "at first": _state(campaign)}

    def post(route, key, **fields):
        response = guide.post(route, key, **fields)
        assert response.status_code == 200, (campaign.system, route, response.text)
        return _state(campaign)

    steps = campaign.entries.filter(automatic=False).order_by("id")
    undone, award = steps.exclude(undone=None).get().key, steps.filter(command__do="award-tags").get().key
    seen["redone"], seen["undone again"] = post("redo", undone), post("undo", undone)
    seen["award undone"], seen["award redone"] = post("undo", award), post("redo", award)
    while row := campaign.waiting.order_by("id").first():
        question = row.value().question
        if question.moment == "dice":
            answer = {"typed": "on", "faces": " ".join([str(question.throw.sides - 1)] * question.throw.dice)}
        else:
            answer = {"option": question.options[0].key}
        seen["answered"] = post("answer", row.key, question=question.key, **answer)
    return seen


if __name__ == "__main__":
    django.setup()
    from django.conf import settings

    from campaigns.models import Campaign

    settings.ALLOWED_HOSTS = ["testserver"]
    print(
        json.dumps(
            {each.system: play_on(each) for each in Campaign.objects.all()}, ensure_ascii=False, indent=1
        )
    )
