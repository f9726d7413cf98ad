"""Turn a user's files into the entries of one source, with all that looks wrong in them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from asl_ref.citations.ids import RuleId, detect_scheme, split_example
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.errors import AslRefError, either, listed
from asl_ref.importers.corpus_format import is_corpus_format, read_corpus_format
from asl_ref.importers.decoding import is_pdf
from asl_ref.importers.hyphens import Lexicon
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.results import MAX_ENTRIES, ParsedSource
from asl_ref.importers.segmenter import Segments, segment
from asl_ref.library.books import Book
from asl_ref.library.cache import Progress, no_progress
from asl_ref.library.entries import ATTACHED_KINDS, Entry, plain_text
from asl_ref.library.markdown import Fault
from asl_ref.library.problems import Problem

# So many rules make a book, and so many dead citations get a suggestion.
_BOOK, _ADVISED = 50, 500


def read_source(
    inputs: Sequence[InputFile],
    book: Book,
    bundled: Sequence[Entry],
    chapter: str | None,
    progress: Progress = no_progress,
    *,
    figures: bool = True,
) -> ParsedSource:
    """Read files as rules of a book, whose bundled entries are the guide to ids and spelling."""
    outline, read = book.outline(bundled), ParsedSource([], book.scheme, [], 0)
    spelling = [f"{entry.title} {plain_text(entry.blocks)}" for entry in bundled]
    spelling += [f"{term} {expansion}" for term, expansion, _, _ in book.vocabulary]
    entries: dict[str, Entry] = {}
    for file, each in enumerate(inputs):
        found = _written(each, read) or _segmented(each, outline, chapter, spelling, progress)
        for entry in found.entries:
            if entry.blocks and entries.get(entry.id, entry).blocks not in ((), entry.blocks):
                found.duplicates.append(entry.id)
                found.warnings.append(f"{entry.id} is also in {each.name}, whose text is kept.")
            if entry.blocks or entry.id not in entries:
                entries[entry.id] = replace(entry, file=file)
        read = replace(
            read,
            warnings=read.warnings + found.warnings,
            skipped_lines=read.skipped_lines + found.skipped,
            skipped_at="; ".join(filter(None, [read.skipped_at, found.skipped_at])),
            duplicates=tuple(dict.fromkeys([*read.duplicates, *found.duplicates])),
            empty_pages=(*read.empty_pages, *found.empty_pages),
            edition=read.edition or found.edition,
        )
    if len(entries) > MAX_ENTRIES:
        raise AslRefError(f"A source holds at most {MAX_ENTRIES:,} entries. Split the file.")
    scheme = book.scheme if bundled else detect_scheme(filter(None, map(RuleId.parse, entries)))
    read = replace(read, entries=list(entries.values()), scheme=scheme)
    return _with_findings(read, replace(book, scheme=scheme), bundled)


def _written(file: InputFile, read: ParsedSource) -> Segments | None:
    """The entries of a file in the corpus's own format, with the place of each block."""
    if is_pdf(file.data) or not is_corpus_format(text := file.text()):
        return None
    written, faults = read_corpus_format(text)
    for each in written:
        if each.entry.kind in ATTACHED_KINDS:
            faults.append(Fault(each.line, "import rulings and notes as plain text, with --kind"))
        for block, line in zip(each.entry.blocks, each.block_lines, strict=True):
            read.places[each.entry.id, block] = file.name, line
    if faults:
        problem = Problem(file.name, *faults[0])
        raise AslRefError(f"{problem}. Nothing was imported: correct the file, and try again.")
    return Segments([each.entry for each in written]) if written else None


def _segmented(
    file: InputFile,
    outline: Outline,
    chapter: str | None,
    spelling: Sequence[str],
    progress: Progress,
) -> Segments:
    document = file.document(progress)
    if not document.lines:
        raise AslRefError(f"{file.name} is empty. Paste the rules into it, and save it.")
    lexicon = Lexicon(["\n".join(line.text for line in document.lines), "\n".join(spelling)])
    found = segment(document.lines, file.name, outline, chapter, lexicon)
    if not any(entry.blocks for entry in found.entries):
        raise AslRefError(
            f"{file.name} holds no rule with a text. Each rule must start a line with its "
            'number, as in "A11.19 CONCEALMENT: The text".'
        )
    found.empty_pages = document.empty_pages
    if document.damaged_pages:
        pages = listed(list(map(str, document.damaged_pages)))
        found.warnings.insert(0, f"These pages of {file.name} are damaged: {pages}.")
    elif document.empty_pages:
        pages = listed(list(map(str, document.empty_pages)))
        found.warnings.insert(0, f"These pages of {file.name} gave no text: {pages}.")
    return found


def _with_findings(read: ParsedSource, book: Book, bundled: Sequence[Entry]) -> ParsedSource:
    """What the outline says is missing or wrong. Nothing is ever renumbered."""
    own = [entry for entry in read.entries if entry.kind not in ATTACHED_KINDS]
    rules = [entry for entry in own if entry.kind == "rule" and RuleId.parse(entry.id)]
    # A book that is not bundled is known by this file alone, if that is more than an excerpt.
    whole = replace(book, complete=("",)) if not bundled and len(rules) >= _BOOK else book
    before, after = book.outline(bundled), whole.outline([*bundled, *own])
    held = {entry.id for entry in own}
    missing, warnings, dead = _missing(held, bundled), [], []
    if missing:
        warnings.append(f"The outline expects rules that were not found: {listed(missing)}.")

    def meant(local: str) -> str:
        known = before if bundled else after
        nearest = known.transposed(local) or known.nearest(local)
        return f" Did you mean {either(nearest)}?" if nearest else ""

    for entry in own:
        rule = split_example(entry.id)[0]
        # In a chapter that is known only in part, a new rule under its parent is no typo.
        placed = entry.chapter not in book.complete and (
            entry.kind == "section" or after.parent(rule) in held
        )
        if entry.chapter in before.chapters and before.is_mistake(rule) and not placed:
            warnings.append(
                f"{rule} is not a known rule, and is kept as it is written.{meant(rule)}"
            )
        cited = scan(plain_text(entry.blocks), after, entry.chapter)
        for local in dict.fromkeys(end for each in cited for end in (each.id, each.until) if end):
            if after.is_mistake(local):
                dead.append((entry.id, local))
                advice = meant(local) if len(dead) <= _ADVISED else ""
                warnings.append(f"{entry.id} cites {local}, which is not a known rule.{advice}")
    return replace(
        read,
        warnings=warnings + read.warnings,
        chapters=dict(sorted(Counter(entry.chapter or "" for entry in rules).items())),
        missing=tuple(missing),
        dead_citations=tuple(dead),
    )


def _missing(held: set[str], bundled: Sequence[Entry]) -> list[str]:
    """The known rules that are lacking from a book, chapter or section that is mostly there."""
    known = [entry.id for entry in bundled if entry.kind == "rule"]
    groups = defaultdict(list)
    for local in known:
        for whole in {"", local[0], local.partition(".")[0]}:
            groups[whole].append(local)
    expected = {
        local
        for ids in groups.values()
        if 2 * len(held.intersection(ids)) >= max(len(ids), 10)
        for local in ids
    }
    return [local for local in known if local in expected and local not in held]
