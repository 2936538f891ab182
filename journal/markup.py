"""A page's Markdown as HTML. Raw HTML in it is text, and nh3 has the last word on what is left."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import unquote, urlencode

import nh3
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from journal import hidden, syntax
from journal.links import Lead, Links
from journal.markdown import effort
from journal.markdown.dialect import MARKDOWN, SCHEMES
from journal.models import JournalPage, Picture
from journal.readers import Sight

HEADINGS = ("h2", "h3", "h4", "h5", "h6")
TAGS = (
    "a blockquote br code div em h2 h3 h4 h5 h6 hr img input li mark ol p pre s span strong sup "
    "table tbody td th thead tr ul"
)
_ALIGNED = {"center", "right"}
_CLEANER = nh3.Cleaner(
    tags=set(TAGS.split()),
    attributes={
        "*": set(),
        "a": {"href", "title"},
        "img": {"src", "alt", "title", "width", "height"},
        "input": {"checked", "aria-label"},
        "li": {"value"},
        "ol": {"start"},
    }
    | {tag: {"id"} for tag in ("div", *HEADINGS)},
    allowed_classes={
        "a": {"unwritten"},
        "blockquote": {"callout"},
        "div": {"footnote"},
        "li": {"task-list-item"},
        "p": {"callout-title"},
        "span": {"unwritten", "caption"},
        "td": _ALIGNED,
        "th": _ALIGNED,
        "ul": {"plus"},
    },
    set_tag_attribute_values={"img": {"loading": "lazy"}, "input": {"type": "checkbox", "disabled": ""}},
    url_schemes=SCHEMES,
    link_rel="noopener noreferrer nofollow",
)
# The ! of an embedded page, which is drawn as a link to it.
_LINK = re.compile(rf"(?:(?<!\S)!)?{syntax.STAND_IN.pattern}")


def _raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


@dataclass
class _Drawing:
    page: JournalPage
    leads: Mapping[int, Lead]
    pictures: Mapping[str, Picture]
    linked: bool
    anchored: bool = False  # ids are for one text on a page

    def lead(self, match: re.Match[str]) -> Lead:
        """A percent-encoded address can spell a stand-in that stands for nothing."""
        return self.leads.get(int(match[1])) or Lead("", syntax.Mention(""))

    def words(self, text: str) -> str:
        return syntax.STAND_IN.sub(lambda match: self.lead(match).words, text)

    def code(self, text: str) -> str:
        return syntax.STAND_IN.sub(lambda match: str(self.lead(match).source), text)

    def link(self, match: re.Match[str]) -> str:
        lead = self.lead(match)
        if lead.page or lead.heading:
            url = lead.page.get_absolute_url() if lead.page else ""
            anchor = f"#{syntax.anchor(lead.heading)}" if lead.heading else ""
            return format_html('<a href="{}{}">{}</a>', url, anchor, lead.words)
        if not lead.wanted:
            return format_html('<span class="unwritten">{}</span>', lead.words)
        url = f"{reverse('new-page', args=[self.page.campaign_id])}?{urlencode({'title': lead.wanted})}"
        return format_html('<a class="unwritten" href="{}" title="Write this page">{}</a>', url, lead.words)

    def image(self, token: Token, *, in_link: bool) -> str:
        source = str(token.attrs["src"])
        alt = self.words("".join(child.content for child in token.children or ()))
        title = self.words(str(token.attrs.get("title", "")))
        if source.startswith("picture:") or in_link:
            picture = self.pictures.get(source.removeprefix("picture:"))
            if picture is None:
                return escape(alt or title or "Picture")
            url = reverse("page-picture", args=[picture.campaign_id, picture.page.key, picture.name])
            image = format_html(
                '<img src="{}" alt="{}" width="{}" height="{}" title="{}">',
                *(url, alt or self.page.title, picture.width, picture.height, title),
            )
            return image if in_link else format_html('<a href="{}">{}</a>', url, image)
        # Another site would learn who reads the page, and when.
        return format_html('<a href="{}" title="{}">{}</a>', source, title, alt or source)

    def footnote(self, token: Token) -> str:
        label = self.words(token.meta["label"])
        anchor = f"note-{syntax.anchor(label)}"
        if token.type == "footnote_ref":
            return format_html('<sup><a href="#{}">{}</a></sup>', anchor, label)
        named = format_html(' id="{}"', anchor) if self.anchored else ""
        return format_html('<div class="footnote"{}><sup>{}</sup>', named, label)

    def inline(self, tokens: list[Token]) -> Iterator[Token]:
        in_link = False
        for index, token in enumerate(tokens):
            in_link = {"link_open": True, "link_close": False}.get(token.type, in_link)
            if token.type == "image":
                token = _raw(self.image(token, in_link=in_link))
            elif token.type == "footnote_ref":
                token = _raw(self.footnote(token))
            elif token.type == "html_inline":  # a task's box, since typed HTML is text
                done = "checked=" in token.content
                token = _raw('<input aria-label="Done" checked>' if done else '<input aria-label="To do">')
            elif token.type == "text" and self.linked and not in_link:
                token = _raw(_LINK.sub(self.link, escape(token.content)))
            elif token.type == "code_inline":
                token.content = self.code(token.content)
            elif token.type == "link_open":
                href = str(token.attrs["href"])
                if href.startswith("#"):
                    token.attrs["href"] = f"#{syntax.anchor(unquote(href))}"
                if "title" in token.attrs:
                    token.attrs["title"] = self.words(str(token.attrs["title"]))
                if tokens[index + 1].type == "link_close":
                    yield token
                    token = _raw(escape(href))
            else:
                token.content = self.words(token.content)
            yield token

    def blocks(self, tokens: list[Token]) -> Iterator[Token]:
        # The page's title is the first heading, and the text's largest comes next.
        top = min((int(token.tag[1]) for token in tokens if token.type == "heading_open"), default=2)
        anchors = set()
        for index, token in enumerate(tokens):
            if token.type.startswith("heading_"):
                token.tag = f"h{min(6, int(token.tag[1]) - top + 2)}"
            if token.type == "heading_open" and self.anchored:
                words = "".join(each.content for each in tokens[index + 1].children or ())
                if (anchor := syntax.anchor(self.words(words))) not in anchors:
                    token.attrs["id"] = anchor
                anchors.add(anchor)
            elif token.type.startswith("footnote_"):
                token = _raw(self.footnote(token) if token.nesting > 0 else "</div>")
            elif token.type == "fence" and token.info.strip():
                caption = format_html('<span class="caption">{}</span>', self.code(token.info.strip()))
                token = _raw(format_html("<pre>{}<code>{}</code></pre>", caption, self.code(token.content)))
            elif style := token.attrs.pop("style", None):  # which the CSP forbids
                token.attrs["class"] = str(style).removeprefix("text-align:")
            elif token.children:
                token.children = list(self.inline(token.children))
            else:
                token.content = self.code(token.content)
            yield token

    def html(self, stored: str) -> SafeString:
        text = syntax.with_stand_ins(stored)
        try:
            tokens = list(self.blocks(MARKDOWN.read(text)))
        except effort.Tangled:  # no form takes such a text, but a merge or an import may leave one
            return format_html("<pre>{}</pre>", self.words(text))
        return mark_safe(_CLEANER.clean(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})))


def must_be_readable(typed: str) -> None:
    MARKDOWN.read(syntax.with_stand_ins(hidden.shown(typed)))


def _drawn(page: JournalPage, text: str, links: Links, *, anchored: bool) -> SafeString:
    held = page.pictures.all() if page.pk and syntax.PICTURE.search(text) else ()
    return _Drawing(page, links.leads(text), {each.name: each for each in held}, True, anchored).html(text)


def render(page: JournalPage, stored: str, links: Links) -> SafeString:
    """`stored` is the page's text, or that of one of its versions. Its hidden text is left out."""
    return _drawn(page, hidden.shown(stored), links, anchored=True)


def render_hidden(page: JournalPage, stored: str, links: Links, sight: Sight) -> SafeString:
    """The hidden passages that this reader may read, each under the words that it follows."""
    shown, cuts = hidden.cut(stored)
    parts = []
    for at, passage, *_ in cuts:
        if not (passage.body and sight.reads(passage)):
            continue
        if words := syntax.public_text(shown[:at].rstrip().rpartition("\n")[2]).split()[-6:]:
            parts.append(f"> After “{syntax.escape(' '.join(words))}”")
        parts.append(textwrap.indent(passage.body, "    ") if passage.front else passage.body)
    return _drawn(page, "\n\n".join(parts), links, anchored=False)


def glimpse(page: JournalPage) -> SafeString:
    """The text without its links and pictures, which takes no query."""
    text = hidden.shown(page.text)
    leads = {
        place: Lead(each.public, syntax.Mention(each.public))
        for place, each in enumerate(syntax.mentions(text), 1)
    }
    return _Drawing(page, leads, {}, False).html(text)
