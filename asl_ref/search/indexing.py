"""Build the search index, or update a copy of the last one when little has changed."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from asl_ref.library import cache
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.search import engine
from asl_ref.search.documents import ZONE_BITS, Document, Zone, terms, zone_texts
from asl_ref.search.index import DOCUMENTS, SPELLINGS, THESAURUS, WHOOSH
from asl_ref.search.thesaurus import Thesaurus, abbreviations
from asl_ref.search.words import Word, words

_STATE = "state.json"
# Each update adds a segment, and every query reads them all.
_MAX_UPDATES = 12
_MAX_CHANGED_SHARE = 0.4


def build_index(snapshot: Snapshot, folder: Path, previous: Path | None) -> None:
    """Fill `folder` with the index of a snapshot."""
    entries = list(snapshot)
    wanted = {cache.stamp(entry.id, zone_texts(entry)): entry for entry in entries}
    state = json.loads((previous / _STATE).read_bytes()) if previous else {}
    # For each whoosh document its digest and lengths, or None once it is deleted.
    slots: list[tuple[str, list[int]] | None] = state.get("slots", [])
    held = {slot[0] for slot in slots if slot}
    reusable = (
        state.get("corpus") == snapshot.corpus_key
        and state["updates"] < _MAX_UPDATES
        and len(held ^ set(wanted)) <= 2 * _MAX_CHANGED_SHARE * len(wanted)
    )
    spellings: Counter[str] = Counter()
    if previous and reusable:
        shutil.copytree(previous / WHOOSH, folder / WHOOSH)
        shutil.copyfile(previous / THESAURUS, folder / THESAURUS)
        spellings.update(json.loads((previous / SPELLINGS).read_bytes()))
    else:
        (folder / WHOOSH).mkdir()
        slots, held = [], set()
    removed = [number for number, slot in enumerate(slots) if slot and slot[0] not in wanted]
    added = [(digest, entry) for digest, entry in wanted.items() if digest not in held]
    vocabulary = [each for book in snapshot.books.values() for each in book.vocabulary]
    known = abbreviations(vocabulary)
    bundled_words: dict[str, Word] = {}

    def documents() -> Iterator[engine.Terms]:
        for done, (digest, entry) in enumerate(added):
            # Writing the postings out, after the last entry, takes as long again.
            snapshot.progress("Indexing", done, 2 * len(added))
            zones = [list(words(text)) for text in zone_texts(entry)]
            slots.append((digest, list(map(len, zones))))
            bundled_words.update((word.form, word) for word in zones[Zone.SUMMARY])
            spellings.update({word.form.lower() for zone in zones[: Zone.IDS] for word in zone})
            yield [
                (term, zone << ZONE_BITS | position)
                for zone, found in enumerate(zones)
                for term, position in terms(found, known)
            ]

    engine.write(folder / WHOOSH, removed, documents(), new=not reusable)
    for number in removed:
        slots[number] = None
    if not reusable:
        thesaurus = Thesaurus.build(vocabulary, bundled_words.values())
        cache.write_json(folder / THESAURUS, thesaurus.to_json())
        spellings.update(word.form.lower() for each in vocabulary for word in words(each.term))
        spellings.update(word.form.lower() for each in vocabulary for word in words(each.expansion))
    order = {entry.id: place for place, entry in enumerate(entries)}
    rows = [slot and _document(wanted[slot[0]], order, slot[1]) for slot in slots]
    updates = state["updates"] + 1 if reusable else 0
    cache.write_json(folder / DOCUMENTS, rows)
    cache.write_json(folder / SPELLINGS, spellings)
    cache.write_json(
        folder / _STATE, {"corpus": snapshot.corpus_key, "updates": updates, "slots": slots}
    )
    snapshot.progress("Indexing", 1, 1)


def _document(entry: LinkedEntry, order: dict[str, int], lengths: list[int]) -> Document:
    cited = len(entry.cited_by)
    return Document(
        entry.id, entry.book, entry.kind, entry.chapter, order[entry.id], cited, lengths
    )
