"""Build the search index, or update a copy of the last one when little has changed."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from asl_ref.citations.ids import DEFAULT_BOOK, full_id, split_book
from asl_ref.library import cache
from asl_ref.library.entries import BUNDLED, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.search import english, postings
from asl_ref.search import index_files as files
from asl_ref.search.documents import (
    HINT_ZONES,
    document_of,
    own_title,
    prose_of,
    zone_texts,
    zone_words,
)
from asl_ref.search.thesaurus import Thesaurus, build_thesaurus
from asl_ref.search.tokenizer import names, words
from asl_ref.search.word_classes import is_special, word_classes

_STATE = "state.json"
# Each update adds a segment, and a query reads them all.
_MAX_UPDATES = 12
_MAX_REMOVED_SHARE = 0.2
# A word that stands in the names of more rows than this tells none of them.
_MOST_NAMESAKES = 40


def build_index(snapshot: Snapshot, folder: Path, previous: Path | None) -> None:
    """Fill `folder` with the index of a snapshot."""
    entries = {entry.id: entry for entry in snapshot}
    texts = {key: zone_texts(each, entries.get(each.parent or "")) for key, each in entries.items()}
    wanted = {cache.stamp(key, zones): key for key, zones in texts.items()}
    state = json.loads((previous / _STATE).read_bytes()) if previous else {}
    # The digest of each document, or "" once it is removed.
    digests: list[str] = [each if each in wanted else "" for each in state.get("digests", [])]
    if state.get("corpus") != snapshot.corpus_key or (
        state["updates"] >= _MAX_UPDATES or digests.count("") > _MAX_REMOVED_SHARE * len(wanted)
    ):
        previous, digests = None, []
    if previous:
        shutil.copytree(previous / files.WHOOSH, folder / files.WHOOSH)
        for name in (files.THESAURUS, files.WORD_CLASSES, files.SPELLINGS):
            shutil.copyfile(previous / name, folder / name)
    else:
        _begin(snapshot, folder)
    held = set(digests)
    added = [digest for digest in wanted if digest not in held]
    _add_documents([texts[wanted[digest]] for digest in added], len(digests), snapshot, folder)
    digests += added
    documents = _documents(
        [entries.get(wanted.get(each, "")) for each in digests], entries, snapshot
    )
    cache.write_json(folder / files.DOCUMENTS, documents._asdict())
    cache.write_json(folder / files.ROWS, _row_names(entries.values()))
    updates = state["updates"] + bool(added) if previous else 0
    state = {"corpus": snapshot.corpus_key, "updates": updates, "digests": digests}
    cache.write_json(folder / _STATE, state)
    snapshot.progress("Indexing", 1, 1)


def _begin(snapshot: Snapshot, folder: Path) -> None:
    """Write what comes from the corpus alone, and so holds through every update."""
    (folder / files.WHOOSH).mkdir()
    bundle = snapshot.bundle()
    vocabulary = [each for book in bundle.books.values() for each in book.vocabulary]
    bundled = [
        (entry, is_special(entry.id, bundle.books[name].special))
        for name, entries in bundle.entries.items()
        for entry in entries
    ]
    titles = (entry.title for entry, _ in bundled)
    texts = ("\n\n".join([prose_of(entry.blocks), *entry.points]) for entry, _ in bundled)
    related = [pair for book in bundle.books.values() for pair in book.related]
    thesaurus = build_thesaurus(vocabulary, related, titles, texts)
    cache.write_json(folder / files.THESAURUS, thesaurus.to_json())
    cache.write_json(folder / files.WORD_CLASSES, word_classes(bundled)._asdict())
    defined = (words(f"{each.term} {each.expansion}") for each in vocabulary)
    spellings = {word.form.lower() for found in defined for word in found}
    cache.write_json(folder / files.SPELLINGS, sorted(spellings))


def _add_documents(
    texts: Sequence[Mapping[str, str]], first_number: int, snapshot: Snapshot, folder: Path
) -> None:
    thesaurus = Thesaurus(**json.loads((folder / files.THESAURUS).read_bytes()))
    spellings = set(json.loads((folder / files.SPELLINGS).read_bytes()))

    def documents() -> Iterator[postings.Document]:
        for done, each in enumerate(texts):
            snapshot.progress("Indexing", done, len(texts))
            zones = zone_words(each)
            shown = (found for zone, found in zones.items() if zone not in (*HINT_ZONES, "ids"))
            spellings.update({word.form.lower() for found in shown for word in found})
            yield document_of(zones, thesaurus)

    postings.write(folder / files.WHOOSH, documents(), first_number)
    cache.write_json(folder / files.SPELLINGS, sorted(spellings))


def _documents(
    found: Sequence[LinkedEntry | None], entries: Mapping[str, LinkedEntry], snapshot: Snapshot
) -> files.Documents:
    """The columns of the documents' entries. None stands for a document that was removed."""
    orders = {key: place for place, key in enumerate(entries)}
    numbers = {entry.id: number for number, entry in enumerate(found) if entry}
    defined: dict[str, list[str]] = defaultdict(list)
    for book in snapshot.books.values():
        for term, expansion, rule, _ in book.vocabulary:
            defined[full_id(book.name, rule or "")] += [term, expansion]

    def row(entry: LinkedEntry | None) -> tuple[object, ...]:
        if not entry:
            return "", "", "", 0, files.NO_DOCUMENT, files.NO_DOCUMENT, "", [], 0, 0
        called = names("\n".join([own_title(entry), *defined.get(entry.id, ()), *_charts(entry)]))
        linked = dict.fromkeys([*entry.cites, *(link.id for link in entry.links)])
        return (
            entry.id,
            entry.kind,
            entry.chapter or "",
            orders[entry.id],
            numbers.get(entry.parent or "", files.NO_DOCUMENT),
            numbers.get(_section(entry, entries), files.NO_DOCUMENT),
            "|".join(dict.fromkeys(map(" ".join, called))),
            [numbers[each] for each in linked if each in numbers],
            len(entry.points),
            _flags(entry, snapshot) + files.DEFINES * (entry.id in defined),
        )

    return files.Documents(*map(list, zip(*map(row, found), strict=True)))


