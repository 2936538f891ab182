"""Guests, and what they read."""

import html

from django.utils.html import strip_tags

from campaigns.models import User
from tests.cast import Person


def guest_of(invite, name):
    person = Person(invite.campaign)
    person.client.post(invite.get_absolute_url(), {"name": name})
    person.user = User.objects.latest("id")
    person.membership = person.user.memberships.get()
    return person


def words(response):
    """A page's text, with a space for each tag."""
    return " ".join(html.unescape(strip_tags(response.text.replace("<", " <"))).split())
