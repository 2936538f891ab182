import html as entities
import posixpath
import random
import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from journal import markup, syntax
from journal.download import file_name, inert
from journal.links import Links
from journal.models import JournalPage
from journal.readers import Reader
from tests.journal.pens import downloaded, png, write

PIECES = [
    "<http://example.com/%EF%B7%909%EF%B7%91>",
    *("<script>alert(1)</script>", '<a hx-get="/x" data-hx-post="/y">', "<img src=x onerror=alert(1)>"),
    *("[a](javascript:alert(1))", "[a](JaVa&#115;cript:x)", "<javascript:x>", "[a](data:text/html,x)"),
    *("![a](https://example.com/a.png)", "![a](//example.com/a.png)", "![r]", "\n\n[r]: vbscript:x\n\n"),
    *(
        '[a](/ "x\\" hx-get=\\"y")',
        '[[" hx-get="/x]]',
        "[[<b>|<i>]]",
        "[[a]]",
        "\ufdd09\ufdd1",
        "&#xFDD0;9&#xFDD1;",
    ),
    *(
        "\n```html\n",
        "\n",
        "\n\n",
        "`",
        "\\",
        "[",
        "]",
        "(",
        ")",
        "!",
        "<",
        "> ",
        "    ",
        "*",
        "# ",
        "|",
        "&",
    ),
]
VIEWER = MarkdownIt("js-default", {"html": True})
VIEWER.validateLink = lambda url: True


def elements(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attrs: found.append((tag, dict(attrs)))
    parser.feed(html)
    return found


def drawn(text):
    return markup.render(JournalPage(campaign_id=1), syntax.tidy(text), Links(Reader(1, True, 1, 1)))


def test_no_text_becomes_markup_on_a_page_or_in_the_download():
    rng = random.Random(0)
    for text in PIECES + ["".join(rng.choices(PIECES, k=6)) for _ in range(600)]:
        for html in (drawn(text), VIEWER.render(inert(text))):
            for tag, attributes in elements(html):
                assert tag in {*markup.TAGS.split(), "h1"} - {"img"}, text
                assert attributes.keys() <= {"href", "title", "rel", "class", "id"}, text
                assert not re.match("(javascript|vbscript|data):", attributes.get("href", ""), re.I), text


def test_html_is_shown_as_typed_and_markdown_works():
    assert drawn("<b>x</b>") == "<p>&lt;b&gt;x&lt;/b&gt;</p>\n"
    found = elements(drawn("# A\n**b** [c](https://example.com) ![d](https://example.com/d.png)"))
    assert [tag for tag, _ in found] == ["h2", "p", "strong", "a", "a"]
    assert inert("`<b>` <i> <https://example.com>") == "`<b>` &lt;i> <https://example.com>"


def test_an_escaped_name_reads_as_itself():
    for name in [
        *PIECES[1:14],
        "1. Bram",
        "- Wren",
        "+",
        "---",
        "A & B &amp; C",
        "~~x~~ _y_",
        "# z #",
        "2) x",
        "%%a%% ==b==",
    ]:
        unlinked = re.sub("</?a\\b[^>]*>", "", drawn(f"- {syntax.escape(name)}"))
        item = re.fullmatch(r"<ul>\n<li>([^<]*)</li>\n</ul>\n", unlinked)
        assert entities.unescape(item[1]) == syntax.one_line(name)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../etc/passwd", "etc passwd"),
        ("C:\\boot?", "C boot"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("...", "Untitled"),
        ("-rf a\u202egpj.", "rf a gpj"),
        ('Zoë "Ø"', "Zoë Ø"),
        ("塩" * 100, "塩" * 40),
    ],
)
def test_a_file_name(title, name):
    assert file_name(title) == name


def test_the_download_holds_every_page_and_its_links_and_pictures_work(cast):
    write(cast.guide, "Mill?", kind="place", picture=png())
    write(cast.guide, "mill*", kind="place")
    write(cast.guide, "<b>Road</b> (1)", "Go![[Mill?]], [[mill*|there]] or [[Nowhere]].", "guides", "quest")
    files = downloaded(cast.guide)
    assert files["Quests/b Road b (1).md"].decode() == (
        "# &lt;b&gt;Road&lt;/b&gt; (1)\n\n*Quest · Open · Guides only*\n\n"
        "Go&#33;[Mill?](../Places/Mill.md), [there](../Places/mill%20%282%29.md) or Nowhere.\n"
    )
    reached = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(url)))
        for name, content in files.items()
        if name.endswith(".md")
        for url in re.findall('(?:href|src)="([^"]+)"', VIEWER.render(content.decode()))
    }
    assert len(files) == 5
    assert reached == files.keys() - {"index.md"}
