"""A pack's files as a `Pack`, and back. `rules.packs.building` judges what they say."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import structs

from rules.core.records import plain
from rules.core.refusal import Refusal, require
from rules.packs.contents import Entry, Files, Manifest, Pack, PackEncounter, PackPlace, Page
from rules.talks.state import KEY, MAX_TALKS, Talk
from rules.text import documents, textfiles
from rules.text.documents import about

MANIFEST, FOES, HOMEBREW = "pack.json", "foes.json", "homebrew.json"
FOLDERS = {"pages": (".md",), "places": (".json", ".md"), "talks": (".json",), "encounters": (".json",)}
PICTURE = re.compile(r"[A-Za-z0-9][\w-]{0,59}\.(?i:png|jpe?g|webp|gif)", re.ASCII)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$\n*", re.DOTALL | re.MULTILINE)
_AREA_HEADING = re.compile(r"^##[^\S\n]+([0-9]{1,4})\b(?:[.:)]|[^\S\n]+[-–—](?!\S))?(.*)$", re.MULTILINE)
_PAGE_NUMBER = re.compile(r"[0-9]{1,6}-(?=.)")
KEY_ADVICE = "Use up to 60 small letters, digits and hyphens"


def is_litter(path: str) -> bool:
    """What a file manager or an editor leaves behind."""
    parts = path.casefold().split("/")
    hidden = any(part.startswith(".") or part == "__macosx" for part in parts)
    return hidden or parts[-1] in ("thumbs.db", "desktop.ini") or path.endswith(("~", ":Zone.Identifier"))


def _folder_meant(name: str) -> str:
    return next((each for each in (*FOLDERS, "pictures") if name.casefold() in (each, each[:-1])), "")


def is_read(path: str) -> bool:
    """Other files, such as a README, may lie beside a pack's own. A misnamed one is read, to be refused."""
    folder, slash, _ = path.casefold().partition("/")
    ours = _folder_meant(folder) if slash else folder.endswith((".json", ".json.txt"))
    return bool(ours) and not is_litter(path)


def _text(data: bytes) -> str:
    found = textfiles.decode(data) if data else ("", "")
    if found is None or "\0" in found[0]:
        raise Refusal("it is not text, or is damaged. Save it as UTF-8")
    return re.sub(r"\r\n?", "\n", found[0].removeprefix("\ufeff"))


def _must_be_key(key: str) -> None:
    require(re.fullmatch(KEY, key), f"“{key[:70]}” cannot be a key. {KEY_ADVICE}")


def _entries(files: Files, path: str) -> dict[str, Entry]:
    given = documents.parse(files[path], path) if path in files else {}
    with about(path):
        for key, entry in msgspec.convert(given, dict[str, Any]).items():
            _must_be_key(key)
            require(isinstance(entry, dict), f"“{key}” must be a group of named values")
    return dict(given)


def _page(text: str) -> Page:
    head = _FRONT_MATTER.match(text := text.lstrip())
    if head is None:
        raise Refusal("it must begin with a line of ---, then “title: …”, then another line of ---")
    fields: dict[str, str] = {}
    for line in filter(str.strip, head[1].split("\n")):
        name, colon, value = map(str.strip, line.partition(":"))
        require(colon and name != "text", f"the line “{line[:60]}” must be a field, such as “kind: note”")
        require(name not in fields, f"it has “{name[:60]}” twice")
        fields[name] = value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value
    return msgspec.convert(fields | {"text": text[head.end() :].rstrip()}, Page)


def _with_words(place: PackPlace, text: str) -> PackPlace:
    """The place's notes, then a section for each area, in which the quoted lines are read aloud."""
    notes, *sections = _AREA_HEADING.split(text)
    areas, seen = {area.number: area for area in place.areas}, set()
    for number, name, body in zip(map(int, sections[::3]), sections[1::3], sections[2::3], strict=True):
        require(number in areas, f"the place has no area {number}. Add it to its “areas”")
        require(number not in seen, f"it describes area {number} twice")
        seen.add(number)
        lines = body.strip().split("\n")
        quoted = next((n for n, line in enumerate(lines) if not line.startswith(">")), len(lines))
        words = {
            "name": name.strip(),
            "read_aloud": "\n".join(line[1:].strip() for line in lines[:quoted]),
            "notes": "\n".join(lines[quoted:]).strip(),
        }
        for field, value in words.items():
            if value:
                setattr(areas[number], field, value)
    return msgspec.convert(plain(structs.replace(place, notes=notes.strip() or place.notes)), PackPlace)


def _in_folder(files: Files, folder: str, ending: str) -> Iterator[tuple[str, str]]:
    """Each path, with its name less the ending. 2 comes before 10."""

    def order(path: str) -> list[str]:
        return [part.zfill(9) if part.isdigit() else part for part in re.split("([0-9]+)", path)]

    for path in sorted(files, key=order):
        if path.startswith(f"{folder}/") and path.endswith(ending):
            yield path, path.removeprefix(f"{folder}/").removesuffix(ending)


