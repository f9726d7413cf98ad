"""Build the search index, or update a copy of the last one when little has changed."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from asl_ref.library import cache
from asl_ref.library.entries import plain_text
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.search import engine, rows
from asl_ref.search.documents import AIDS, Zone, postings, prior, zone_texts, zone_words
from asl_ref.search.index import DOCUMENTS, ROWS, SPELLINGS, THESAURUS, WHOOSH, Documents
from asl_ref.search.thesaurus import Thesaurus, build_thesaurus
from asl_ref.search.words import words

_STATE = "state.json"
# Each update adds a segment, and every query reads them all.
_MAX_UPDATES = 12
_MAX_REMOVED_SHARE = 0.2


def build_index(snapshot: Snapshot, folder: Path, previous: Path | None) -> None:
    """Fill `folder` with the index of a snapshot."""
    entries = {entry.id: entry for entry in snapshot}
    texts = {key: zone_texts(each, entries.get(each.parent or "")) for key, each in entries.items()}
    wanted = {cache.stamp(key, zones): key for key, zones in texts.items()}
    state = json.loads((previous / _STATE).read_bytes()) if previous else {}
    # The digest of each whoosh document, or "" once it is removed.
    digests: list[str] = [each if each in wanted else "" for each in state.get("digests", [])]
    if state.get("corpus") != snapshot.corpus_key or (
        state["updates"] >= _MAX_UPDATES or digests.count("") > _MAX_REMOVED_SHARE * len(wanted)
    ):
        previous, digests = None, []
    thesaurus, spellings = _carried_over(previous, folder) if previous else _begun(snapshot, folder)
    held = set(digests)
    added = [digest for digest in wanted if digest not in held]

    def documents() -> Iterator[engine.Terms]:
        for done, digest in enumerate(added):
            # Writing the postings out, after the last entry, takes half as long again.
            snapshot.progress("Indexing", 2 * done, 3 * len(added))
            zones = zone_words(texts[wanted[digest]])
            spellings.update({word.form.lower() for zone in zones[: Zone.IDS] for word in zone})
            yield postings(texts[wanted[digest]][Zone.TITLE], zones, thesaurus)

    engine.write(folder / WHOOSH, documents(), new=not previous)
    digests += added
    cache.write_json(folder / DOCUMENTS, _documents([*map(wanted.get, digests)], entries))
    cache.write_json(folder / THESAURUS, thesaurus.to_json())
    cache.write_json(folder / SPELLINGS, spellings)
    cache.write_json(folder / ROWS, rows.row_names(entries.values()))
    updates = state["updates"] + bool(added) if previous else 0
    state = {"corpus": snapshot.corpus_key, "updates": updates, "digests": digests}
    cache.write_json(folder / _STATE, state)
    snapshot.progress("Indexing", 1, 1)


def _carried_over(previous: Path, folder: Path) -> tuple[Thesaurus, Counter[str]]:
    shutil.copytree(previous / WHOOSH, folder / WHOOSH)
    thesaurus, spellings = (
        json.loads((previous / name).read_bytes()) for name in (THESAURUS, SPELLINGS)
    )
    return Thesaurus(*thesaurus), Counter(spellings)


def _begun(snapshot: Snapshot, folder: Path) -> tuple[Thesaurus, Counter[str]]:
    """The thesaurus comes from the corpus alone, so it holds through every update."""
    (folder / WHOOSH).mkdir()
    bundle = snapshot.bundle()
    vocabulary = [each for book in bundle.books.values() for each in book.vocabulary]
    bundled = [entry for entries in bundle.entries.values() for entry in entries]
    titles, summaries = (each.title for each in bundled), (plain_text(e.blocks) for e in bundled)
    defined = (words(f"{each.term} {each.expansion}") for each in vocabulary)
    spellings = Counter(word.form.lower() for found in defined for word in found)
    return build_thesaurus(vocabulary, titles, summaries), spellings


def _documents(ids: Sequence[str | None], entries: dict[str, LinkedEntry]) -> Documents:
    order = {key: place for place, key in enumerate(entries)}
    aids = {key for key, entry in entries.items() if entry.kind in AIDS}
    found = [entries.get(key or "") for key in ids]
    return Documents(
        ids=[key or "" for key in ids],
        kinds=[each.kind if each else "" for each in found],
        chapters=[(each and each.chapter) or "" for each in found],
        orders=[order[each.id] if each else 0 for each in found],
        priors=[
            round(prior(each, len({*each.cited_by} - aids)), 3) if each else 0 for each in found
        ],
        removed=[number for number, key in enumerate(ids) if not key],
    )
