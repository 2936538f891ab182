"""Recaps and the next game night, as a campaign's Discord channel hears of them."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.models import Campaign, Post, Topic
from campaigns.outbox import markup, queue
from journal import syntax
from journal.markdown import effort
from journal.markdown.dialect import MARKDOWN
from journal.models import Audience, JournalPage, Kind, Night
from rules.text import hidden


def _blocks(text: str) -> Iterator[str]:
    """Headings and lists keep their shape. All else is its words alone, so nothing typed is markup."""
    words = [mention.public for mention in syntax.mentions(text)]
    mark, depth, is_heading = "", 0, False
    cells: list[str] | None = None  # of the row that is open
    for token in MARKDOWN.read(syntax.with_stand_ins(text)):
        if token.type == "list_item_open":
            mark = f"{'  ' * min(depth, 4)}{f'{token.info}.' if token.info else '-'} "
        depth += token.nesting if token.tag == "li" else 0
        is_heading = is_heading or token.type == "heading_open"
        if token.type == "tr_open":
            cells = []
        elif token.type == "tr_close" and cells is not None:
            yield markup.marked_up(" · ".join(cells))
            cells = None
        elif token.content:
            inner = [each for each in token.children or [token] if each.type not in ("image", "html_inline")]
            plain = "".join("\n" if each.tag == "br" else each.content for each in inner)
            plain = syntax.STAND_IN.sub(lambda match: words[int(match[1]) - 1], plain)
            if cells is not None:
                cells.append(plain)
            elif plain.strip() and is_heading:
                yield f"\n{markup.bold(plain)}"
            elif plain.strip():
                yield (mark if depth else "\n") + markup.marked_up(plain)
            mark, is_heading = "", False


def _recap(page: JournalPage) -> markup.Markup:
    text = hidden.shown(page.text)
    try:
        body = "\n".join(_blocks(text))
    except effort.Tangled:
        body = markup.marked_up(syntax.public_text(text))
    return markup.Markup(f"{markup.bold(page.title)}{markup.link(page.get_absolute_url())}\n{body}")


def tell_of_recap(page: JournalPage, *, is_new: bool = False) -> None:
    """After a change to a page that is a recap, or was. It `is_new` if it may just have become one for all.

    Until it leaves, what waits follows the page: it is reworded with it, and withdrawn if that is hidden.
    """
    campaign, about = Campaign.objects.get(pk=page.campaign_id), f"page:{page.key}"
    if not queue.has_channel(campaign):
        return
    posts = campaign.posts.filter(about=about)
    is_open = page.kind == Kind.RECAP and page.audience == Audience.ALL and not page.deleted
    if is_open and posts.filter(state__in=(Post.State.TAKEN, Post.State.SENT)).exists():
        return
    is_due = is_new or posts.exists()
    queue.withdraw(campaign, about)
    if is_open and is_due:
        queue.post(campaign, Topic.RECAPS, _recap(page), about=about)


def _when(night: Night) -> str:
    """Discord shows each reader their own time."""
    seconds = int(night.planned.timestamp()) if night.planned else 0
    return f"<t:{seconds}:F> (<t:{seconds}:R>)"


def tell_of_plan(campaign: Campaign, night: Night) -> None:
    """When it has been set, or its time or place has changed."""
    if queue.wants(campaign, Topic.NIGHTS):
        about = f"night:{night.key}"
        news = "The next game night has changed" if queue.withdraw(campaign, about) else "The next game night"
        place = f"\n{markup.marked_up(night.place, 'Where')}" if night.place.strip() else ""
        text = f"**{news}:** {_when(night)}{markup.link(reverse('nights', args=[campaign.pk]))}{place}"
        queue.post(campaign, Topic.NIGHTS, markup.Markup(text), about=about)


def tell_of_calling_off(campaign: Campaign, night: Night) -> None:
    """Unless the date itself still waits to be told."""
    if queue.wants(campaign, Topic.NIGHTS) and not night.missed:
        about = f"night:{night.key}"
        waited = campaign.posts.filter(about=about).exists()
        if queue.withdraw(campaign, about) or not (waited and night.sequence == 0):
            text = f"**Called off:** the game night of {_when(night)}"
            queue.post(campaign, Topic.NIGHTS, markup.Markup(text))