def _sites(files: Files, folder: str, kind: type[Any]) -> dict[str, Any]:
    sites = {}
    for path, key in _in_folder(files, folder, ".json"):
        given = documents.parse(files[path], path)
        with about(path):
            _must_be_key(key)
            sites[key] = msgspec.convert(given, kind)
    return sites


def _talks(files: Files, places: dict[str, PackPlace]) -> None:
    for key, place in places.items():
        require(not place.talks, f"places/{key}.json: its “talks” belong in talks/{key}.json.")
    for path, key in _in_folder(files, "talks", ".json"):
        given, talks = documents.parse(files[path], path), []
        with about(path[:100]):
            require(key in places, f"there is no places/{key[:60]}.json for it to belong to")
            require(
                isinstance(given, list) and len(given) <= MAX_TALKS, f"it must list up to {MAX_TALKS} talks"
            )
            for number, each in enumerate(given, 1):
                name = each.get("key") if isinstance(each, dict) else None
                with about(f"the talk “{name!s:.60}”" if name else f"talk {number}"):
                    talks.append(msgspec.convert(each, Talk))
        places[key].talks = tuple(talks)


def _must_belong(path: str) -> None:
    folder, _, name = path.partition("/")
    require(not name or folder == _folder_meant(folder), f"call its folder {_folder_meant(folder)}/")
    require("/" not in name, f"{folder}/ holds no folders. Move the file up")
    if folder == "pictures":
        advice = "a picture is a PNG, JPEG, WebP or GIF file, named with letters, digits and hyphens"
        require(PICTURE.fullmatch(name), advice)
    elif name:
        require(name.endswith(FOLDERS[folder]), f"{folder}/ holds only {' and '.join(FOLDERS[folder])} files")
    else:
        require(path in (MANIFEST, FOES, HOMEBREW), f"a pack has only {MANIFEST}, {FOES} and {HOMEBREW} here")


def heading_of(data: bytes) -> documents.Document:
    return documents.decode(data, documents.PACK, MANIFEST)


def read(files: Files) -> Pack:
    require(MANIFEST in files, f"It is no pack, as it has no {MANIFEST}.")
    files = {path: files[path] for path in files if is_read(path)}
    heading = heading_of(files[MANIFEST])
    with about(MANIFEST):
        pack = Pack(manifest=msgspec.convert(heading, Manifest))
    for path in files:
        with about(path[:100]):
            _must_belong(path)
    pack.foes, pack.homebrew = _entries(files, FOES), _entries(files, HOMEBREW)
    pack.places = _sites(files, "places", PackPlace)
    pack.encounters = _sites(files, "encounters", PackEncounter)
    for path, key in _in_folder(files, "places", ".md"):
        with about(path[:100]):
            require(key in pack.places, f"there is no places/{key[:60]}.json for it to describe")
            pack.places[key] = _with_words(pack.places[key], _text(files[path]))
    _talks(files, pack.places)
    for path, name in _in_folder(files, "pages", ".md"):
        with about(path[:100]):
            _must_be_key(key := name[number.end() :] if (number := _PAGE_NUMBER.match(name)) else name)
            require(key not in pack.pages, f"another page has the key “{key}”")
            pack.pages[key] = _page(_text(files[path]))
    pack.pictures = {name: files[path] for path, name in _in_folder(files, "pictures", "")}
    return pack


def _json(value: object) -> bytes:
    """A list of numbers, such as a square or a wall, keeps to one line."""
    text = msgspec.json.format(msgspec.json.encode(value)).decode()
    numbers = re.compile(r"\[\n[-0-9.,e\s]+\]")
    return numbers.sub(lambda found: f"[{' '.join(found[0][1:-1].split())}]", text).encode() + b"\n"


def _markdown(page: Page) -> bytes:
    fields = {name: str(value) for name, value in plain(page).items() if name != "text"}
    quoted = {name: f'"{value}"' if value.startswith('"') else value for name, value in fields.items()}
    head = "".join(f"{name}: {value}\n" for name, value in quoted.items())
    return f"---\n{head}---\n\n{page.text}\n".encode()


def write(pack: Pack) -> dict[str, bytes]:
    """Equal packs give equal files."""
    heading = {"format": documents.PACK, "version": documents.VERSION}
    files = {MANIFEST: _json(heading | plain(pack.manifest) | {"schema": pack.manifest.schema})}
    files |= {path: _json(each) for path, each in ((FOES, pack.foes), (HOMEBREW, pack.homebrew)) if each}
    for number, (key, page) in enumerate(pack.pages.items(), 1):
        files[f"pages/{number:02}-{key}.md"] = _markdown(page)
    files |= {
        f"places/{key}.json": _json(structs.replace(each, talks=())) for key, each in pack.places.items()
    }
    files |= {f"talks/{key}.json": _json(each.talks) for key, each in pack.places.items() if each.talks}
    files |= {f"encounters/{key}.json": _json(each) for key, each in pack.encounters.items()}
    return files | {f"pictures/{name}": data for name, data in pack.pictures.items()}
