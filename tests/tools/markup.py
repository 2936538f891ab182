"""What a crawl reads from a page: where it leads, and whether it has anything that others lacked."""

import html
import re
from html.parser import HTMLParser

EMPTY = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


def links_in(markup):
    return [html.unescape(each) for each in re.findall(r'<a\s(?:[^>]*\s)?href="([^"]+)"', markup)]


class Outline(HTMLParser):
    """A page's make-up, without its words.

    `parts` has each kind of element within its kind of parent, and each heading's level after the last one's.
    `places` has, for each piece of text, the kinds of all the elements around it.
    """

    def __init__(self, markup):
        super().__init__()
        self.around, self.heading, self.parts, self.places = [("", "")], "", set(), []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        kind = tag, given.get("class") or ""
        said = sorted(name for name in given if not name.startswith(("data-", "hx-")))
        self.parts.add((self.around[-1], kind, given.get("type"), given.get("role"), *said))
        if re.fullmatch(r"h\d", tag):
            self.parts.add((self.heading, tag))
            self.heading = tag
        if tag not in EMPTY:
            self.around.append(kind)

    def handle_endtag(self, tag):
        if tag == self.around[-1][0]:
            self.around.pop()

    def handle_data(self, data):
        self.places.append((data, tuple(self.around)))


def adds_to(seen, found):
    """Is any of these new? Afterwards none is."""
    before = len(seen)
    seen.update(found)
    return len(seen) > before
