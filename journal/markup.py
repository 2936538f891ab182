"""A page's Markdown as HTML. Raw HTML in it is text, and nh3 has the last word on what is left."""

import re
import secrets
import textwrap
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol
from urllib.parse import unquote, urlencode

import nh3
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from journal import syntax
from journal.links import Lead, Links
from journal.markdown import effort
from journal.markdown.dialect import MARKDOWN, SCHEMES
from journal.models import JournalPage, Picture
from journal.readers import Sight
from rules.text import hidden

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
        "blockquote": {"callout", "read-aloud", "guide-only"},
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
_ENDING = re.compile(r"(?:e|['’])?s\b")  # of “[[Rat]]s”, which a button must not cut off


class Mark(NamedTuple):
    """Words that become a button. If emphasis parts them, it is those round `core` that do."""

    start: int
    end: int
    core: int
    draw: Callable[[str], str]


class Buttons(Protocol):
    """Makes a page run."""

    def marks(self, text: str) -> Iterator[Mark]: ...

    def after_link(self, lead: Lead, before: str) -> str: ...

    def aloud(self, words: str) -> str: ...

    def under_picture(self, name: str) -> str: ...

    def in_secret(self) -> "Buttons": ...


def _prose(tokens: list[Token]) -> list[str]:
    """Each token's part in the running text. Code and addresses are a mark that nothing matches."""
    parts, in_link = [], False
    for token in tokens:
        in_link = {"link_open": True, "link_close": False}.get(token.type, in_link)
        is_emphasis = token.tag in ("em", "strong", "mark")
        parts.append(token.content if token.type == "text" and not in_link else "" if is_emphasis else "\0")
    return parts


def _raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


