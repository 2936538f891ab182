"""Who may read what. Every query for pages starts here, so that a secret one is as good as absent."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from campaigns.members.seats import Seat
from campaigns.models import Membership
from campaigns.models.base import KEPT_DELETED
from journal.models import RUNNING, Audience, JournalPage, Kind, Picture, Version
from rules.text import hidden

BULKY = ("text", "folded_text", "folded_hidden")


@dataclass(frozen=True)
class Sight:
    """Which of one page's hidden passages a reader may read: a Guide all, and a player those they typed."""

    guide: bool
    typed: set[str]  # by their bodies

    def reads(self, passage: hidden.Passage) -> bool:
        return self.guide or passage.body in self.typed

    def of(self, stored: str) -> str:
        return stored if self.guide else hidden.cut(stored, self.reads)[0]


@dataclass(frozen=True)
class Reader:
    campaign_id: int
    guide: bool
    member_id: int  # 0 while a Guide views as no player in particular
    user_id: int
    player_since: datetime | None = None  # what they wrote before then, they wrote as a Guide

    @classmethod
    def of(cls, member: Membership) -> "Reader":
        since = member.campaign.computer_since if member.manages else None
        return cls(member.campaign_id, member.guides, member.pk or 0, member.user_id or 0, since)

    @classmethod
    def at(cls, seat: Seat) -> "Reader":
        return cls.of(seat.posing_as or seat.membership)

    def wrote(self, created: str = "created") -> Q:
        """The rows whose secrets are this reader's own. `created` is the way to when a row was written."""
        since = {f"{created}__gte": self.player_since} if self.player_since else {}
        return Q(author=self.user_id, **since)

    def _allowed(self) -> QuerySet[JournalPage]:
        pages = JournalPage.objects.filter(campaign=self.campaign_id)
        if self.guide:
            return pages
        chosen = JournalPage.chosen.through.objects.filter(membership=self.member_id).values("journalpage")
        return pages.filter(Q(audience=Audience.ALL) | Q(audience=Audience.CHOSEN, pk__in=chosen))

    def pages(self) -> QuerySet[JournalPage]:
        return self._allowed().filter(deleted=None)

    def _unread(self) -> QuerySet[Any]:
        return JournalPage.unread_by.through.objects.filter(membership=self.member_id)

    def news(self) -> QuerySet[Any]:
        """The ids of the new pages, latest first. Found from the reader's side, as they are few."""
        readable = self._unread().filter(Exists(self.pages().filter(pk=OuterRef("journalpage"))))
        return readable.order_by("-journalpage__updated").values("journalpage")

    def marked(self) -> QuerySet[Any]:
        """The pages, each with `new`: has it been shown to this reader, and not opened since?"""
        return self.pages().annotate(new=Exists(self._unread().filter(journalpage=OuterRef("pk"))))

    def deleted(self) -> QuerySet[JournalPage]:
        """The pages that this reader can bring back."""
        pages = self._allowed().filter(deleted__gt=timezone.now() - KEPT_DELETED)
        return pages if self.guide else pages.filter(self.wrote())

    def versions(self, page: JournalPage) -> QuerySet[Version]:
        """What was cut from a page before it was revealed stays secret."""
        versions = page.versions.order_by("-number")
        if self.guide:
            return versions
        return versions.filter(Q(number__gte=page.shown_from) | self.wrote())

    def sights(self, pages: Iterable[JournalPage]) -> dict[int, Sight]:
        """By each page's id. A player's save adds no passage but those they type, so their versions tell."""
        found = {page.pk: Sight(self.guide, set()) for page in pages}
        if not self.guide:
            before = Version.objects.filter(page=OuterRef("page"), number=OuterRef("number") - 1)
            own = Version.objects.filter(
                Q(text__contains="%%") | Q(text__contains="---") | Q(text__contains="[!"),
                self.wrote(),
                page__in=found,
            )
            for page, text, old in own.values_list(
                "page", "text", Subquery(before.values("text"))
            ).iterator():
                found[page].typed.update(hidden.bodies(text) - hidden.bodies(old or ""))
        return found

    def sight(self, page: JournalPage) -> Sight:
        return self.sights([page])[page.pk]

    def sees(self, picture: Picture) -> bool:
        """For a picture of one of `pages`."""
        page, mark = picture.page, f"picture:{picture.name}"
        if mark in hidden.shown(page.text):
            return True
        sight, texts = self.sight(page), self.versions(page).filter(text__contains=mark)
        return any(mark in sight.of(text) for text in texts.values_list("text", flat=True))

    def manages(self, page: JournalPage) -> bool:
        """May they choose its readers, and delete it?"""
        as_player = self.player_since is None or page.created >= self.player_since
        return self.guide or (page.author_id == self.user_id and as_player)

    def may_make(self, page: JournalPage, kind: str) -> bool:
        """Making it a handout would stop the others editing it."""
        return self.guide if kind in RUNNING else kind != Kind.HANDOUT or self.manages(page)

    def edits(self, page: JournalPage) -> bool:
        return self.may_make(page, page.kind)