def _charts(entry: LinkedEntry) -> Iterator[str]:
    """The subject of each table that is called one: "Sniper" of "Sniper Table"."""
    for block in entry.blocks:
        if isinstance(block, Table):
            subject, _, last = block.caption.rpartition(" ")
            if last.lower() in english.TABLE_WORDS:
                yield subject


def _section(entry: LinkedEntry, entries: Mapping[str, LinkedEntry]) -> str:
    """The id of the section that an entry is, or stands in. "" if there is none."""
    above: LinkedEntry | None = entry
    while above and above.kind != "section":
        above = entries.get(above.parent or "")
    return above.id if above else ""


def _flags(entry: LinkedEntry, snapshot: Snapshot) -> int:
    special = is_special(split_book(entry.id)[1], snapshot.books[entry.book].special)
    return (
        files.NO_TEXT * (not entry.blocks)
        + files.OTHER_GAME * (entry.book != DEFAULT_BOOK and entry.origin == BUNDLED)
        + files.SPECIAL * special
        + files.OBSOLETE * entry.obsolete
    )


def _row_names(entries: Iterable[LinkedEntry]) -> files.RowNames:
    """The table rows whose names have each word. A row's names are in its first cell."""
    found: files.RowNames = defaultdict(list)
    for entry in entries:
        for block, table in enumerate(entry.blocks):
            rows = table.rows if isinstance(table, Table) and table.header else ()
            for row, cells in enumerate(rows):
                for stem in sorted({stem for name in names("".join(cells[:1])) for stem in name}):
                    found[stem].append((entry.id, block, row))
    return {stem: rows for stem, rows in found.items() if len(rows) <= _MOST_NAMESAKES}