@dataclass
class _Drawing:
    page: JournalPage
    leads: Mapping[int, Lead]
    pictures: Mapping[str, Picture]
    linked: bool
    anchored: bool = False  # ids are for one text on a page
    buttons: Buttons | None = None
    public: dict[str, str] = field(default_factory=dict)  # each link's words for those who cannot follow it
    showable: Collection[str] = ()  # the pictures that get a button
    address: Callable[[str], str] | None = None  # of a picture by its name, for those who have not the page
    # Our own markup goes in after nh3, in place of a word that no text can guess.
    own: list[str] = field(default_factory=list)
    word: str = field(default_factory=lambda: secrets.token_hex(12))

    def stand_in(self, html: str) -> str:
        self.own.append(html)
        return f"{self.word}-{len(self.own) - 1}-" if html else ""

    def run(self, text: str, start: int, end: int, marks: list[Mark], buttons: Buttons) -> str:
        """That stretch of the running text, with its links and its buttons."""
        spans: list[tuple[int, int, Mark | re.Match[str]]] = [
            (max(start, each.start), min(end, each.end), each) for each in marks if start <= each.core < end
        ]
        spans += [(*match.span(), match) for match in _LINK.finditer(text, start, end)]
        html, at = [], start
        for first, last, what in sorted(spans, key=lambda span: span[0]):
            if first < at:
                continue
            html.append(str(escape(text[at:first])))
            if isinstance(what, Mark):
                html.append(self.stand_in(what.draw(text[first:last])))
            else:
                lead = self.lead(what)
                more = buttons.after_link(lead, text[max(0, first - 8) : first])
                named = format_html("<strong>{}</strong>", lead.words) if more and not lead.page else ""
                ending = found[0] if (found := _ENDING.match(text, last, end)) else ""
                html += [named or self.link(what), escape(ending), self.stand_in(more)]
                last += len(ending)
            at = last
        return "".join(html) + escape(text[at:end])

    def spoken(self, tokens: list[Token], opening: int) -> str:
        """The words of the callout that opens there, as anyone may read them."""
        parts = []
        for token in tokens[opening + 4 :]:  # after its title
            if token.type == "blockquote_close" and token.level == tokens[opening].level:
                break
            for child in token.children or ():
                is_words = child.type in ("text", "code_inline")
                parts.append(child.content if is_words else "\n" if child.type.endswith("break") else "")
            parts.append("\n\n" if token.children else "")
        return hidden.shown(
            syntax.STAND_IN.sub(lambda match: self.public.get(match[1], ""), "".join(parts))
        ).strip()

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
            url = self.address(picture.name) if self.address else url
            image = format_html(
                '<img src="{}" alt="{}" width="{}" height="{}" title="{}">',
                *(url, alt or self.page.title, picture.width, picture.height, title),
            )
            if in_link:
                return image
            button = (
                self.buttons and picture.name in self.showable and self.buttons.under_picture(picture.name)
            )
            return format_html('<a href="{}">{}</a>{}', url, image, self.stand_in(button or ""))
        # Another site would learn who reads the page, and when.
        return format_html('<a href="{}" title="{}">{}</a>', source, title, alt or source)

    def footnote(self, token: Token) -> str:
        label = self.words(token.meta["label"])
        anchor = f"note-{syntax.anchor(label)}"
        if token.type == "footnote_ref":
            return format_html('<sup><a href="#{}">{}</a></sup>', anchor, label)
        named = format_html(' id="{}"', anchor) if self.anchored else ""
        return format_html('<div class="footnote"{}><sup>{}</sup>', named, label)

    def inline(self, tokens: list[Token], buttons: Buttons | None) -> Iterator[Token]:
        in_link, parts, end = False, _prose(tokens), 0
        text = "".join(parts)
        marks = list(buttons.marks(text)) if buttons else []
        for index, token in enumerate(tokens):
            start, end = end, end + len(parts[index])
            in_link = {"link_open": True, "link_close": False}.get(token.type, in_link)
            if token.type == "image":
                token = _raw(self.image(token, in_link=in_link))
            elif token.type == "footnote_ref":
                token = _raw(self.footnote(token))
            elif token.type == "html_inline":  # a task's box, since typed HTML is text
                done = "checked=" in token.content
                token = _raw('<input aria-label="Done" checked>' if done else '<input aria-label="To do">')
            elif token.type == "text" and buttons and not in_link:
                token = _raw(self.run(text, start, end, marks, buttons))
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
        anchors, buttons = set(), self.buttons
        quotes: list[
            tuple[Buttons | None, str]
        ] = []  # for each that is open: what is outside it, and its end
        for index, token in enumerate(tokens):
            if token.type == "blockquote_open":
                css = str(token.attrs.get("class"))
                aloud = buttons.aloud(self.spoken(tokens, index)) if buttons and "read-aloud" in css else ""
                quotes.append((buttons, aloud))
                buttons = buttons.in_secret() if buttons and "guide-only" in css else buttons
            elif token.type == "blockquote_close":
                buttons, aloud = quotes.pop()
                yield _raw(self.stand_in(aloud))
            if token.type.startswith("heading_"):
                token.tag = f"h{min(6, int(token.tag[1]) - top + 2)}"
            if token.type == "heading_open" and self.anchored:
                words = "".join(each.content for each in tokens[index + 1].children or ())
                if (anchor := syntax.anchor(self.words(words))) not in anchors:
                    token.attrs["id"] = anchor
                anchors.add(anchor)
            elif token.type.startswith("footnote_"):
                token = _raw(self.footnote(token) if token.nesting > 0 else "</div>")
            elif token.type == "fence" and token.info.startswith(self.word):
                token = _raw(token.info)
            elif token.type == "fence" and token.info.strip():
                caption = format_html('<span class="caption">{}</span>', self.code(token.info.strip()))
                token = _raw(format_html("<pre>{}<code>{}</code></pre>", caption, self.code(token.content)))
            elif style := token.attrs.pop("style", None):  # which the CSP forbids
                token.attrs["class"] = str(style).removeprefix("text-align:")
            elif token.children:
                in_heading = tokens[index - 1].type == "heading_open"
                token.children = list(self.inline(token.children, None if in_heading else buttons))
            else:
                token.content = self.code(token.content)
            yield token

    def html(self, stored: str, *, inline: bool = False) -> SafeString:
        text = syntax.with_stand_ins(stored)
        self.public = {str(place): each.public for place, each in enumerate(syntax.mentions(stored), 1)}
        try:
            tokens = list(self.blocks(MARKDOWN.read(f"{self.word} {text}" if inline else text)))
        except effort.Tangled:  # no form takes such a text, but a merge or an import may leave one
            return format_html("<pre>{}</pre>", self.words(text))
        html = _CLEANER.clean(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
        if inline:  # the word before it has kept it from being a list or a heading
            html = html.strip().removeprefix(f"<p>{self.word}").removesuffix("</p>").strip()
        return mark_safe(re.sub(f"{self.word}-([0-9]+)-", lambda match: self.own[int(match[1])], html))


def _drawing(page: JournalPage, text: str, links: Links, buttons: Buttons | None) -> _Drawing:
    held = page.pictures.all() if page.pk and syntax.PICTURE.search(text) else ()
    return _Drawing(page, links.leads(text), {each.name: each for each in held}, True, buttons=buttons)


def render(
    page: JournalPage,
    stored: str,
    links: Links,
    sight: Sight | None = None,
    buttons: Buttons | None = None,
    inserts: Mapping[range, str] | None = None,
) -> SafeString:
    """`stored` is the page's text, or that of one of its versions. Of its hidden text, only blocks are drawn.

    `inserts` are markup to stand in place of those lines of the text that all can read.
    """
    shown, cuts = hidden.cut(stored)
    drawing = _drawing(page, stored, links, buttons)
    lines = [f"{line}\n" for line in shown.split("\n")]
    for rows, html in (inserts or {}).items():
        lines += [""] * (rows.start + 1 - len(lines))
        lines[rows.start : rows.stop] = [""] * len(rows)
        lines[rows.start] = f"\n```{drawing.stand_in(html)}\n```\n" if html else ""
    for at, passage, *_ in reversed(cuts):
        if passage.block and sight and sight.reads(passage):
            line = shown.count("\n", 0, at) + (at >= len(shown) > 0)
            lines += [""] * (line + 1 - len(lines))
            lines[line] = f"\n{passage.as_callout}\n{lines[line]}"
    text = "".join(lines)
    drawing.leads, drawing.anchored = links.leads(text), True
    drawing.showable = set(syntax.PICTURE.findall(shown))
    return drawing.html(text)


def phrase(page: JournalPage, stored: str, links: Links, buttons: Buttons) -> SafeString:
    """A cell of a table, or a ware's note."""
    return _drawing(page, stored, links, buttons).html(stored, inline=True) if stored else SafeString()


def render_hidden(
    page: JournalPage, stored: str, links: Links, sight: Sight, buttons: Buttons | None = None
) -> SafeString:
    """The hidden passages that this reader may read, each under the words that it follows."""
    shown, cuts = hidden.cut(stored)
    parts = []
    for at, passage, *_ in cuts:
        if passage.block or not (passage.body and sight.reads(passage)):
            continue
        if words := syntax.public_text(shown[:at].rstrip().rpartition("\n")[2]).split()[-6:]:
            parts.append(f"> After “{syntax.escape(' '.join(words))}”")
        parts.append(textwrap.indent(passage.body, "    ") if passage.front else passage.body)
    text = "\n\n".join(parts)
    return _drawing(page, text, links, buttons).html(text)


def glimpse(page: JournalPage, address: Callable[[str], str] | None = None) -> SafeString:
    """What anyone may read, without links. With no `address` for pictures it has none, and takes no query."""
    text = hidden.shown(page.text)
    leads = {
        place: Lead(each.public, syntax.Mention(each.public))
        for place, each in enumerate(syntax.mentions(text), 1)
    }
    pictures = {each.name: each for each in page.pictures.all()} if address else {}
    return _Drawing(page, leads, pictures, False, address=address).html(text)


def lone_picture(page: JournalPage, name: str, address: Callable[[str], str]) -> SafeString:
    """With its description, unless that is the page's title, which may be a secret."""
    found = re.search(rf"!\[([^][\n]*)\]\(picture:{re.escape(name)}", hidden.shown(page.text))
    alt = found[1] if found and found[1] != syntax.escape(page.title) else ""
    pictures = {each.name: each for each in page.pictures.filter(name=name)}
    return _Drawing(page, {}, pictures, False, address=address).html(
        f"![{alt or 'A picture'}](picture:{name})"
    )
