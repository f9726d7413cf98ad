"""The public classes of a search's result."""

from dataclasses import dataclass

from asl_ref.library.linked import LinkedEntry


@dataclass(frozen=True)
class Passage:
    """Plain text of an entry, with the spans of it that match, in characters."""

    text: str
    # "bundled", or the name of the source that it is from.
    origin: str
    highlights: tuple[tuple[int, int], ...]
    # "text", a key "point", the "summary" under an import, a table's "row", the topics that the
    # rule "also" covers, or the reason of a "link".
    part: str


@dataclass(frozen=True)
class Ruling:
    """A question of the user's Q&A with its answer, or an erratum, whose question is empty."""

    id: str
    question: str
    answer: str
    # The name of its source.
    origin: str
    pdf_page: int | None = None


@dataclass(frozen=True)
class Hit:
    """An entry that was found, with its best passage."""

    entry: LinkedEntry
    snippet: str
    # The layer that the snippet is from: "bundled" for a summary, or a source's name.
    origin: str
    # The spans of the snippet that match, in characters.
    highlights: tuple[tuple[int, int], ...]
    # Why it was found. The query "named" its id, or is an id that it "cites"; it has the query as
    # a "phrase", "all" of its words, or "some"; or it is a ruling that nearly "repeats" the query.
    match: str
    score: float
    # What the snippet is, as a passage's `part`.
    part: str = "text"
    # Under a question's first hits, the next best passages.
    more: tuple[Passage, ...] = ()
    # The Q&A on this rule that match best. A hit that is a ruling has itself.
    rulings: tuple[Ruling, ...] = ()
    # All errata on this rule, whether they match or not.
    errata: tuple[Ruling, ...] = ()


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
    # Whether the query was read as prose, which has no operators.
    is_question: bool = False
    # Whether its quotes, AND or NOT left nothing, so that these are the hits of its words alone.
    loosened: bool = False
