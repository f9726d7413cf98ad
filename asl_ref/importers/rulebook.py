"""Turn files of rules into the entries of one source, with all that looks wrong in them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from asl_ref.citations.ids import RuleId, detect_scheme
from asl_ref.errors import AslRefError, listed
from asl_ref.importers.audit.checks import AuditedBook
from asl_ref.importers.audit.known_ids import compare_with_known_ids
from asl_ref.importers.audit.run import audit, with_doubts
from asl_ref.importers.corpus_format import parse_corpus_file
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.results import MAX_ENTRIES, Doubt, ParsedFile, ParsedSource
from asl_ref.importers.rule_file import ImportSettings, parse_file
from asl_ref.library.books import Book
from asl_ref.library.entries import Block, Entry, Figure, plain_text


def read_rules(
    inputs: Sequence[InputFile], book: Book, bundled: Sequence[Entry], settings: ImportSettings
) -> ParsedSource:
    """Read files as rules of a book, whose bundled entries are the guide to ids and spelling.

    >>> file = InputFile("-", "paste", b"1.1 TOLLS: Pay one.\\n1.3 DEBTS: Lose a town.")
    >>> source = read_rules([file], Book("mine", "Mine"), (), ImportSettings())
    >>> [entry.id for entry in source.entries], source.doubts[0].reason
    (['1.1', '1.3'], "No 1.2 was found after it, and it may hold that rule's text.")
    """
    outline, known_text = book.outline(bundled), _known_text(book, bundled)
    files = [
        parse_corpus_file(file) or parse_file(file, outline, settings, known_text)
        for file in inputs
    ]
    entries = _merge_entries(files)
    if not bundled:
        rules = filter(None, (RuleId.parse(entry.id) for entry in entries))
        book = replace(book, scheme=detect_scheme(rules))
        outline = book.outline(bundled)
    settings.progress("Checking the rules", 0, 2)
    comparison = compare_with_known_ids(entries, book, bundled)
    settings.progress("Checking the rules", 1, 2)
    ranges = [entry_id for file in files for entry_id in file.ranges]
    result = audit(files, AuditedBook(entries, outline, comparison.missing, ranges))
    settings.progress("Checking the rules", 2, 2)
    source = _gather_files(files, with_doubts(entries, result.doubts), book)
    return replace(
        source,
        warnings=[*comparison.warnings, *source.warnings, *_doubt_warnings(result.doubts)],
        missing=tuple(comparison.missing),
        dead_citations=tuple(comparison.dead_citations),
        doubts=tuple(result.doubts),
        checks_made=tuple(result.made),
        checks_not_made=result.not_made,
        words=result.words,
    )


def _known_text(book: Book, bundled: Sequence[Entry]) -> str:
    texts = [f"{entry.title} {plain_text(entry.blocks)}" for entry in bundled]
    texts += [f"{definition.term} {definition.expansion}" for definition in book.vocabulary]
    return "\n".join(texts)


def _merge_entries(files: Sequence[ParsedFile]) -> list[Entry]:
    """The entries of all the files. Of two texts for one id the later stays, with a warning."""
    entries: dict[str, Entry] = {}
    for number, file in enumerate(files):
        for entry in file.entries:
            earlier = entries.get(entry.id)
            if earlier and not entry.blocks:
                continue
            if earlier and earlier.blocks and earlier.blocks != entry.blocks:
                file.duplicates.append(entry.id)
                file.warnings.append(f"{entry.id} is also in {file.name}, whose text is kept.")
            entries[entry.id] = replace(entry, file=number)
    if len(entries) > MAX_ENTRIES:
        raise AslRefError(f"A source holds at most {MAX_ENTRIES:,} entries. Split the file.")
    return list(entries.values())


def _gather_files(files: Sequence[ParsedFile], entries: list[Entry], book: Book) -> ParsedSource:
    """The source of these entries, with all that was noted while its files were read."""
    rules = [entry for entry in entries if entry.kind == "rule" and RuleId.parse(entry.id)]
    rules_by_chapter = Counter(rule.chapter or "" for rule in rules)
    duplicates = [entry_id for file in files for entry_id in file.duplicates]
    places: dict[tuple[str, Block], tuple[str, int]] = {}
    for file in files:
        places.update({block: (file.name, line) for block, line in file.block_lines.items()})
    return ParsedSource(
        entries=entries,
        scheme=book.scheme,
        warnings=[warning for file in files for warning in file.warnings],
        skipped_lines=sum(len(file.skipped) for file in files),
        skipped_at="; ".join(_skipped_at(file) for file in files if file.skipped),
        chapters=dict(sorted(rules_by_chapter.items())),
        duplicates=tuple(dict.fromkeys(duplicates)),
        empty_pages=tuple(page for file in files for page in file.empty_pages),
        edition=next((file.edition for file in files if file.edition), ""),
        places=places,
        pictures=_used_pictures(files, entries),
    )


def _used_pictures(files: Sequence[ParsedFile], entries: Sequence[Entry]) -> dict[str, bytes]:
    blocks = [block for entry in entries for block in entry.blocks]
    used = {block.picture for block in blocks if isinstance(block, Figure)}
    return {name: data for file in files for name, data in file.pictures.items() if name in used}


def _skipped_at(file: ParsedFile) -> str:
    """Where a file's skipped lines are, such as "page 1, 6"."""
    unit = "page" if file.skipped[0].page else "line"
    numbers = dict.fromkeys(str(line.page or line.number) for line in file.skipped)
    return f"{unit} {listed(list(numbers))}"


def _doubt_warnings(doubts: Sequence[Doubt]) -> list[str]:
    warnings = [doubt.reason for doubt in doubts if not doubt.id]
    doubted = {doubt.id: f"{doubt.id} ({doubt.where})" for doubt in doubts if doubt.id}
    if doubted:
        names = listed(list(doubted.values()))
        warnings.append(f"These may not read as your book does, and are marked: {names}.")
    return warnings
