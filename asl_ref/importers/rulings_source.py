"""Turn a user's Q&A, errata or notes into the attached items of one source."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from asl_ref.citations.ids import RuleId
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, Retry, either, listed
from asl_ref.importers import rulings
from asl_ref.importers.hyphens import Lexicon
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.lines import Document
from asl_ref.importers.results import MAX_ENTRIES, ParsedSource
from asl_ref.importers.rulings_kinds import recognize
from asl_ref.importers.stages import file_warnings
from asl_ref.library.cache import Progress
from asl_ref.library.entries import Entry
from asl_ref.library.manifest import SourceKind

_ITEM_KINDS = {"qa": "qa", "errata": "errata", "notes": "note"}
_KIND_NAMES = {"qa": "Q&A", "errata": "errata", "notes": "notes"}
_EXAMPLES = {
    "qa": "A11.19 Is the attack halved? A. Yes.",
    "errata": "A11.19: In line 3, delete the last word.",
    "notes": "A11.19 We always forget this.",
}


def recognized_kind(
    inputs: Sequence[InputFile], outline: Outline, chapter: str | None, progress: Progress
) -> SourceKind:
    """What files hold, by the look of them. They must all hold the same."""
    kinds = {each.name: _kind(each, outline, chapter, progress) for each in inputs}
    if len(set(kinds.values())) > 1:
        held = ", ".join(f"{name} ({kind})" for name, kind in kinds.items())
        raise AslRefError(
            f"One source holds one kind of text, but these differ: {held}. Import them one by one.",
            remedies=[Retry("say what they all are", "kind", ask="KIND")],
        )
    return kinds[inputs[0].name]


def _kind(file: InputFile, outline: Outline, chapter: str | None, progress: Progress) -> SourceKind:
    kind, doubt = recognize(file.document(progress), outline, chapter)
    if doubt:
        raise AslRefError(
            f"Nothing was imported: {file.name} may not be the text of rules, since {doubt}.",
            remedies=[
                Retry(f"put it beside its rules as {_KIND_NAMES[kind]}", "kind", kind),
                Retry("have it replace their text", "kind", "rules"),
            ],
        )
    return kind


def read_rulings(
    inputs: Sequence[InputFile],
    kind: SourceKind,
    outline: Outline,
    chapter: str | None,
    progress: Progress,
    note_chapters: Mapping[str, str] | None = None,
) -> ParsedSource:
    """Read files as items on the rules of an outline. They are numbered in the files' order.

    `note_chapters` says which chapter holds each kind of the book's numbered notes.
    """
    entries: list[Entry] = []
    warnings: list[str] = []
    empty_pages: list[int] = []
    skipped, edition = 0, ""
    for file, each in enumerate(inputs):
        document = each.document(progress)
        found = rulings.split(document, outline, chapter, kind)
        _check(found, each, kind, outline, chapter, len(entries))
        lexicon, width = Lexicon(["\n".join(x.text for x in document.lines)]), _width(document)
        for item in found.items:
            entry = Entry(
                str(len(entries) + 1),
                _ITEM_KINDS[kind],
                item.heading,
                tuple(rulings.paragraphs(item, lexicon, width)),
                chapter=_chapter(item, outline, note_chapters or {}),
                pdf_page=item.line.page if document.cut_figures else None,
                cites=tuple(dict.fromkeys(item.rules)),
                file=file,
                obsolete=item.obsolete,
            )
            entries.append(entry)
        warnings += _doubts(found, document, each.name, kind)
        empty_pages += document.empty_pages
        skipped, edition = skipped + found.skipped, edition or found.edition
    dead = [
        (entry.id, end)
        for entry in entries
        for ids in entry.cites
        for end in ids.split("-")
        if outline.is_mistake(end)
    ]
    return ParsedSource(
        entries,
        outline.scheme,
        [*_loose_warnings(entries), *warnings, *_dead_warnings(dead, outline)],
        skipped,
        chapters=dict(sorted(Counter(e.chapter for e in entries if e.chapter).items())),
        empty_pages=tuple(empty_pages),
        dead_citations=tuple(dead),
        edition=edition,
    )


def _chapter(item: rulings.Item, outline: Outline, note_chapters: Mapping[str, str]) -> str | None:
    """The chapter of an item's first rule, or that of the kind of note that its heading names."""
    named = [item.rules[0].partition("-")[0]] if item.rules else []
    if item.has_subject and not item.rules:
        heading = item.heading.lower()
        named = [letter for note, letter in note_chapters.items() if note.lower() in heading]
    first = RuleId.parse(named[0]) if named else None
    return first.chapter if first and first.chapter in outline.chapters else None


def _check(
    found: rulings.Compilation,
    file: InputFile,
    kind: str,
    outline: Outline,
    chapter: str | None,
    earlier: int,
) -> None:
    if earlier + len(found.items) > MAX_ENTRIES:
        raise AslRefError(f"A source holds at most {MAX_ENTRIES:,} items. Split {file.name}.")
    if any(item.has_subject for item in found.items):
        return
    document = file.document()
    if not document.lines:
        raise AslRefError(f"{file.name} is empty. Paste the text into it, and save it.")
    lettered = rulings.split(document, outline, chapter or "A", kind)
    if any(item.rules for item in lettered.items):
        raise AslRefError(
            f"The rule numbers in {file.name} have no chapter letter.",
            remedies=[
                Retry("give it", "chapter", ask="LETTER"),
                Retry("name another game's book", "book", ask="NAME"),
            ],
        )
    raise AslRefError(
        f"{file.name} holds no item. Each must start a line with the numbers of its rules, as in "
        f'"{_EXAMPLES[kind]}"'
    )


def _width(document: Document) -> int:
    lengths = sorted(len(line.text) for line in document.lines)
    return lengths[len(lengths) * 9 // 10] if document.wrapped and lengths else 0


def _doubts(found: rulings.Compilation, document: Document, name: str, kind: str) -> Iterator[str]:
    yield from file_warnings(document, name)
    if kind == "qa" and (open_items := [item for item in found.items if not item.answered]):
        places = [f"{item.heading} ({item.line.where})".strip() for item in open_items]
        yield f"No answer (A. or A:) was found under {listed(places, 5)}."


def _loose_warnings(entries: Sequence[Entry]) -> Iterator[str]:
    if loose := [entry.title for entry in entries if not entry.cites and not entry.chapter]:
        yield (
            f"The headings of {len(loose):,} of the items name no rule, so they stand on their "
            f"source's own page, where a search finds them: {listed(loose, 3)}."
        )


def _dead_warnings(dead: Sequence[tuple[str, str]], outline: Outline) -> Iterator[str]:
    numbers: dict[str, list[str]] = {}
    for number, rule in dead:
        numbers.setdefault(rule, []).append(number)
    elsewhere = [rule for rule in numbers if outline.chapters and rule[0] not in outline.chapters]
    if elsewhere:
        yield f"The library has no chapter for {listed(elsewhere, 5)}. Their items are kept."
    for rule in sorted(numbers.keys() - elsewhere):
        nearest = outline.nearest(rule)
        meant = f" Did you mean {either(nearest)}?" if nearest else ""
        yield f"{rule} is not a known rule (item {listed(numbers[rule], 3)}).{meant}"
