import secrets

import msgspec
from django.test import Client
from django.urls import reverse

from api.models import Token
from api.v1 import facts, party, table


class Bot:
    """A person's program. It has a token, and no cookies."""

    def __init__(self, person, **token):
        self.campaign, self.token = (
            person.campaign,
            Token(user=person.user, name=secrets.token_hex(4), **token),
        )
        self.secret = self.token.new_secret()
        self.token.save()
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def url(self, route, *args):
        return reverse(f"api-{route}", args=[self.campaign.pk, *args])

    def get(self, route, /, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def reads(self, route, /, *args, **query):
        return done(self.get(route, *args, **query))

    def post(self, url, body=None, key=None):
        headers = {"Idempotency-Key": secrets.token_hex(8) if key is None else key}
        return self.client.post(url, body or {}, "application/json", headers=headers)

    def give(self, do, site="", /, **fields):
        return self.post(f"{self.url('commands')}?site={site}", {"do": do, **fields})

    def take(self, action):
        return self.post(action["url"], action["body"])

    def actions(self, kind):
        return [each for each in self.reads("table")["actions"] if each["kind"] == kind]


def done(response):
    assert response.status_code == 200, response.text
    return response.json()


def problem(response):
    """Its status, code and field."""
    body = response.json()
    assert sorted(body) == ["code", "field", "reason"]
    assert body["reason"]
    return response.status_code, body["code"], body["field"]


def texts(reply):
    return [fact["text"] for step in reply["steps"] for fact in step["facts"]]


def all_it_reads(seat, hero):
    """For the tests that change secrets: the replies that a fight or a place has a part in."""
    replies = {
        "hero": party.hero(seat, hero),
        "table": table.table(seat, table.Picks()),
        "facts": facts.history(seat, facts.After(limit=10)),
    }
    return msgspec.to_builtins(replies)
