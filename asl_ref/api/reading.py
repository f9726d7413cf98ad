"""Turn a user's files into the entries of one source, with all that looks wrong in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from asl_ref.api.inputs import Input
from asl_ref.citations.ids import RuleId, Scheme, detect_scheme, split_example
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.errors import AslRefError, either
from asl_ref.importers.hyphens import Lexicon
from asl_ref.importers.segmenter import segment
from asl_ref.library.books import Book
from asl_ref.library.cache import Progress, no_progress
from asl_ref.library.entries import Block, Entry, plain_text

MAX_ENTRIES = 100_000


@dataclass(frozen=True)
class Reading:
    """What was read from the files of one source."""

    inputs: Sequence[Input]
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
    # The file and line of each block that was written in the corpus's own format.
    places: dict[tuple[str, Block], tuple[str, int]] = field(default_factory=dict)


def read_source(
    inputs: Sequence[Input],
    book: Book,
    bundled: Sequence[Entry],
    chapter: str | None,
    progress: Progress = no_progress,
) -> Reading:
    """Read files as rules of a book, whose bundled entries are the guide to ids and spelling."""
    outline = book.outline(bundled)
    entries: dict[str, Entry] = {}
    warnings, skipped = [], 0
    for each in inputs:
        lines = each.document(progress).lines
        if not lines:
            raise AslRefError(f"{each.name} is empty. Paste the rules into it, and save it.")
        spelling = [f"{entry.title} {plain_text(entry.blocks)}" for entry in bundled]
        spelling += [f"{term} {expansion}" for term, expansion, _, _ in book.vocabulary]
        lexicon = Lexicon(["\n".join(line.text for line in lines), "\n".join(spelling)])
        found = segment(lines, each.name, outline, chapter, lexicon)
        if not found.entries:
            raise AslRefError(
                f"{each.name} holds no rule with a text. Each rule must start a line with its "
                'number, as in "A11.19 CONCEALMENT: The text".'
            )
        warnings += found.warnings
        warnings += [
            f"{entry.id} is also in {each.name}, whose text is kept."
            for entry in found.entries
            if entries.get(entry.id, entry) != entry
        ]
        entries |= {entry.id: entry for entry in found.entries}
        skipped += found.skipped
    if len(entries) > MAX_ENTRIES:
        raise AslRefError(f"A source holds at most {MAX_ENTRIES:,} entries. Split the file.")
    read = list(entries.values())
    scheme = book.scheme if bundled else detect_scheme(filter(None, map(RuleId.parse, entries)))
    warnings = [*_doubts(read, outline, book.outline([*bundled, *read])), *warnings]
    return Reading(inputs, read, scheme, warnings, skipped)


def _doubts(entries: Sequence[Entry], before: Outline, after: Outline) -> Iterator[str]:
    """Ids and citations that the outline says are wrong. None is ever renumbered."""

    def meant(local: str) -> str:
        nearest = before.transposed(local) or before.nearest(local)
        return f" Did you mean {either(nearest)}?" if nearest else ""

    for entry in entries:
        if before.is_mistake(rule := split_example(entry.id)[0]):
            yield f"{rule} is not a known rule, and is kept as it is written.{meant(rule)}"
        cited = scan(plain_text(entry.blocks), after, entry.chapter)
        for local in dict.fromkeys(end for each in cited for end in (each.id, each.until) if end):
            if after.is_mistake(local):
                yield f"{entry.id} cites {local}, which is not a known rule.{meant(local)}"
