"""Turn a user's files into the entries of one source, with all that looks wrong in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from asl_ref.citations.ids import RuleId, detect_scheme
from asl_ref.errors import AslRefError, listed
from asl_ref.importers.audit import checks, outline
from asl_ref.importers.audit.verdict import audit, marked
from asl_ref.importers.corpus_format import parse_corpus_file
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.results import MAX_ENTRIES, Doubt, ParsedFile, ParsedSource
from asl_ref.importers.stages import parse_file
from asl_ref.library.books import Book
from asl_ref.library.cache import Progress, no_progress
from asl_ref.library.entries import Entry, Figure, plain_text


def read_source(
    inputs: Sequence[InputFile],
    book: Book,
    bundled: Sequence[Entry],
    chapter: str | None,
    progress: Progress = no_progress,
    *,
    figures: bool = True,
) -> ParsedSource:
    """Read files as rules of a book, whose bundled entries are the guide to ids and spelling.

    >>> file = InputFile("-", "paste", b"1.1 TOLLS: Pay one.\\n1.3 DEBTS: Lose a town.")
    >>> read = read_source([file], Book("mine", "Mine"), (), None)
    >>> [entry.id for entry in read.entries], read.doubts[0].reason
    (['1.1', '1.3'], "No 1.2 was found after it, and it may hold that rule's text.")
    """
    known, spelling = book.outline(bundled), "\n".join(_spelling(book, bundled))
    files = [
        parse_corpus_file(each)
        or parse_file(each, known, chapter, spelling, progress, figures=figures)
        for each in inputs
    ]
    entries = _merged(files)
    scheme = book.scheme if bundled else detect_scheme(filter(None, map(RuleId.parse, entries)))
    book, held = replace(book, scheme=scheme), list(entries.values())
    progress("Checking the rules", 0, 2)
    findings = outline.compare(held, book, bundled)
    progress("Checking the rules", 1, 2)
    ranges = [local for file in files for local in file.ranges]
    checked = audit(files, checks.Book(held, book.outline(bundled), findings.missing, ranges))
    progress("Checking the rules", 2, 2)
    used = {x.picture for entry in held for x in entry.blocks if isinstance(x, Figure)}
    rules = Counter(x.chapter or "" for x in held if x.kind == "rule" and RuleId.parse(x.id))
    own_warnings = [warning for file in files for warning in file.warnings]
    return ParsedSource(
        marked(held, checked.doubts),
        scheme,
        [*findings.warnings, *own_warnings, *_doubt_warnings(checked.doubts)],
        sum(len(file.skipped) for file in files),
        chapters=dict(sorted(rules.items())),
        missing=tuple(findings.missing),
        duplicates=tuple(dict.fromkeys(local for file in files for local in file.duplicates)),
        empty_pages=tuple(page for file in files for page in file.empty_pages),
        dead_citations=tuple(findings.dead_citations),
        edition=next((file.edition for file in files if file.edition), ""),
        skipped_at="; ".join(filter(None, map(_skipped_at, files))),
        places={key: (x.name, line) for x in files for key, line in x.block_lines.items()},
        pictures={name: data for x in files for name, data in x.pictures.items() if name in used},
        doubts=tuple(checked.doubts),
        checks_made=tuple(checked.made),
        checks_not_made=checked.not_made,
        words=checked.words,
    )


def _spelling(book: Book, bundled: Sequence[Entry]) -> Iterator[str]:
    yield from (f"{entry.title} {plain_text(entry.blocks)}" for entry in bundled)
    yield from (f"{each.term} {each.expansion}" for each in book.vocabulary)


def _merged(files: Sequence[ParsedFile]) -> dict[str, Entry]:
    """The entries of all the files by id. Of two texts the later stays, with a warning."""
    entries: dict[str, Entry] = {}
    for number, file in enumerate(files):
        for entry in file.entries:
            if entry.blocks and entries.get(entry.id, entry).blocks not in ((), entry.blocks):
                file.duplicates.append(entry.id)
                file.warnings.append(f"{entry.id} is also in {file.name}, whose text is kept.")
            if entry.blocks or entry.id not in entries:
                entries[entry.id] = replace(entry, file=number)
    if len(entries) > MAX_ENTRIES:
        raise AslRefError(f"A source holds at most {MAX_ENTRIES:,} entries. Split the file.")
    return entries


def _skipped_at(file: ParsedFile) -> str:
    places = dict.fromkeys(str(line.page or line.number) for line in file.skipped)
    return f"{'page' if file.skipped[0].page else 'line'} {listed([*places])}" if places else ""


def _doubt_warnings(doubts: Sequence[Doubt]) -> Iterator[str]:
    yield from (doubt.reason for doubt in doubts if not doubt.id)
    if named := {each.id: f"{each.id} ({each.where})" for each in doubts if each.id}:
        yield f"These may not read as your book does, and are marked: {listed([*named.values()])}."
