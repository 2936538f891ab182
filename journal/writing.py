"""Every change to a page. Callers hold the campaign's lock, which also tells open pages."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from campaigns.models import Campaign, Membership
from campaigns.models.campaigns import GUIDES
from journal import discord, links, merging, syntax
from journal.models import RUNNING, TITLE_LENGTH, Audience, JournalPage, Kind, Picture, Version
from journal.readers import BULKY, Reader, Sight
from journal.showing import easel
from rules.core.refusal import require
from rules.text import hidden, namesakes

MAX_PICTURES = 100


@dataclass
class Draft:
    """A page as someone typed it."""

    title: str
    text: str = ""
    kind: str = Kind.NOTE
    uploads: Iterable[Picture] = ()
    opened: datetime | None = None  # when its form was


def namesake(reader: Reader, title: str) -> JournalPage | None:
    return reader.pages().filter(folded_title=syntax.fold(title)).first()


def must_be_free(reader: Reader, title: str) -> None:
    require(not namesake(reader, title), f"There is a page called “{title}” already.", "title")


def just_written(reader: Reader, draft: Draft) -> JournalPage | None:
    """The page that this same form made a moment ago, if it has been sent twice."""
    page = namesake(reader, draft.title)
    if not page or page.author_id != reader.user_id or page.created < timezone.now() - timedelta(minutes=1):
        return None
    stored, typed = (syntax.public_text(hidden.closed(syntax.tidy(each))) for each in (page.text, draft.text))
    return page if stored == typed else None


def bind(reader: Reader, page: JournalPage, draft: Draft, base: str) -> links.Binding:
    typed = syntax.tidy(draft.text)
    if not reader.guide:  # or a Guide's next comment would end it, and be open itself
        typed = hidden.closed(typed)
    return links.Binding(reader, page, links.retitled(reader, page, typed, draft.opened), base)


def _with_the_hidden(sight: Sight, page: JournalPage, text: str) -> str:
    """`text`, with the page's passages that its writer may not read put back where they were."""
    known, cuts = hidden.cut(page.text, sight.reads)
    if not cuts:
        return text
    return (
        page.text if text == known else syntax.tidy(hidden.put_back(text, merging.carried(cuts, known, text)))
    )


def _must_be_allowed(reader: Reader, page: JournalPage, kind: str) -> None:
    who = "the Guides" if kind in RUNNING else "its writer and the Guides"
    require(reader.may_make(page, kind), f"Only {who} can make a page a {kind}.", "kind")


def create(reader: Reader, draft: Draft, audience: str, chosen: Iterable[Membership] = ()) -> JournalPage:
    page = JournalPage(campaign_id=reader.campaign_id, author_id=reader.user_id or None)
    _must_be_allowed(reader, page, draft.kind)
    binding = bind(reader, page, draft, "")
    _save(reader, page, Draft(draft.title, binding.text, draft.kind, draft.uploads), binding)
    _seat(reader, page, audience, chosen, set())
    return page


def edit(reader: Reader, page: JournalPage, draft: Draft, base: Version | None) -> list[str]:
    """`base` is the version that the writer started from. Returns what to tell them of any later ones."""
    base = base or Version(title=page.title, kind=page.kind)
    sight = reader.sight(page)
    binding = bind(reader, page, draft, sight.of(base.text))
    text, clashed = merging.merge(sight.of(base.text), sight.of(page.text), binding.text)
    title = merging.settled(base.title, page.title, draft.title) or draft.title
    kind = merging.settled(base.kind, page.kind, draft.kind) or draft.kind
    _must_be_allowed(reader, page, kind)
    if syntax.fold(title) != page.folded_title:
        must_be_free(reader, title)
    news = []
    if clashed:
        news.append("Someone changed the same words meanwhile. Both texts are kept, so tidy them up.")
    elif text != binding.text:
        news.append("Someone else saved meanwhile. Their changes and yours are both here.")
    if page.title not in (base.title, title):
        news.append(f"Meanwhile the title had become “{page.title}”; yours replaces it.")
    if page.kind not in (base.kind, kind):
        news.append(f"Meanwhile the kind had become “{page.get_kind_display()}”; yours replaces it.")
    _save(reader, page, Draft(title, _with_the_hidden(sight, page, text), kind, draft.uploads), binding)
    return news


def bring_back(reader: Reader, page: JournalPage, version: Version) -> None:
    if syntax.fold(version.title) != page.folded_title:
        must_be_free(reader, version.title)
    sight, kind = reader.sight(page), version.kind if reader.may_make(page, version.kind) else page.kind
    _save(reader, page, Draft(version.title, _with_the_hidden(sight, page, sight.of(version.text)), kind))


def _without_old_titles(page: JournalPage, draft: Draft) -> str:
    """An upload was once labelled with its page's title, which may since have become a secret."""
    text = draft.text
    if page.pk and "](picture:" in text:
        for title in set(page.versions.values_list("title", flat=True)) - {draft.title}:
            text = text.replace(f"![{syntax.escape(title)}](picture:", "![](picture:")
    return text


