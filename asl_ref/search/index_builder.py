"""Build the search index, or update a copy of the last one when little has changed.

Each document has a *digest* of its id and its texts. An update keeps the documents whose digest is
still wanted, marks the others as removed, and appends the new ones.
"""

import json
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from asl_ref.library import cache
from asl_ref.library.books import Definition
from asl_ref.library.snapshot import Snapshot
from asl_ref.search import index_files as files
from asl_ref.search import postings
from asl_ref.search.columns import build_columns, build_row_names
from asl_ref.search.documents import Analyzer, searchable_prose, zone_texts
from asl_ref.search.thesaurus import Thesaurus
from asl_ref.search.thesaurus_builder import build_thesaurus
from asl_ref.search.tokenizer import tokens_by_position, words
from asl_ref.search.word_classes import TokenizedEntry, classify_words

_STATE_FILE = "state.json"
# Each update adds a segment to whoosh's index, and a query reads them all.
_MAX_UPDATES = 12
_MAX_REMOVED_SHARE = 0.2
_REMOVED = ""


class _BuildState(NamedTuple):
    """What the next update needs to know of an index."""

    corpus_key: str
    update_count: int
    # The digest of each document, or `_REMOVED`.
    digests: list[str]


def build_index(snapshot: Snapshot, folder: Path, previous: Path | None) -> None:
    """Fill `folder` with the index of a snapshot. `previous` is the folder of the last index."""
    entries = {entry.id: entry for entry in snapshot}
    zones_by_id = {
        entry.id: zone_texts(entry, entries.get(entry.parent or "")) for entry in entries.values()
    }
    ids_by_digest = {
        cache.stamp(entry_id, zones): entry_id for entry_id, zones in zones_by_id.items()
    }
    state = _reusable_state(previous, snapshot.corpus_key, ids_by_digest) if previous else None
    if previous and state:
        _copy_index(previous, folder)
    else:
        _start_index(snapshot, folder)

    old_digests = state.digests if state else []
    already_indexed = set(old_digests)
    new_digests = [digest for digest in ids_by_digest if digest not in already_indexed]
    new_zones = [zones_by_id[ids_by_digest[digest]] for digest in new_digests]
    _add_documents(new_zones, len(old_digests), folder, snapshot.progress)

    digests = old_digests + new_digests
    ids = [ids_by_digest.get(digest, _REMOVED) for digest in digests]
    cache.write_json(folder / files.COLUMNS_FILE, vars(build_columns(ids, entries, snapshot.books)))
    cache.write_json(folder / files.ROW_NAMES_FILE, build_row_names(entries.values()))
    update_count = state.update_count if state else 0
    if state and new_digests:
        update_count += 1
    new_state = _BuildState(snapshot.corpus_key, update_count, digests)
    cache.write_json(folder / _STATE_FILE, new_state._asdict())
    snapshot.progress("Indexing", 1, 1)


def _reusable_state(previous: Path, corpus_key: str, wanted: Collection[str]) -> _BuildState | None:
    """The last index's state, with unwanted documents removed. None if a new index is better."""
    stored = json.loads((previous / _STATE_FILE).read_bytes())
    # Another version of the code has another key, and may have stored other fields.
    if stored.get("corpus_key") != corpus_key:
        return None
    state = _BuildState(**stored)
    digests = [digest if digest in wanted else _REMOVED for digest in state.digests]
    too_many_removed = digests.count(_REMOVED) > _MAX_REMOVED_SHARE * len(wanted)
    if too_many_removed or state.update_count >= _MAX_UPDATES:
        return None
    return state._replace(digests=digests)


def _copy_index(previous: Path, folder: Path) -> None:
    shutil.copytree(previous / files.WHOOSH_FOLDER, folder / files.WHOOSH_FOLDER)
    for name in (files.THESAURUS_FILE, files.WORD_CLASSES_FILE, files.SPELLINGS_FILE):
        shutil.copyfile(previous / name, folder / name)


def _start_index(snapshot: Snapshot, folder: Path) -> None:
    """Write the files that come from the corpus alone, and so hold through every update."""
    (folder / files.WHOOSH_FOLDER).mkdir()
    bundle = snapshot.bundle()
    vocabulary: list[Definition] = []
    related_words: list[tuple[str, str]] = []
    for book in bundle.books.values():
        vocabulary += book.vocabulary
        related_words += book.related
    tokenized = []
    for book_name, entries in bundle.entries.items():
        for entry in entries:
            summary = "\n\n".join([searchable_prose(entry.blocks), *entry.points])
            tokenized.append(
                TokenizedEntry(
                    title=tokens_by_position(entry.title),
                    summary=tokens_by_position(summary),
                    is_special=bundle.books[book_name].is_special(entry.id),
                )
            )
    titles = [entry.title for entry in tokenized]
    summaries = [entry.summary for entry in tokenized]
    thesaurus = build_thesaurus(vocabulary, related_words, titles, summaries)
    cache.write_json(folder / files.THESAURUS_FILE, thesaurus.to_json())
    cache.write_json(folder / files.WORD_CLASSES_FILE, classify_words(tokenized)._asdict())
    spellings: set[str] = set()
    for definition in vocabulary:
        spellings.update(
            word.form.lower() for word in words(f"{definition.term} {definition.expansion}")
        )
    cache.write_json(folder / files.SPELLINGS_FILE, sorted(spellings))


def _add_documents(
    zones_of_entries: Sequence[Mapping[str, str]],
    first_document: int,
    folder: Path,
    progress: cache.Progress,
) -> None:
    """Append the postings and the spellings of some entries."""
    analyzer = Analyzer(Thesaurus(**json.loads((folder / files.THESAURUS_FILE).read_bytes())))

    def analyzed() -> Iterator[postings.DocumentTerms]:
        for done, zones in enumerate(zones_of_entries):
            progress("Indexing", done, len(zones_of_entries))
            yield analyzer.analyze(zones)

    postings.write(folder / files.WHOOSH_FOLDER, analyzed(), first_document)
    old_spellings = json.loads((folder / files.SPELLINGS_FILE).read_bytes())
    cache.write_json(folder / files.SPELLINGS_FILE, sorted(analyzer.spellings.union(old_spellings)))
