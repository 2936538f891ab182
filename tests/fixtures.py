import copy
import io
import logging
import random

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import reverse
from PIL import Image

from api import callers
from campaigns.models import User
from campaigns.pictures import uploads
from rules.easyplay.fight import muster
from rules.places.state import Picture
from rules.views.things import View
from tests.cast import Cast, Person
from tests.factories import InviteFactory, UserFactory
from tests.tools.forms import form_values

MIGRATED = ("auth", "contenttypes")  # their rows are there already


@pytest.fixture(scope="session", autouse=True)
def _plain_names():
    """So that a test can ask for "Minion 1" in any genre."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(muster, "name_for", lambda scene, tier, role: muster.kind_of(tier, role))
        yield


@pytest.fixture(scope="session")
def _first_cast(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        cast = Cast()
        tables = {model: list(model._base_manager.all()) for model in apps.get_models()}
        transaction.set_rollback(True)
    return cast, {model: rows for model, rows in tables.items() if model._meta.app_label not in MIGRATED}


@pytest.fixture
def cast(_first_cast, db, django_user_model):
    """A copy of the first cast's rows, which is much quicker than playing them into being again."""
    cast, tables = copy.deepcopy(_first_cast)
    if django_user_model.objects.exists():  # an earlier fixture's rows may have taken their ids
        return type(cast)()
    for model, rows in tables.items():
        model._base_manager.bulk_create(rows)
    return cast


@pytest.fixture(autouse=True)
def _no_template_asks_for_what_a_view_lacks():
    """Django would draw nothing there, and say so only in its debug log."""
    logger, slips = logging.getLogger("django.template"), set()

    def note(record):
        looked_in = record.exc_info and getattr(record.exc_info[1], "params", (None,))[-1]
        if isinstance(looked_in, View | str) and looked_in != "":
            slips.add(record.args)
        return record.levelno > logging.DEBUG

    logger.setLevel(logging.DEBUG)
    logger.addFilter(note)
    yield
    logger.removeFilter(note)
    assert slips == set()


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server will roll next. Rolling with none left is an error."""
    faces = []
    monkeypatch.setattr("campaigns.play.dice.randbelow", lambda sides: faces.pop(0) - 1)
    return faces


@pytest.fixture
def seeded(monkeypatch):
    """The server's dice, the same in every run."""
    monkeypatch.setattr("campaigns.play.dice.randbelow", random.Random(0).randrange)


@pytest.fixture
def fight(cast):
    """A Light Skirmish with no map: Minions 1 to 4, and Standards 1 and 2. It is the heroes' phase."""
    key = cast.prepare()
    cast.guide.do("add-foes", key, tier="standard", number=2)
    cast.guide.do("start", key, as_listed=True)
    return key


@pytest.fixture(autouse=True)
def _no_static_index(settings):
    """Else each new client lists every static file first."""
    settings.WHITENOISE_AUTOREFRESH = True


@pytest.fixture(autouse=True)
def _no_rate_for_the_api(monkeypatch):
    """Else a test would meet it only on a fast machine, or after another whose user had the same id."""
    monkeypatch.setattr(callers, "CALLS", 10**6)
    callers._calls.clear()


@pytest.fixture
def invite(cast):
    return InviteFactory(campaign=cast.campaign)


@pytest.fixture
def guest(cast, invite):
    """Sam, who joined with a name alone."""
    person = Person(cast.campaign)
    person.client.post(invite.get_absolute_url(), {"name": "Sam"})
    person.user = User.objects.get(name="Sam")
    person.membership = person.user.memberships.get()
    return person


@pytest.fixture
def add_picture(cast):
    """Gives an encounter's map a background, and returns the picture's name."""

    def add(fight):
        file = io.BytesIO()
        Image.new("RGB", (4, 4)).save(file, "PNG")
        name, _, _ = uploads.store(cast.campaign.pk, file, file.tell())
        cast.guide.do("set-picture", fight, picture=Picture(name=name, ratio=1))
        return name

    return add


class New:
    """A row to be added in the admin, with the answers to the questions that come before its form."""

    def __init__(self, model, **first):
        self.model, self._meta = model, model._meta
        self.first = {name: getattr(value, "pk", value) for name, value in first.items()}


class Admin:
    """A superuser who is in no campaign, and fills forms in as a browser does."""

    def __init__(self):
        self.user = UserFactory(is_staff=True, is_superuser=True)
        self.client = Client()
        self.client.force_login(self.user)

    def url(self, target, action):
        args = [] if isinstance(target, type) else [target.pk]
        return reverse(f"admin:{target._meta.app_label}_{target._meta.model_name}_{action}", args=args)

    def form_url(self, target):
        if isinstance(target, New):
            return self.client.post(self.url(target.model, "add"), target.first).url
        return self.url(target, "add" if isinstance(target, type) else "change")

    def shown(self, target, response=None):
        """The values in the form of a row, or in a model's empty one."""
        response = response or self.client.get(self.form_url(target))
        return form_values(response, f"{target._meta.model_name}_form")

    def save(self, target, changes, shown=None):
        """None unticks a box."""
        values = (shown or self.shown(target)) | changes
        return self.client.post(self.form_url(target), {k: v for k, v in values.items() if v is not None})

    def with_new(self, shown, prefix, **values):
        """The form after "Add another" was pressed, and the new line filled in."""
        index = int(shown[f"{prefix}-TOTAL_FORMS"])
        blank = {k.replace("__prefix__", str(index)): v for k, v in shown.items() if f"{prefix}-__" in k}
        typed = {f"{prefix}-{index}-{name}": value for name, value in values.items()}
        return shown | blank | typed | {f"{prefix}-TOTAL_FORMS": index + 1}

    def delete(self, row):
        return self.client.post(self.url(row, "delete"), {"post": "yes"})


@pytest.fixture
def admin(db):
    return Admin()
