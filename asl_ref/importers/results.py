"""What reading a source's files gives: its entries, its pictures, and all that looks wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from asl_ref.citations.ids import Scheme
from asl_ref.importers.lines import Line
from asl_ref.library.entries import Block, Entry

MAX_ENTRIES = 100_000


@dataclass(frozen=True)
class Doubt:
    """A sign that an entry may not read as the book does."""

    # Empty if it is of the whole file, or of text that is in no entry.
    id: str
    # The name of the check that found it, such as "numbering".
    check: str
    reason: str
    # Its place in the file, such as "page 12" or "line 340".
    where: str = ""
    pdf_page: int | None = None


@dataclass(frozen=True)
class ParsedFile:
    """The entries of one file, in its order, and what the audit needs to know of the file."""

    name: str
    entries: list[Entry]
    warnings: list[str] = field(default_factory=list)
    duplicates: list[str] = field(default_factory=list)
    # The lines that are in no entry.
    skipped: Sequence[Line] = ()
    edition: str = ""
    empty_pages: tuple[int, ...] = ()
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    # Where each entry starts, such as "page 12".
    places: Mapping[str, str] = field(default_factory=dict)
    # The ids whose heading was a range.
    ranges: Sequence[str] = ()
    # As a `Document` has them.
    raw_text: Sequence[str] = field(default=(), repr=False)
    set_aside: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)
    # The line of each block of an entry, if the file is in the corpus's own format.
    block_lines: Mapping[tuple[str, Block], int] = field(default_factory=dict)


@dataclass(frozen=True)
class ParsedSource:
    """What was read from the files of one source."""

    entries: list[Entry]
    scheme: Scheme
    warnings: list[str]
    skipped_lines: int
    # How many rules each chapter has. A book without chapters has the one chapter "".
    chapters: dict[str, int] = field(default_factory=dict)
    # Rules that the outline expects among those that were read.
    missing: tuple[str, ...] = ()
    duplicates: tuple[str, ...] = ()
    empty_pages: tuple[int, ...] = ()
    # Each citing entry, with the id that leads nowhere.
    dead_citations: tuple[tuple[str, str], ...] = ()
    edition: str = ""
    skipped_at: str = ""
    # The file and line of each block that was written in the corpus's own format.
    places: dict[tuple[str, Block], tuple[str, int]] = field(default_factory=dict)
    # The bytes of each figure's picture, by its name: its SHA-256 and its extension.
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)
    doubts: tuple[Doubt, ...] = ()
    # The checks that could be made, and why each of the others could not.
    checks_made: tuple[str, ...] = ()
    checks_not_made: dict[str, str] = field(default_factory=dict)
    # How many of the files' words were "kept", "furniture", "struck" or "left out".
    words: dict[str, int] = field(default_factory=dict)
