"""Run every check, and say which of them could be made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from asl_ref.importers.audit import checks
from asl_ref.importers.audit.words import LostPassage, account
from asl_ref.importers.results import Doubt, ParsedFile
from asl_ref.library.entries import Entry

CHECKS: dict[str, Callable[[checks.Book], Iterator[checks.Finding]]] = {
    "numbering": checks.numbering,
    "headings": checks.buried_headings,
    "lengths": checks.lengths,
    "sentences": checks.sentences,
    "citations": checks.citations,
}


@dataclass
class Audit:
    """What the checks found."""

    doubts: list[Doubt] = field(default_factory=list)
    made: list[str] = field(default_factory=list)
    not_made: dict[str, str] = field(default_factory=dict)
    words: dict[str, int] = field(default_factory=dict)


def audit(files: Sequence[ParsedFile], book: checks.Book) -> Audit:
    """Check each file's entries against its own words, and then the `book` that they make.

    Entries 1.1 and 1.3, of which the first ends "may cross up to the", give two doubts of 1.1.
    """
    result = Audit()
    places = {local: where for file in files for local, where in file.places.items()}
    read = [file for file in files if file.raw_text]
    for file in read:
        counts, lost = account(file.raw_text, file.entries, file.set_aside)
        result.words = {kind: result.words.get(kind, 0) + n for kind, n in counts.items()}
        result.doubts += [_lost_doubt(each, file) for each in lost]
        if counts["left out"] > max(50, counts["kept"] / 4):
            reason = f"{counts['left out']:,} words of {file.name} are in no entry."
            result.doubts.append(Doubt("", "words", reason))
    if not read:
        result.not_made = dict.fromkeys(["words", *CHECKS], "it is read as it is written")
        return result
    result.made.append("words")
    pages = {entry.id: entry.pdf_page for entry in book.entries}
    for name, check in CHECKS.items():
        try:
            found = list(check(book))
        except checks.CannotCheckError as error:
            result.not_made[name] = str(error)
            continue
        result.made.append(name)
        result.doubts += [Doubt(x, name, why, places.get(x, ""), pages.get(x)) for x, why in found]
    return result


def _lost_doubt(lost: LostPassage, file: ParsedFile) -> Doubt:
    quoted = " ".join(lost.text.split()[:8])[:100]
    reason = f"Words of the file were left out near here: “{quoted}…”."
    if not any(entry.pdf_page for entry in file.entries):
        return Doubt(lost.after, "words", reason, file.places.get(lost.after, ""))
    page = lost.part + 1
    reached = [entry for entry in file.entries if (entry.pdf_page or 0) <= page]
    near = {entry.id for entry in reached if entry.pdf_page == page} | {x.id for x in reached[-60:]}
    earlier = [entry.id for entry in reached if entry.pdf_page != page] or [
        x.id for x in reached[:1]
    ]
    local = lost.after if lost.after in near else "".join(earlier[-1:])
    return Doubt(local, "words", reason, f"page {page}", page)


def marked(entries: Sequence[Entry], doubts: Sequence[Doubt]) -> list[Entry]:
    """The entries with their doubts, so that a reader is told of them."""
    reasons: Mapping[str, list[str]] = {doubt.id: [] for doubt in doubts}
    for doubt in doubts:
        reasons[doubt.id].append(doubt.reason)
    return [replace(x, doubts=(*reasons[x.id][:3],)) if x.id in reasons else x for x in entries]
