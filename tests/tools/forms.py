"""What the site's tests share: a browser's way with forms, and ways to see that nothing changed."""

import copy
import html
import re
from contextlib import contextmanager
from html.parser import HTMLParser

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver

HTMX = {"HX-Request": "true"}
PEOPLE = ("guide", "owner", "other", "stranger", "anonymous")


class _Controls(HTMLParser):
    def __init__(self, form_id):
        super().__init__()
        self.form_id, self.inside, self.open, self.values = form_id, False, None, {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("id") == self.form_id
        if not self.inside or "disabled" in attrs:
            return
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "input" and name and kind != "submit":
            if kind not in ("checkbox", "radio"):
                self.values[name] = attrs.get("value", "")
            elif "checked" in attrs and kind == "checkbox" and "value" in attrs:
                self.values.setdefault(name, []).append(attrs["value"])
            elif "checked" in attrs:
                self.values[name] = attrs.get("value", "on")
        elif tag == "textarea":
            self.open, self.values[name] = (tag, name), ""
        elif tag == "select":
            self.open = (tag, name) if "multiple" not in attrs else None
        elif tag == "option" and self.open and ("selected" in attrs or self.open[1] not in self.values):
            self.values[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self.open = None


def form_values(response, form_id="form"):
    """What a browser would send if the form were submitted as it is shown."""
    parser = _Controls(form_id)
    parser.feed(response.text)
    assert parser.values, f"no form #{form_id} in a page of status {response.status_code}"
    return {
        name: value.replace("\n", "\r\n") if isinstance(value, str) else value
        for name, value in parser.values.items()
    }


def error_by(response, field):
    return html.unescape(re.search(f'data-errors="{field}"[^>]*>([^<]*)', response.text)[1])


def shared_links(response):
    return re.findall(r'<input id="link-\w+" value="([^"]+)"', response.text)


def signed_in_as(client):
    """The id of the user, if the site still honours this browser's session."""
    return client.get("/").wsgi_request.user.pk


def rows():
    models = [
        m
        for label in ("campaigns", "characters", "places", "combat", "journal", "library")
        for m in apps.all_models[label].values()
    ]
    found = {}
    with connection.cursor() as cursor:
        for model in models:
            # A campaign's counts of writes only cue open pages to look again.
            columns = ", ".join(
                f'"{field.column}"' for field in model._meta.fields if field.name not in ("revision", "edits")
            )
            cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} ORDER BY id")
            found[model.__name__] = cursor.fetchall()
    return found


@contextmanager
def on_trial(person):
    """A copy of this person's browser. Whatever it does is rolled back."""
    client = Client()
    client.cookies = copy.deepcopy(person.client.cookies)
    client.handler = person.client.handler  # building the middleware anew is slow
    with transaction.atomic():
        yield client
        transaction.set_rollback(True)


def routes(patterns, prefix=""):
    """Each URL's name and its whole pattern."""
    for each in patterns:
        if isinstance(each, URLResolver):
            for name, pattern in routes(each.url_patterns, prefix + str(each.pattern)):
                yield (f"{each.namespace}:{name}" if each.namespace else name), pattern
        else:
            yield each.name, prefix + str(each.pattern)


def assert_pages_open(cast, people=("guide", "owner")):
    campaign = cast.campaign
    pages = [(name,) for name in ("party", "loot", "history", "members", "fights")]
    pages += [("hero", key) for key in campaign.characters.filter(deleted=None).values_list("key", flat=True)]
    pages += [("fight", row.key) for row in campaign.encounters.exclude(status="prepared")]
    for who in people:
        for page in pages:
            assert getattr(cast, who).get(*page).status_code == 200, (who, page)
