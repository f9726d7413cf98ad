"""Run every check, and say which of them could be made."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from asl_ref.importers.audit import checks
from asl_ref.importers.audit.checks import AuditedBook, CannotCheckError, DoubtedEntry
from asl_ref.importers.audit.words import LostPassage, account_for_words
from asl_ref.importers.results import Doubt, ParsedFile
from asl_ref.library.entries import Entry

CHECKS: dict[str, Callable[[AuditedBook], Iterator[DoubtedEntry]]] = {
    "numbering": checks.check_numbering,
    "headings": checks.check_headings,
    "lengths": checks.check_lengths,
    "sentences": checks.check_sentences,
    "citations": checks.check_citations,
}
_MOST_DOUBTS_ON_ENTRY = 3


@dataclass
class Audit:
    """What the checks found."""

    doubts: list[Doubt] = field(default_factory=list)
    # The names of the checks that were made, and why each of the others was not.
    made: list[str] = field(default_factory=list)
    not_made: dict[str, str] = field(default_factory=dict)
    # How many of the files' words were "kept", "furniture", "struck" or "left out".
    words: dict[str, int] = field(default_factory=dict)


def audit(files: Sequence[ParsedFile], book: AuditedBook) -> Audit:
    """Check each file's entries against its own words, and then the `book` that they make.

    Entries 1.1 and 1.3, of which the first ends "may cross up to the", give two doubts of 1.1.
    """
    # A file in the corpus's own format has no raw text.
    files = [file for file in files if file.raw_text]
    if not files:
        return Audit(not_made=dict.fromkeys(["words", *CHECKS], "it is read as it is written"))
    result = Audit(made=["words"])
    places: dict[str, str] = {}
    for file in files:
        _check_words(file, result)
        places.update(file.places)
    pages = {entry.id: entry.pdf_page for entry in book.entries}
    for name, check in CHECKS.items():
        try:
            doubted = list(check(book))
        except CannotCheckError as error:
            result.not_made[name] = str(error)
            continue
        result.made.append(name)
        for entry_id, reason in doubted:
            where = places.get(entry_id, "")
            result.doubts.append(Doubt(entry_id, name, reason, where, pages.get(entry_id)))
    return result


def _check_words(file: ParsedFile, result: Audit) -> None:
    counts, lost_passages = account_for_words(file.raw_text, file.entries, file.set_aside)
    for fate, count in counts.items():
        result.words[fate] = result.words.get(fate, 0) + count
    result.doubts += [_doubt_of_lost_passage(passage, file) for passage in lost_passages]
    if counts["left out"] > max(50, counts["kept"] / 4):
        reason = f"{counts['left out']:,} words of {file.name} are in no entry."
        result.doubts.append(Doubt("", "words", reason))


def _doubt_of_lost_passage(passage: LostPassage, file: ParsedFile) -> Doubt:
    quoted = " ".join(passage.text.split()[:8])[:100]
    reason = f"Words of the file were left out near here: “{quoted}…”."
    if not any(entry.pdf_page for entry in file.entries):
        return Doubt(passage.after, "words", reason, file.places.get(passage.after, ""))
    page = passage.part + 1
    return Doubt(_entry_near(page, passage.after, file), "words", reason, f"page {page}", page)


def _entry_near(page: int, guess: str, file: ParsedFile) -> str:
    """The guessed id if its entry is on a page or just before, else the one that runs onto it."""
    so_far = [entry for entry in file.entries if (entry.pdf_page or 0) <= page]
    on_page = [entry for entry in so_far if entry.pdf_page == page]
    if any(entry.id == guess for entry in (*on_page, *so_far[-60:])):
        return guess
    earlier = [entry for entry in so_far if entry.pdf_page != page]
    if earlier:
        return earlier[-1].id
    return on_page[0].id if on_page else ""


def with_doubts(entries: Sequence[Entry], doubts: Sequence[Doubt]) -> list[Entry]:
    """The entries with their doubts, so that a reader is told of them."""
    reasons = defaultdict(list)
    for doubt in doubts:
        reasons[doubt.id].append(doubt.reason)
    result = []
    for entry in entries:
        if entry.id in reasons:
            entry = replace(entry, doubts=tuple(reasons[entry.id][:_MOST_DOUBTS_ON_ENTRY]))
        result.append(entry)
    return result
