"""Find the table rows that a query names, such as the terrain in "stone building TEM".

A row's names are in its first cell: "Wreck or AFV" has two. A query names a row if it has some
words of a name, and the table has all of the query's words. In a chart or a user's table, a whole
name needs only half of them.
"""

from collections.abc import Callable
from typing import NamedTuple

from asl_ref.library.entries import BUNDLED, Table
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.snapshot import Snapshot
from asl_ref.search.index import Index
from asl_ref.search.pattern import Pattern, Reading
from asl_ref.search.results import RowHit
from asl_ref.search.tokenizer import names, words

MOST_ROWS = 4
# A longer question names things in passing.
MOST_KEY_WORDS = 8


class _Match(NamedTuple):
    hit: RowHit
    # The query's words that are in the row's name, and whether they are all of that name.
    naming: frozenset[int]
    whole: bool
    # The number of the query's words that the table has.
    explained: int

    @property
    def merit(self) -> tuple[int, bool, bool]:
        """Of equals, the chart that is all about such rows comes before a table of modifiers."""
        return self.explained, self.hit.entry.kind == "chart", self.whole


def named_rows(
    pattern: Pattern, snapshot: Snapshot, index: Index, admits: Callable[[int], bool]
) -> list[RowHit]:
    """The rows that a pattern names best."""
    if len(pattern.key_words) > MOST_KEY_WORDS:
        return []
    named = {(*at,) for stem in pattern.stems for at in index.row_names.get(stem, ())}
    places = sorted(named, key=lambda at: (index.documents.orders[index.numbers[at[0]]], at))
    entries = {key: snapshot[key] for key in {key for key, _, _ in places}}
    matches = [
        match
        for key, block, row in places
        if (match := _match(pattern, entries[key], block, row, index))
        and admits(index.numbers[key])
    ]
    best = [each for each in matches if not any(_outdoes(other, each) for other in matches)]
    best.sort(key=lambda each: (each.explained, len(each.naming), each.merit), reverse=True)
    return [each.hit for each in best[:MOST_ROWS]]


def answers_a_question(row: RowHit) -> bool:
    """A question gets a chart's or a user's row, or one whose column it asks for."""
    return row.entry.kind == "chart" or row.origin != BUNDLED or bool(row.columns)


def _outdoes(one: _Match, other: _Match) -> bool:
    """For "road" the row Road outdoes Sunken road, and for "sunken road" it is outdone."""
    if one.naming == other.naming:
        return one.merit > other.merit
    return one.naming > other.naming


def _match(
    pattern: Pattern, entry: LinkedEntry, block: int, row: int, index: Index
) -> _Match | None:
    table = entry.blocks[block]
    assert isinstance(table, Table)
    cells, wanted = table.rows[row], set(pattern.key_words)

    def said(text: str) -> list[Reading]:
        terms = index.thesaurus.places(words(text, pattern.stems))
        return [each for each in pattern.readings if each.term in terms]

    def covered(text: str) -> set[int]:
        return {number for each in said(text) for number in range(each.first, each.last)} & wanted

    in_name, naming = said(cells[0]), covered(cells[0])
    in_header = covered("\n\n".join(table.header))
    # "fire" is a terrain, but in "MG fire" it is the word of the column "TEM vs direct fire".
    if not naming or (naming <= in_header and naming != wanted) or _is_split(pattern, naming):
        return None
    spoken = {stem for each in in_name for stem in each.stems}
    whole = any(spoken.issuperset(name) for name in names(cells[0]))
    around = "\n\n".join([entry.title, table.caption, *cells])
    explained = len(naming | in_header | covered(around))
    # The names of modifiers are everyday words of the game, which many a question holds.
    sought = whole and (entry.kind == "chart" or table.source)
    # Nor is a modifier's row wanted for a word that is only related to its name.
    own = any(not each.slang for each in in_name)
    if explained < len(wanted) / (2 if sought else 1) or not (sought or own):
        return None
    asked = [len(covered(heading) - naming) for heading in table.header]
    columns = tuple(n for n, count in enumerate(asked) if count and count == max(asked))
    hit = RowHit(entry, table.source or BUNDLED, table.caption, table.header, cells, columns)
    return _Match(hit, frozenset(naming), whole, explained)


def _is_split(pattern: Pattern, naming: set[int]) -> bool:
    """Whether the name is only a part of a term: "wall advantage" is not about the wall's row."""
    return any(
        naming < set(range(first, last)) & set(pattern.key_words)
        for first, last, _, slang in pattern.readings
        if not slang
    )