def _save(reader: Reader, page: JournalPage, stored: Draft, binding: links.Binding | None = None) -> None:
    stored.text = _without_old_titles(page, stored)
    if page.pk and (page.title, page.text, page.kind) == (stored.title, stored.text, stored.kind):
        return
    was = page.kind if page.pk else ""
    retitled = syntax.fold(stored.title) != page.folded_title
    page.title, page.text, page.kind, page.updated = stored.title, stored.text, stored.kind, timezone.now()
    page.done &= page.kind == Kind.QUEST
    page.save()
    page.versions.create(
        number=_latest(page) + 1,
        title=page.title,
        text=page.text,
        kind=page.kind,
        author_id=reader.user_id or None,
    )
    if binding:
        binding.store()
    links.mark_current(page)
    if retitled:
        links.adopt(reader, page)
    _hold_pictures(reader, page, stored.uploads)
    if Kind.RECAP in (was, page.kind):
        discord.tell_of_recap(page, is_new=was != page.kind)


def _latest(page: JournalPage) -> int:
    return page.versions.order_by("-number").values_list("number", flat=True).first() or 0


def _hold_pictures(reader: Reader, page: JournalPage, uploads: Iterable[Picture]) -> None:
    """A picture's Markdown may be copied from any page that the writer can see it on."""
    names = set(syntax.PICTURE.findall(page.text))
    require(
        len(names) <= MAX_PICTURES, f"A page holds at most {MAX_PICTURES} pictures. Split it in two.", "text"
    )
    names -= set(page.pictures.values_list("name", flat=True))
    elsewhere = Picture.objects.filter(name__in=names, page__in=reader.pages()).select_related("page")
    for each in {each.name: each for each in [*filter(reader.sees, elsewhere), *uploads]}.values():
        page.pictures.create(
            campaign_id=page.campaign_id, name=each.name, width=each.width, height=each.height
        )


def readers_of(page: JournalPage) -> set[int]:
    members = Membership.objects.filter(campaign=page.campaign_id)
    if page.audience != Audience.ALL:
        chosen = page.chosen.all() if page.audience == Audience.CHOSEN else []
        members = members.filter(GUIDES | Q(pk__in=chosen))
    return set(members.values_list("pk", flat=True))


def show_to(reader: Reader, page: JournalPage, audience: str, chosen: Iterable[Membership] = ()) -> None:
    _save(reader, page, Draft(page.title, page.text, page.kind))  # which clears it of old titles
    _seat(reader, page, audience, chosen, readers_of(page))


def _seat(
    reader: Reader, page: JournalPage, audience: str, chosen: Iterable[Membership], before: set[int]
) -> None:
    members = {member.pk for member in chosen if audience == Audience.CHOSEN}
    if not reader.guide and audience != Audience.ALL:  # nobody locks themselves out
        audience, members = Audience.CHOSEN, members | {reader.member_id}
    opened = audience == Audience.ALL != page.audience  # also to those who join later
    page.audience = audience
    page.chosen.set(members)
    now = readers_of(page)
    if opened or now - before:
        page.shown_from, page.updated = _latest(page), timezone.now()
    page.save()
    if before - now:  # or those who have just lost it would still have it before them
        easel.take_down(page.campaign_id, page=page)
    page.unread_by.remove(*before - now)
    page.unread_by.add(*now - before - {reader.member_id})
    _changed_hands(page, opened=opened)


def announce(reader: Reader, page: JournalPage) -> None:
    """It is new again to all its readers."""
    page.updated = timezone.now()
    page.save(update_fields=["updated"])
    page.unread_by.add(*readers_of(page) - {reader.member_id})
    _changed_hands(page)


def _changed_hands(page: JournalPage, *, opened: bool = False) -> None:
    """Has open pages ask for their reader's news. It is the same for a secret page, so it tells nothing."""
    Campaign.objects.filter(pk=page.campaign_id).update(journal_revision=F("revision") + 1)
    if page.kind == Kind.RECAP:
        discord.tell_of_recap(page, is_new=opened)


def mark_done(quest: JournalPage, done: bool) -> None:
    quest.done, quest.updated = done, timezone.now()
    quest.save(update_fields=["done", "updated"])


def delete(page: JournalPage) -> None:
    page.deleted = timezone.now()
    page.save(update_fields=["deleted"])
    easel.take_down(page.campaign_id, page=page)
    _changed_hands(page)


def restore(reader: Reader, page: JournalPage) -> None:
    """It gets a title of its own, unless that would hint at a page which some of its readers cannot see."""
    twins = reader.pages().filter(folded_title=page.folded_title).defer(*BULKY)
    if any(twin.audience == Audience.ALL or readers_of(page) <= readers_of(twin) for twin in twins):
        taken = [page.title, *reader.pages().values_list("title", flat=True)]
        title = namesakes.distinct(page.title, taken, "restored", TITLE_LENGTH)
        _save(reader, page, Draft(title, page.text, page.kind))
    page.deleted = None
    page.save(update_fields=["deleted"])
    _changed_hands(page)
