"""What a search gives."""

from dataclasses import dataclass

from asl_ref.library.linked import LinkedEntry


@dataclass(frozen=True)
class Hit:
    """An entry that was found, with its best passage."""

    entry: LinkedEntry
    snippet: str
    # The layer that the snippet is from: "bundled" for a summary, or a source's name.
    origin: str
    # The spans of the snippet that match, in characters.
    highlights: tuple[tuple[int, int], ...]
    # Why it was found: "named", "cites", "phrase", "all" or "some".
    match: str
    score: float


@dataclass(frozen=True)
class RowHit:
    """A row of a table that the query names."""

    # The entry that holds the table.
    entry: LinkedEntry
    # "bundled", or the name of the source that the table is from.
    origin: str
    caption: str
    header: tuple[str, ...]
    cells: tuple[str, ...]
    # The numbers of the columns that the query asks for, if it names any.
    columns: tuple[int, ...]


@dataclass(frozen=True)
class SectionCount:
    """How many hits of a broad query stand in one section."""

    id: str
    title: str
    count: int


@dataclass(frozen=True)
class SearchResult:
    """The best hits, and how many there are in all."""

    query: str
    total: int
    hits: tuple[Hit, ...]
    # Likelier queries, if a word or an id of this one is not in the library.
    suggestions: tuple[str, ...] = ()
    # Whether the hits are those of the first suggestion.
    corrected: bool = False
    rows: tuple[RowHit, ...] = ()
    # For a broad query, the sections with the most hits.
    sections: tuple[SectionCount, ...] = ()
