"""The index as data for the site's search: the same terms, frequencies and weights.

The typedefs in `site/static/search/index-files.js` document the layout.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from asl_ref.library.entries import ATTACHED_KINDS, KINDS, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.search import english, hits, named_rules, passages, query, table_rows, tokenizer
from asl_ref.search.index import Index
from asl_ref.search.index_files import NO_DOCUMENT, PLAY_AID_KINDS, RULING_KINDS, Flag
from asl_ref.search.ranking import WEIGHTS
from asl_ref.search.tuning import PASSAGE_WEIGHTS, TUNING

# Numbers are written in this base, with characters that JSON need not escape.
_BASE = 34
_ZERO_OF_INNER_DIGITS = ord("#")
_ZERO_OF_LAST_DIGIT = ord("]")


def export(
    index: Index, entries: Sequence[LinkedEntry], vocabulary_texts: Sequence[str]
) -> dict[str, Any]:
    """All that the page's search needs. There, a document's number is its place in `entries`.

    Nothing here depends on what an earlier state of the library left in the index. The "settings"
    depend on no library, so no pack carries them.
    """
    encoded = {term: _encode_postings(index, term) for term in index.terms()}
    terms = [term for term in encoded if encoded[term]]
    return {
        "settings": _settings(index),
        "thesaurus": index.thesaurus.to_json(),
        "game_terms": sorted(index.game_terms),
        "special_terms": sorted(index.special_terms),
        "spellings": "\n".join(_spellings(entries, vocabulary_texts)),
        "documents": _columns(index, entries),
        "terms": "\n".join(terms),
        "postings": [encoded[term] for term in terms],
        **_tables_and_row_names(index, entries),
    }


def _settings(index: Index) -> dict[str, Any]:
    return {
        "weights": WEIGHTS,
        "tuning": TUNING._asdict(),
        "passage_weights": PASSAGE_WEIGHTS,
        "tokenizer": tokenizer.javascript_settings(),
        "patterns": query.PATTERNS | named_rules.PATTERNS | passages.PATTERNS,
        "limits": {
            "keywords_length": query.MAX_KEYWORDS_LENGTH,
            "question_length": query.MAX_QUESTION_LENGTH,
            "wildcards": query.MAX_WILDCARDS,
            "long_text_words": query.LONG_TEXT_WORDS,
            "rows": table_rows.MAX_ROWS,
            "row_key_words": table_rows.MAX_KEY_WORDS,
            "default_hits": hits.DEFAULT_LIMIT,
            "few_hits": hits.FEW_HITS,
        },
        "kinds": {
            "all": KINDS,
            "items": ATTACHED_KINDS,
            "play_aids": PLAY_AID_KINDS,
            "rulings": RULING_KINDS,
        },
        "flags": {name: bit for name, bit in vars(Flag).items() if name.isupper()},
        "opening_words": english.OPENING_WORDS,
        "sentence_words": english.SENTENCE_WORDS,
        "english_filter": index.english_filter.hex(),
    }


def _spellings(entries: Iterable[LinkedEntry], vocabulary_texts: Iterable[str]) -> list[str]:
    """Each word that a search can find, as it is spelled, in lower case."""
    texts = list(vocabulary_texts)
    for entry in entries:
        texts += [entry.title, entry.text, entry.summary, *entry.points, *entry.also]
        texts += [link.why for link in entry.links]
        texts += [figure.words for figure in entry.figures]
    # Tokenizing is the slow part, so what stands between two spaces is tokenized only once.
    chunks: set[str] = set()
    for text in texts:
        chunks.update(text.split())
    tokens = tokenizer.tokens_by_position(" ".join(chunks)).values()
    return sorted({token.form.lower() for token in tokens})


@lru_cache(maxsize=50_000)
def encode_number(number: int) -> str:
    """A number in base 34, lowest digit first. The last digit has characters of its own.

    >>> encode_number(2), encode_number(34 + 2)
    ('_', '%^')
    """
    higher_digits, digit = divmod(number, _BASE)
    if higher_digits:
        return chr(_ZERO_OF_INNER_DIGITS + digit) + encode_number(higher_digits)
    return chr(_ZERO_OF_LAST_DIGIT + digit)


def _encode_postings(index: Index, term: str) -> str:
    """A term's headers, a space, and its positions. It is "" if no entry has the term any more."""
    postings = index.postings(term)
    places = index.columns.places
    headers: list[int] = []
    position_steps: list[int] = []
    previous_place = 0
    for document in sorted(postings.frequencies, key=places.__getitem__):
        positions = postings.positions(document)
        place = places[document]
        headers += (place - previous_place, postings.frequencies[document], len(positions))
        previous_place = place
        position_steps += positions[:1]
        if len(positions) > 1:
            position_steps += [later - earlier for earlier, later in pairwise(positions)]
    if not headers:
        return ""
    return "".join(map(encode_number, headers)) + " " + "".join(map(encode_number, position_steps))


def _columns(index: Index, entries: Sequence[LinkedEntry]) -> dict[str, list[Any]]:
    """The columns that the site's catalog lacks, in the page's numbering."""
    columns = index.columns
    documents = [index.documents_by_id[entry.id] for entry in entries]

    def renumber(document: int) -> int:
        return NO_DOCUMENT if document == NO_DOCUMENT else columns.places[document]

    return {
        "names": [columns.names[document] for document in documents],
        "points": [columns.point_counts[document] for document in documents],
        "flags": [columns.flags[document] for document in documents],
        "parents": [renumber(columns.parents[document]) for document in documents],
        "sections": [renumber(columns.sections[document]) for document in documents],
        "links": [list(map(renumber, columns.links[document])) for document in documents],
    }


def _tables_and_row_names(index: Index, entries: Sequence[LinkedEntry]) -> dict[str, Any]:
    """The tables that have named rows, and for each stem its rows in them."""
    tables_with_names: set[tuple[str, int]] = set()
    for addresses in index.rows_by_stem.values():
        tables_with_names.update((address.entry_id, address.block) for address in addresses)
    tables: list[dict[str, Any]] = []
    table_numbers = {}
    for document, entry in enumerate(entries):
        for block_number, block in enumerate(entry.blocks):
            if isinstance(block, Table) and (entry.id, block_number) in tables_with_names:
                table_numbers[entry.id, block_number] = len(tables)
                tables.append({"document": document, "title": entry.title, **vars(block)})
    row_names = []
    for stem, addresses in sorted(index.rows_by_stem.items()):
        rows = [[table_numbers[entry_id, block], row] for entry_id, block, row in addresses]
        row_names.append([stem, rows])
    return {"tables": tables, "rowNames": row_names}
