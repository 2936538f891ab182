"""The journal as a zip of Markdown files and pictures, holding what one reader may see."""

import re
from collections.abc import Iterator
from itertools import count
from typing import IO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from campaigns.files import file_name
from campaigns.models import Campaign
from campaigns.pictures import uploads
from journal import chapters, links, syntax
from journal.markdown import dialect, effort
from journal.models import Audience, JournalPage, Kind, Picture
from journal.readers import Reader
from journal.shelves import SHELVES
from rules.text import alphabet, hidden

FORMAT = 1
BATCH = 200
_CODE = r"(^```.*?^```|`[^`\n]+`|<https?://[^\s<>]+>)"


class _Trusting(effort.Markdown):
    """Reads Markdown as a viewer might that runs whatever it finds."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True


_TRUSTING = _Trusting("js-default", {"html": True})


def _is_live(text: str) -> bool:
    """Would a viewer find HTML in it, a link that runs something, or a picture on another site?"""
    if not re.search(r"<|\][(:]", text):
        return False
    try:
        blocks = _TRUSTING.read(text)
    except effort.Tangled:
        return True
    return any(
        token.type.startswith("html_")
        or (token.type == "link_open" and not dialect.is_safe(str(token.attrs["href"])))
        or (token.type == "image" and not syntax.PICTURE.fullmatch(str(token.attrs["src"])))
        for block in blocks
        for token in (block, *(block.children or ()))
    )


def inert(text: str) -> str:
    """The same Markdown, escaped as little as will keep it text."""
    escapes = {"<": "&lt;", "\\<": "&lt;", "![": "[", "](": "]\\(", "]:": "]\\:"}
    live = r"\\?<|!\[(?![^\[\]]*\]\(picture:)|\]\((?!https?://|mailto:|picture:)"
    for pattern in (f"{_CODE}|{live}", rf"(\Z)|{live}|\]:"):
        if not _is_live(text):
            return text
        text = re.sub(pattern, lambda match: escapes.get(match[0], match[0]), text, flags=re.M | re.S)
    return text.replace("[", "&#91;") if _is_live(text) else text


def _paths(reader: Reader) -> dict[int, tuple[str, str]]:
    """Each page's file and title. Names differ in more than case, which some disks ignore."""
    found, taken = {}, set()
    for pk, kind, title in reader.pages().order_by("pk").values_list("pk", "kind", "title"):
        stem = f"{SHELVES[kind].name}/{file_name(title)}"
        paths = (f"{stem} ({number}).md" if number > 1 else f"{stem}.md" for number in count(1))
        path = next(each for each in paths if each.casefold() not in taken)
        taken.add(path.casefold())
        found[pk] = path, title
    return found


def _markdown(page: JournalPage, stored: str, known: links.Links, paths: dict[int, tuple[str, str]]) -> str:
    leads = known.leads(stored)

    def link(match: re.Match[str]) -> str:
        lead = leads[int(match[2])]
        words = syntax.escape(lead.words)
        if lead.page and lead.page.pk in paths:
            address = quote(paths[lead.page.pk][0]) + (f"#{quote(lead.heading)}" if lead.heading else "")
            return f"{match[1].replace('!', '&#33;')}[{words}](../{address})"
        return match[1] + words

    text = re.sub(f"(!?){syntax.STAND_IN.pattern}", link, inert(syntax.with_stand_ins(stored)))
    text = syntax.PICTURE.sub(r"../Pictures/\1.webp", text)
    facts = [page.get_kind_display()]
    if page.kind == Kind.QUEST:
        facts.append("Done" if page.done else "Open")
    if page.chapter:
        facts.append(syntax.escape(page.chapter))
    if page.audience != Audience.ALL:
        facts.append(page.get_audience_display())
    # Other tools know front matter only at the very top.
    text, cuts = hidden.cut(text, lambda passage: not passage.front)
    front = "".join(f"{each.passage.text}\n\n" for each in cuts)
    return f"{front}# {syntax.escape(page.title)}\n\n*{' · '.join(facts)}*\n\n{text}".rstrip() + "\n"


def _index(reader: Reader, campaign: Campaign, paths: dict[int, tuple[str, str]]) -> Iterator[str]:
    yield f"# {syntax.escape(campaign.name)}\n\nA Guidepost journal, format {FORMAT}.\n"
    for chapter, leaves in chapters.contents(reader).items():
        yield f"\n## {syntax.escape(chapter)}\n\n"
        for number, (path, title) in enumerate((paths[each.pk] for each in leaves if each.pk in paths), 1):
            yield f"{number}. [{syntax.escape(title)}]({quote(path)})\n"
    listed = sorted(paths.values(), key=lambda each: alphabet.order(each[1]))
    for shelf in SHELVES.values():
        if pages := [each for each in listed if each[0].startswith(f"{shelf.name}/")]:
            yield f"\n## {shelf.name}\n\n"
            yield from (f"- [{syntax.escape(title)}]({quote(path)})\n" for path, title in pages)


def write(reader: Reader, campaign: Campaign, file: IO[bytes]) -> None:
    paths = _paths(reader)
    ids, names = list(paths), set()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("index.md", "".join(_index(reader, campaign, paths)))
        for start in range(0, len(ids), BATCH):
            pages = reader.pages().filter(pk__in=ids[start : start + BATCH]).defer("folded_text").in_bulk()
            known, sights = links.of_pages(reader, pages.values()), reader.sights(pages.values())
            texts = {pk: sights[pk].of(page.text) for pk, page in pages.items()}
            for pk, page in pages.items():
                archive.writestr(paths[pk][0], _markdown(page, texts[pk], known[pk], paths))
            for picture in Picture.objects.filter(page__in=pages):
                if f"picture:{picture.name}" in texts[picture.page_id]:
                    names.add(picture.name)
        for name in sorted(names):
            if data := uploads.read(campaign.pk, name):
                archive.writestr(f"Pictures/{name}.webp", data, ZIP_STORED)
