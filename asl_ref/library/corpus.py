"""Read the bundled corpus, a folder per book, and find what is wrong in it."""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.errors import AslRefError, either
from asl_ref.library import markdown
from asl_ref.library.books import Book, Definition, checked_name
from asl_ref.library.markdown import Fault, WrittenEntry
from asl_ref.library.problems import Problem

_SETTINGS = "book.toml"
_VOCABULARY = "vocabulary.md"
_SETTING_TYPES: dict[str, type] = {
    **dict.fromkeys(("title", "edition", "scheme", "steps_title"), str),
    **dict.fromkeys(("complete", "special"), list),
    **dict.fromkeys(("campaigns", "note_chapters", "importing"), dict),
}
# The headers of the vocabulary's three tables.
_ABBREVIATIONS = ("abbreviation", "expansion", "rule")
_SLANG = ("slang", "means")
_RELATED = ("words", "also find")


@dataclass
class WrittenBook:
    """A book of the corpus, with the file of each entry."""

    book: Book
    entries: list[tuple[Path, WrittenEntry]] = field(default_factory=list)
    # Where each id stands, such as "A11.md:120".
    places: dict[str, str] = field(default_factory=dict)
    # The rules that the vocabulary names, each with its file and line.
    defining_rules: list[tuple[Path, int, str]] = field(default_factory=list)


def read_corpus(
    folder: Path, advance: Callable[[int, int], None] = lambda done, total: None
) -> tuple[list[WrittenBook], list[Problem]]:
    """The books in a folder, and every malformed or duplicate entry, which is left out."""
    settings = sorted(folder.glob(f"*/{_SETTINGS}"))
    if not settings:
        raise AslRefError(f"{folder} is no corpus: it needs a folder with a {_SETTINGS} per book.")
    problems: list[Problem] = []
    books = {path.parent: WrittenBook(_read_settings(path, problems)) for path in settings}
    files = [path for book_folder in books for path in sorted(book_folder.glob("*.md"))]
    for done, path in enumerate(files, 1):
        text = _read_text(path, problems)
        read = _read_vocabulary if path.name == _VOCABULARY else _read_entries
        faults = read(path, text, books[path.parent])
        problems += [Problem(str(path), *fault) for fault in faults]
        advance(done, len(files))
    return list(books.values()), problems


def _read_entries(path: Path, text: str, book: WrittenBook) -> list[Fault]:
    """Add a file's entries to its book, but for those whose id the book has already."""
    entries, faults = markdown.read_markdown(text)
    for written in entries:
        entry_id, place = written.entry.id, f"{path.name}:{written.line}"
        first_place = book.places.setdefault(entry_id, place)
        if first_place == place:
            book.entries.append((path, written))
        else:
            faults.append(Fault(written.line, f"duplicate id {entry_id}, first at {first_place}"))
    return faults


def dead_citations(book: WrittenBook) -> Iterator[Problem]:
    """Every citation in a book that leads nowhere."""
    outline = book.book.outline([written.entry for _, written in book.entries])
    cited = list(book.defining_rules)
    for path, written in book.entries:
        cited += [(path, line, ids) for line, ids in _citations(written, outline)]
    for path, line, ids in cited:
        if message := _citation_fault(ids.split("-"), outline):
            yield Problem(str(path), line, message)


def _citations(written: WrittenEntry, outline: Outline) -> Iterator[tuple[int, str]]:
    """The line and the id or range of each citation in an entry's fields and text."""
    for ids in written.entry.cites:
        yield written.cites_line, ids
    for line, link in zip(written.link_lines, written.entry.links, strict=True):
        yield line, link.id
    for first_line, text in written.texts:
        for reference in scan(text, outline):
            yield first_line + text.count("\n", 0, reference.start), reference.ids


def _citation_fault(ends: list[str], outline: Outline) -> str | None:
    for end in ends:
        if outline.is_mistake(end):
            nearest = outline.nearest(end)
            advice = f": did you mean {either(nearest)}?" if nearest else ""
            return f"the citation {end} leads nowhere{advice}"
    if len(ends) == 2 and ends[0] in outline and not outline.between(*ends):
        return f"the range {'-'.join(ends)} runs backward"
    return None


def _read_text(path: Path, problems: list[Problem]) -> str:
    data = path.read_bytes()
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problems.append(Problem(str(path), line, "this is not UTF-8: save the file as UTF-8"))
        return ""


def _read_settings(path: Path, problems: list[Problem]) -> Book:
    name = checked_name(path.parent.name, "book")
    try:
        data = tomllib.loads(_read_text(path, problems))
        for key, value in data.items():
            if not isinstance(value, _SETTING_TYPES.get(key, ())):
                raise ValueError(f"unknown or malformed setting `{key}`")
        if data.get("scheme", "path") not in ("path", "integer"):
            raise ValueError('`scheme` is "path" or "integer"')
    except ValueError as error:
        problems.append(Problem(str(path), 1, str(error)))
        data = {}
    lists = {key: tuple(value) for key, value in data.items() if isinstance(value, list)}
    return Book(name, **{"title": name, **data, **lists})


def _read_vocabulary(path: Path, text: str, written: WrittenBook) -> list[Fault]:
    definitions, faults = [], []
    related: list[tuple[str, str]] = []
    for table in (node for node in markdown.parse(text) if node.type == "table"):
        (line, header), *rows = markdown.table_rows(table)
        if header not in (headers := (_ABBREVIATIONS, _SLANG, _RELATED)):
            wanted = either([" | ".join(names) for names in headers])
            faults.append(Fault(line, f"the table's header must be {wanted}"))
            continue
        for line, (term, expansion, *rest) in rows:
            rule = rest[0] if rest else ""
            if not term or not expansion:
                faults.append(Fault(line, "a row needs both a term and what it means"))
            elif header == _RELATED:
                related += product(_listed(term), _listed(expansion))
            else:
                definitions.append(Definition(term, expansion, rule or None, header == _SLANG))
            if rule:
                written.defining_rules.append((path, line, rule))
    written.book = replace(written.book, vocabulary=tuple(definitions), related=tuple(related))
    return faults


def _listed(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, cell.split(","))))
