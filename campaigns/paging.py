from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import QueryDict

from rules.views.things import View

LENGTH = 20


class Paged(View, frozen=True):
    """One page of a long list, as values."""

    rows: list[View]
    newer: int | None
    older: int | None


def paged(rows: QuerySet[Any], query: QueryDict, kind: type[View]) -> Paged:
    page = Paginator(rows, LENGTH).get_page(query.get("page"))
    return Paged(
        [kind.of(row) for row in page],
        page.previous_page_number() if page.has_previous() else None,
        page.next_page_number() if page.has_next() else None,
    )
