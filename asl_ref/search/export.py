"""The index as data, for the site's search: the same terms, frequencies and weights."""

from collections.abc import Mapping, Sequence
from operator import sub
from typing import Any

from asl_ref.library.entries import ATTACHED_KINDS, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.search import words
from asl_ref.search.documents import AIDS
from asl_ref.search.index import Index
from asl_ref.search.weights import WEIGHTS

# A frequency is kept as a whole number of these parts.
_PARTS = 100


class _Digits(dict[int, str]):
    """A number in base 34, lowest digit first. The last counts from `]`, the others from `#`."""

    def __missing__(self, number: int) -> str:
        high, low = divmod(number, 34)
        self[number] = chr(35 + low) + self[high] if high else chr(93 + low)
        return self[number]


def export(index: Index, entries: Sequence[LinkedEntry], more: Sequence[str]) -> dict[str, Any]:
    """All that ranking needs. Documents are numbered as `entries`; `more` are the vocabulary.

    Nothing here depends on what an earlier state of the library left in the index.
    """
    orders, digits = index.documents.orders, _Digits().__getitem__
    terms, postings = [], []
    for term in index.terms():
        found = index.postings(term)
        documents = sorted(found.frequencies, key=orders.__getitem__)
        if not documents:
            continue
        heads: list[int] = []
        places: list[int] = []
        before = 0
        for number in documents:
            at = sorted(found[number]) if number in found.packed else ()
            heads += [
                orders[number] - before,
                round(found.frequencies[number] * _PARTS) or 1,
                len(at),
            ]
            places += map(sub, at, [0, *at]) if len(at) > 1 else at
            before = orders[number]
        terms.append(term)
        postings.append(f"{''.join(map(digits, heads))} {''.join(map(digits, places))}")
    texts = [text for each in entries for text in (each.title, each.text, each.summary, each.id)]
    return {
        "weights": WEIGHTS._asdict() | {"parts": _PARTS},
        "kinds": {"attached": ATTACHED_KINDS, "aids": AIDS},
        "words": words.portable([*texts, *more]),
        "thesaurus": index.thesaurus.to_json()[:3],
        "priors": [index.documents.priors[index.numbers[each.id]] for each in entries],
        "terms": "\n".join(terms),
        "postings": postings,
        **_rows(index, {entry.id: (number, entry) for number, entry in enumerate(entries)}),
    }


def _rows(index: Index, entries: Mapping[str, tuple[int, LinkedEntry]]) -> dict[str, Any]:
    used = sorted({(key, block) for places in index.row_names.values() for key, block, _ in places})
    numbers, tables = {place: number for number, place in enumerate(used)}, []
    for key, block in used:
        document, entry = entries[key]
        table = entry.blocks[block]
        assert isinstance(table, Table)
        tables.append({"document": document, "title": entry.title, **vars(table)})
    names = [
        [stem, [[numbers[key, block], row] for key, block, row in places]]
        for stem, places in sorted(index.row_names.items())
    ]
    return {"tables": tables, "rowNames": names}
