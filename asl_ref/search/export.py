"""The index as data, for the site's search: the same terms, frequencies and weights."""

from collections.abc import Mapping, Sequence
from operator import sub
from typing import Any

from asl_ref.library.entries import ATTACHED_KINDS, KINDS, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.search import english, named_rules, passages, query, rows, searching, tokenizer
from asl_ref.search import index_files as files
from asl_ref.search.index import Index
from asl_ref.search.ranking import WEIGHTS
from asl_ref.search.tuning import PASSAGE_WEIGHTS, TUNING


class _Digits(dict[int, str]):
    """A number in base 34, lowest digit first. The last counts from `]`, the others from `#`."""

    def __missing__(self, number: int) -> str:
        high, low = divmod(number, 34)
        self[number] = chr(35 + low) + self[high] if high else chr(93 + low)
        return self[number]


def export(index: Index, entries: Sequence[LinkedEntry], more: Sequence[str]) -> dict[str, Any]:
    """All that the page's search needs. Documents are numbered as `entries`.

    `more` are the texts of the vocabulary. Nothing here depends on what an earlier state of the
    library left in the index. The "settings" depend on no library, so no pack carries them.
    """
    postings = {term: packed for term in index.terms() if (packed := _postings(index, term))}
    texts = [*more, *(text for each in entries for text in searchable_texts(each))]
    chunks = " ".join({chunk for text in texts for chunk in text.split()})
    return {
        "settings": _settings(index),
        "thesaurus": index.thesaurus.to_json(),
        "game_terms": sorted(index.game_terms),
        "special_terms": sorted(index.special_terms),
        "spellings": "\n".join(sorted({word.form.lower() for word in tokenizer.words(chunks)})),
        "documents": _documents(index, entries),
        "terms": "\n".join(postings),
        "postings": list(postings.values()),
        **_rows(index, {entry.id: (number, entry) for number, entry in enumerate(entries)}),
    }


def searchable_texts(entry: LinkedEntry) -> list[str]:
    """The texts of an entry whose words a search can find."""
    own = [entry.title, entry.text, entry.summary, *entry.points, *entry.also]
    return [*own, *(link.why for link in entry.links), *(each.words for each in entry.figures)]


def _settings(index: Index) -> dict[str, Any]:
    return {
        "weights": WEIGHTS,
        "tuning": TUNING._asdict(),
        "passage_weights": PASSAGE_WEIGHTS,
        "tokenizer": tokenizer.portable(),
        "patterns": query.PATTERNS | named_rules.PATTERNS | passages.PATTERNS,
        "limits": {
            "keywords_length": query.MAX_KEYWORDS_LENGTH,
            "question_length": query.MAX_QUESTION_LENGTH,
            "wildcards": query.MAX_WILDCARDS,
            "long_text": query.LONG_TEXT,
            "rows": rows.MOST_ROWS,
            "row_key_words": rows.MOST_KEY_WORDS,
            "usual_hits": searching.USUAL_LIMIT,
            "few_hits": searching.FEW,
        },
        "kinds": {"all": KINDS, "items": ATTACHED_KINDS, "aids": files.AIDS},
        "flags": {
            "no_text": files.NO_TEXT,
            "other_game": files.OTHER_GAME,
            "special": files.SPECIAL,
            "obsolete": files.OBSOLETE,
            "defines": files.DEFINES,
        },
        "opening_words": english.OPENING_WORDS,
        "sentence_words": english.SENTENCE_WORDS,
        "english": index.english.hex(),
    }


_digits = _Digits().__getitem__


def _postings(index: Index, term: str) -> str:
    """A term's heads, a space, and its positions. Each number is the step from the one before.

    A head is a document, the term's frequency there, and the count of its positions.
    """
    found, orders = index.postings(term), index.documents.orders
    heads: list[int] = []
    places: list[int] = []
    before = 0
    for number in sorted(found.frequencies, key=orders.__getitem__):
        at = found.get(number, ())
        heads += [orders[number] - before, found.frequencies[number], len(at)]
        places += map(sub, at, [0, *at]) if len(at) > 1 else at
        before = orders[number]
    return f"{''.join(map(_digits, heads))} {''.join(map(_digits, places))}" if heads else ""


def _documents(index: Index, entries: Sequence[LinkedEntry]) -> dict[str, list[Any]]:
    """The columns that the site's catalog lacks."""
    documents, numbers = index.documents, [index.numbers[entry.id] for entry in entries]

    def renumbered(number: int) -> int:
        return number if number == files.NO_DOCUMENT else documents.orders[number]

    same = ("names", "points", "flags")
    return {name: [getattr(documents, name)[n] for n in numbers] for name in same} | {
        "parents": [renumbered(documents.parents[n]) for n in numbers],
        "sections": [renumbered(documents.sections[n]) for n in numbers],
        "links": [[*map(renumbered, documents.links[n])] for n in numbers],
    }


def _rows(index: Index, entries: Mapping[str, tuple[int, LinkedEntry]]) -> dict[str, Any]:
    used = {(key, block) for places in index.row_names.values() for key, block, _ in places}
    in_order = sorted(used, key=lambda place: (entries[place[0]][0], place[1]))
    numbers, tables = {place: number for number, place in enumerate(in_order)}, []
    for key, block in in_order:
        document, entry = entries[key]
        table = entry.blocks[block]
        assert isinstance(table, Table)
        tables.append({"document": document, "title": entry.title, **vars(table)})
    names = [
        [stem, [[numbers[key, block], row] for key, block, row in places]]
        for stem, places in sorted(index.row_names.items())
    ]
    return {"tables": tables, "rowNames": names}
