"""The admin's lists and pages, for every model."""

import pytest
from django.apps import apps
from django.contrib.admin import site
from django.db import connection

from campaigns.models import Entry, LedgerLine, Ping, Pulse, WaitingCommand
from tests.campaigns.outbox.conftest import connect
from tests.library.archives.tools import dig
from tests.tools.forms import rows

MODELS = [
    model
    for label in ("campaigns", "characters", "places", "combat")
    for model in apps.get_app_config(label).get_models()
    if model not in (Ping, Pulse)  # which are out of date in moments
]


@pytest.fixture
def played(cast, invite):
    """A row of every model."""
    cast.guide.do("save-as-template", cast.start(), name="Ambush")
    dig(cast)
    cast.guide.do("save-foe", name="Wolf")
    cast.guide.do("save-weapon", name="Pike")
    cast.guide.do("award-tags", to=cast.bram)
    cast.guide.do("call-check", heroes=[cast.bram])
    cast.campaign.join_requests.create(invite=invite, name="Kit")
    cast.campaign.chat.create(text="Hello")
    connect(cast.campaign)
    cast.campaign.posts.create(text="Hello")
    cast.guide.membership.letters.create(subject="Your turn")
    cast.guide.post("here")


def test_every_model_has_a_list_with_search_and_filters_and_a_page(cast, played, admin):
    for model in MODELS:
        url, row = admin.url(model, "changelist"), model.objects.earliest("pk")
        listing = admin.client.get(url).context["cl"]
        assert listing.result_count == model.objects.count(), model

        word = row.username if hasattr(row, "username") else cast.campaign.name
        assert row in admin.client.get(url, {"q": word}).context["cl"].result_list, model
        assert admin.client.get(url, {"q": "zzyzx"}).context["cl"].result_count == 0, model

        assert listing.filter_specs, model
        for spec in listing.filter_specs:
            choice = list(spec.choices(listing))[1]["query_string"]
            assert admin.client.get(url + choice).context["cl"].has_active_filters, (model, choice)
        assert admin.client.get(admin.url(row, "change")).status_code == 200, model


def test_every_picker_of_a_related_row_finds_some(played, admin):
    pickers = [(m, name) for m in MODELS for name in site.get_model_admin(m).autocomplete_fields]
    assert pickers
    for model, name in pickers:
        query = {"app_label": model._meta.app_label, "model_name": model._meta.model_name, "field_name": name}
        assert admin.client.get("/admin/autocomplete/", query).json()["results"], (model, name)


@pytest.mark.parametrize("model", [Entry, LedgerLine, WaitingCommand])
def test_history_the_ledger_and_open_questions_are_read_only(played, admin, model):
    row, before = model.objects.latest("pk"), rows()
    assert admin.client.post(admin.url(model, "add")).status_code == 403
    assert admin.client.post(admin.url(row, "change"), {"reason": "x"}).status_code == 403
    assert admin.delete(row).status_code == 403
    admin.client.post(
        admin.url(model, "changelist"),
        {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"},
    )
    assert rows() == before


def test_an_entry_shows_its_ledger_lines(played, admin):
    line = LedgerLine.objects.get()
    assert (
        admin.client.get(admin.url(line.entry, "change"))
        .context["inline_admin_formsets"][0]
        .formset.queryset.get()
        == line
    )


def test_a_filter_by_an_id_too_large_to_exist_finds_nothing_or_is_refused(played, admin):
    response = admin.client.get(admin.url(Entry, "changelist"), {"id__in": "9" * 30})
    if connection.vendor == "sqlite":
        assert (response.status_code, "cannot exist" in response.text) == (400, True)
    else:
        assert response.context["cl"].result_count == 0
