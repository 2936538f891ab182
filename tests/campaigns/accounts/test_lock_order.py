"""Whoever locks a user and a campaign takes the campaign first, or two of them could deadlock."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import User
from tests.factories import PASSWORD
from tests.tools.reading import last

LOCK = re.compile(r'^(?:UPDATE|DELETE FROM) "(\w+)"|^SELECT .*? FROM "(\w+)".* FOR (?:NO KEY )?UPDATE')


@pytest.mark.strict
@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one lock")
def test_the_campaign_is_locked_before_the_user(cast, admin):
    User.objects.update(coached=True)
    guide, hint = cast.guide, next(iter(cast.campaign.rules.coach.lessons))
    account = {"password": PASSWORD, f"campaign-{cast.campaign.pk}": cast.owner.membership.pk}
    for name, act in {
        "a hint": lambda: guide.post("hints", seen=hint),
        "a deed that is a lesson": lambda: guide.post("undo", last(cast).key),
        "a new name": lambda: guide.client.post("/account/", {"name": "Ada"}),
        "the admin's edit": lambda: admin.save(cast.other.user, {"name": "Bo"}),
        "the admin's deletion": lambda: admin.delete(cast.other.user),
        "handing over": lambda: guide.client.post("/account/delete/", account),
    }.items():
        with CaptureQueriesContext(connection) as queries:
            act()
        locked = [found[1] or found[2] for each in queries if (found := LOCK.match(each["sql"]))]
        assert locked.index("campaigns_campaign") < locked.index("campaigns_user"), name
