"""Find the table rows that a query names, such as the terrain in "stone building TEM".

A row's names are in its first cell: "Wreck or AFV" has two. A query names a row if it has some
words of a name, and the table has all of the query's key words. In a chart or in a user's table,
half of them are enough if the query has a whole name.
"""

from collections.abc import Iterable
from typing import NamedTuple

from asl_ref.library.entries import BUNDLED, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.expansion import Alternative, ExpandedText
from asl_ref.search.filters import DocumentTest
from asl_ref.search.index import Index
from asl_ref.search.index_files import RowAddress
from asl_ref.search.results import RowHit
from asl_ref.search.tokenizer import names_in, tokens_by_position

MAX_ROWS = 4
# A question with more key words than this names things only in passing.
MAX_KEY_WORDS = 8


class _RowMatch(NamedTuple):
    """How a query names a row. Its words are given by their numbers."""

    hit: RowHit
    words_in_name: set[int]
    has_whole_name: bool
    # How many of the key words the row, its table's header and its titles have together.
    word_count: int

    @property
    def merit(self) -> tuple[int, bool, bool]:
        """Of equals, the chart that is all about such rows comes before a table of modifiers."""
        return self.word_count, self.hit.entry.kind == "chart", self.has_whole_name

    def outranks(self, other: "_RowMatch") -> bool:
        """For "road" the row Road outranks Sunken road. For "sunken road" it is the reverse."""
        if self.words_in_name == other.words_in_name:
            return self.merit > other.merit
        return self.words_in_name > other.words_in_name


def find_named_rows(
    expanded: ExpandedText, snapshot: Snapshot, index: Index, passes_filters: DocumentTest
) -> list[RowHit]:
    """The rows that a text names best: for "truck in woods", Woods, with its column Truck MP."""
    if len(expanded.key_word_numbers) > MAX_KEY_WORDS:
        return []
    matcher = _RowMatcher(expanded, index)
    matches = []
    for address in _rows_with_any_stem(expanded.stems, index):
        if passes_filters(index.documents_by_id[address.entry_id]):
            match = matcher.match(snapshot[address.entry_id], address)
            if match:
                matches.append(match)

    def is_outranked(match: _RowMatch) -> bool:
        return any(other.outranks(match) for other in matches)

    best = [match for match in matches if not is_outranked(match)]
    best.sort(
        key=lambda match: (match.word_count, len(match.words_in_name), match.merit), reverse=True
    )
    return [match.hit for match in best[:MAX_ROWS]]


def answers_a_question(row: RowHit) -> bool:
    """A question gets a chart's row or a user's, or one whose column it asks for."""
    return row.entry.kind == "chart" or row.origin != BUNDLED or bool(row.columns)


def _rows_with_any_stem(stems: Iterable[str], index: Index) -> list[RowAddress]:
    """The rows that have one of some stems in a name, in the library's order."""
    addresses: set[RowAddress] = set()
    for stem in stems:
        addresses.update(index.rows_by_stem.get(stem, ()))

    def place(address: RowAddress) -> tuple[int, int, int]:
        document = index.documents_by_id[address.entry_id]
        return index.columns.places[document], address.block, address.row

    return sorted(addresses, key=place)


class _RowMatcher:
    """Compares rows with the key words of one text."""

    def __init__(self, expanded: ExpandedText, index: Index) -> None:
        self._expanded = expanded
        self._thesaurus = index.thesaurus
        self._key_words = set(expanded.key_word_numbers)
        # The rows of a table share its header and its titles.
        self._known_alternatives: dict[str, list[Alternative]] = {}

    def match(self, entry: LinkedEntry, address: RowAddress) -> _RowMatch | None:
        """How the text names a row, or None if it does not."""
        table = entry.blocks[address.block]
        assert isinstance(table, Table)
        cells = table.rows[address.row]
        words_in_name = self._words_in(cells[0])
        if not words_in_name or self._is_part_of_a_term(words_in_name):
            return None
        # "fire" is a terrain, but in "MG fire" it is the word of the column "TEM vs direct fire".
        if words_in_name <= self._words_in(*table.header) and words_in_name != self._key_words:
            return None
        has_whole_name = self._has_whole_name(cells[0])
        word_count = len(self._words_in(entry.title, table.caption, *table.header, *cells))
        if has_whole_name and (entry.kind == "chart" or table.source):
            is_wanted = word_count >= len(self._key_words) / 2
        else:
            # The names of modifiers are everyday words of the game, which many a question has.
            in_name = self._alternatives_in(cells[0])
            only_by_slang = all(alternative.is_slang for alternative in in_name)
            is_wanted = word_count == len(self._key_words) and not only_by_slang
        if not is_wanted:
            return None
        columns = self._columns_asked_for(table, words_in_name)
        hit = RowHit(entry, table.source or BUNDLED, table.caption, table.header, cells, columns)
        return _RowMatch(hit, words_in_name, has_whole_name, word_count)

    def _alternatives_in(self, text: str) -> list[Alternative]:
        if text not in self._known_alternatives:
            terms = self._thesaurus.term_positions(tokens_by_position(text, self._expanded.stems))
            self._known_alternatives[text] = [
                alternative
                for alternative in self._expanded.alternatives
                if alternative.term in terms
            ]
        return self._known_alternatives[text]

    def _words_of(self, alternative: Alternative) -> set[int]:
        """The key words that an alternative stands for."""
        return self._key_words.intersection(range(alternative.start, alternative.end))

    def _words_in(self, *texts: str) -> set[int]:
        """The key words that some texts have, in any form."""
        key_words: set[int] = set()
        for text in texts:
            for alternative in self._alternatives_in(text):
                key_words |= self._words_of(alternative)
        return key_words

    def _is_part_of_a_term(self, words_in_name: set[int]) -> bool:
        """Whether the words belong to a longer term: "wall advantage" is not about a wall's row."""
        return any(
            words_in_name < self._words_of(alternative)
            for alternative in self._expanded.alternatives
            if not alternative.is_slang
        )

    def _has_whole_name(self, first_cell: str) -> bool:
        stems: set[str] = set()
        for alternative in self._alternatives_in(first_cell):
            stems.update(alternative.stems)
        return any(stems.issuperset(name) for name in names_in(first_cell))

    def _columns_asked_for(self, table: Table, words_in_name: set[int]) -> tuple[int, ...]:
        """The columns whose headings have the most of the other key words."""
        counts = [len(self._words_in(heading) - words_in_name) for heading in table.header]
        return tuple(column for column, count in enumerate(counts) if 0 < count == max(counts))
