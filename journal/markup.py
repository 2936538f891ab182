"""A page's Markdown as HTML. Raw HTML in it is text, and nh3 has the last word on what is left."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

import nh3
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from journal import effort, syntax
from journal.links import Lead, Links
from journal.models import JournalPage, Picture

SCHEMES = {"http", "https", "mailto"}
TAGS = "a blockquote br code em h2 h3 h4 h5 h6 hr img li ol p pre s span strong table tbody td th thead tr ul"


def is_safe(url: str) -> bool:
    scheme = re.match(r"([^/?#]*):", url)
    return not scheme or scheme[1].lower() in SCHEMES or bool(syntax.PICTURE.fullmatch(url))


class _Markdown(effort.Markdown):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return is_safe(url)


_MARKDOWN = _Markdown("js-default", {"breaks": True, "maxNesting": 20})
_CLEANER = nh3.Cleaner(
    tags=set(TAGS.split()),
    attributes={
        "*": set(),
        "a": {"href", "title"},
        "img": {"src", "alt", "width", "height"},
        "ol": {"start"},
    },
    allowed_classes={"a": {"unwritten"}, "span": {"unwritten"}},
    set_tag_attribute_values={"img": {"loading": "lazy"}},
    url_schemes=SCHEMES,
    link_rel="noopener noreferrer nofollow",
)


@dataclass
class _Drawing:
    page: JournalPage
    leads: Mapping[int, Lead]
    pictures: Mapping[str, Picture]
    linked: bool

    def lead(self, match: re.Match[str]) -> Lead:
        """A percent-encoded address can spell a stand-in that stands for nothing."""
        return self.leads.get(int(match[1])) or Lead("", syntax.Mention(""))

    def words(self, text: str) -> str:
        return syntax.STAND_IN.sub(lambda match: self.lead(match).words, text)

    def code(self, text: str) -> str:
        return syntax.STAND_IN.sub(lambda match: str(self.lead(match).source), text)

    def link(self, match: re.Match[str]) -> str:
        lead = self.lead(match)
        if lead.page:
            return format_html('<a href="{}">{}</a>', lead.page.get_absolute_url(), lead.words)
        if not lead.wanted:
            return format_html('<span class="unwritten">{}</span>', lead.words)
        url = f"{reverse('new-page', args=[self.page.campaign_id])}?{urlencode({'title': lead.wanted})}"
        return format_html('<a class="unwritten" href="{}" title="Write this page">{}</a>', url, lead.words)

    def image(self, token: Token, *, in_link: bool) -> str:
        source = str(token.attrs["src"])
        alt = self.words("".join(child.content for child in token.children or ()))
        if source.startswith("picture:") or in_link:
            picture = self.pictures.get(source.removeprefix("picture:"))
            if picture is None:
                return escape(alt)
            url = reverse("page-picture", args=[picture.campaign_id, picture.page.key, picture.name])
            image = format_html(
                '<img src="{}" alt="{}" width="{}" height="{}">', url, alt, picture.width, picture.height
            )
            return image if in_link else format_html('<a href="{}">{}</a>', url, image)
        # Another site would learn who reads the page, and when.
        return format_html('<a href="{}">{}</a>', source, alt or source)

    def inline(self, tokens: list[Token]) -> Iterator[Token]:
        in_link = False
        for token in tokens:
            in_link = {"link_open": True, "link_close": False}.get(token.type, in_link)
            if token.type == "image":
                token = Token("html_inline", "", 0, content=self.image(token, in_link=in_link))
            elif token.type == "text" and self.linked and not in_link:
                html = syntax.STAND_IN.sub(self.link, escape(token.content))
                token = Token("html_inline", "", 0, content=html)
            elif token.type == "code_inline":
                token.content = self.code(token.content)
            else:
                token.content = self.words(token.content)
                token.attrs.pop("title", None)
            yield token

    def html(self, stored: str) -> SafeString:
        text = syntax.with_stand_ins(stored)
        try:
            tokens = _MARKDOWN.read(text)
        except effort.Tangled:  # no form takes such a text, but a merge or an import may leave one
            return format_html("<pre>{}</pre>", self.words(text))
        # The page's title is the first heading, and the text's largest comes next.
        top = min((int(token.tag[1]) for token in tokens if token.type == "heading_open"), default=2)
        for token in tokens:
            if token.type.startswith("heading_"):
                token.tag = f"h{min(6, int(token.tag[1]) - top + 2)}"
            elif token.children:
                token.children = list(self.inline(token.children))
            else:
                token.content = self.code(token.content)
        return mark_safe(_CLEANER.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))


def must_be_readable(typed: str) -> None:
    _MARKDOWN.read(syntax.with_stand_ins(typed))


def render(page: JournalPage, stored: str, links: Links) -> SafeString:
    """`stored` is the page's text, or that of one of its versions."""
    held = page.pictures.all() if page.pk and syntax.PICTURE.search(stored) else ()
    return _Drawing(page, links.leads(stored), {each.name: each for each in held}, True).html(stored)


def glimpse(page: JournalPage) -> SafeString:
    """The text without its links and pictures, which takes no query."""
    leads = {
        place: Lead(each.public, syntax.Mention(each.public))
        for place, each in enumerate(syntax.mentions(page.text), 1)
    }
    return _Drawing(page, leads, {}, False).html(page.text)
