"""Turn a user's Q&A, errata or notes into the attached items of one source."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from asl_ref.citations.ids import RuleId
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, Retry, either, listed
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.lines import Document
from asl_ref.importers.results import MAX_ENTRIES, ParsedSource
from asl_ref.importers.rule_file import ImportSettings
from asl_ref.importers.rulings.headings import RulingHeadingReader
from asl_ref.importers.rulings.items import RulingItem
from asl_ref.importers.rulings.kinds import guess_kind
from asl_ref.importers.rulings.splitter import ANY_CHAPTER, Compilation, split_rulings
from asl_ref.importers.text.hyphens import Lexicon
from asl_ref.library.entries import Entry
from asl_ref.library.manifest import SourceKind

_ENTRY_KINDS = {"qa": "qa", "errata": "errata", "notes": "note"}
_KIND_NAMES = {"qa": "Q&A", "errata": "errata", "notes": "notes"}
_EXAMPLES = {
    "qa": "A11.19 Is the attack halved? A. Yes.",
    "errata": "A11.19: In line 3, delete the last word.",
    "notes": "A11.19 We always forget this.",
}


def kind_of_files(
    inputs: Sequence[InputFile], outline: Outline, settings: ImportSettings
) -> SourceKind:
    """What files hold, by the look of them. They must all hold the same."""
    kinds = {file.name: _kind_of_file(file, outline, settings) for file in inputs}
    if len(set(kinds.values())) > 1:
        files = ", ".join(f"{name} ({kind})" for name, kind in kinds.items())
        raise AslRefError(
            f"One source holds one kind of text, but these differ: {files}. "
            "Import them one by one.",
            remedies=[Retry("say what they all are", "kind", ask="KIND")],
        )
    return kinds[inputs[0].name]


def _kind_of_file(file: InputFile, outline: Outline, settings: ImportSettings) -> SourceKind:
    document = file.document(settings.style, settings.progress)
    reader = RulingHeadingReader(outline, settings.style)
    kind, doubt = guess_kind(document, reader, settings.chapter)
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
    settings: ImportSettings,
    note_chapters: Mapping[str, str],
) -> ParsedSource:
    """Read files as items on the rules of an outline. They are numbered in the files' order.

    `note_chapters` says which chapter holds each kind of the book's numbered notes.

    >>> file = InputFile("-", "paste", b"A7.7 Is it so? A. Yes.")
    >>> (item,) = read_rulings([file], "qa", Outline(["A7.7"]), ImportSettings(), {}).entries
    >>> item.id, item.cites, [block.text for block in item.blocks]
    ('1', ('A7.7',), ['Is it so?', 'Yes.'])
    """
    reader = RulingHeadingReader(outline, settings.style)
    entries: list[Entry] = []
    warnings: list[str] = []
    empty_pages: list[int] = []
    compilations = []
    for number, file in enumerate(inputs):
        document = file.nonempty_document(settings.style, settings.progress, "the text")
        compilation = _split_file(file.name, document, reader, settings.chapter, kind)
        if len(entries) + len(compilation.items) > MAX_ENTRIES:
            raise AslRefError(f"A source holds at most {MAX_ENTRIES:,} items. Split {file.name}.")
        for item, entry in _entries(compilation, document, kind, first_id=len(entries) + 1):
            chapter = _chapter(item, outline, note_chapters)
            entries.append(replace(entry, file=number, chapter=chapter))
        warnings += [*document.all_warnings(file.name), *_answer_warnings(compilation, kind)]
        empty_pages += document.empty_pages
        compilations.append(compilation)
    dead = _dead_citations(entries, outline)
    return ParsedSource(
        entries=entries,
        scheme=outline.scheme,
        warnings=[*_no_rule_warnings(entries), *warnings, *_dead_citation_warnings(dead, outline)],
        skipped_lines=sum(compilation.skipped for compilation in compilations),
        chapters=dict(sorted(Counter(entry.chapter for entry in entries if entry.chapter).items())),
        empty_pages=tuple(empty_pages),
        dead_citations=tuple(dead),
        edition=next((one.edition for one in compilations if one.edition), ""),
    )


def _split_file(
    name: str, document: Document, reader: RulingHeadingReader, chapter: str | None, kind: str
) -> Compilation:
    """A file's items. If none is on a rule, the error says why."""
    compilation = split_rulings(document, reader, chapter, kind)
    if any(item.has_subject for item in compilation.items):
        return compilation
    with_letter = split_rulings(document, reader, chapter or ANY_CHAPTER, kind)
    if any(item.rules for item in with_letter.items):
        raise AslRefError(
            f"The rule numbers in {name} have no chapter letter.",
            remedies=[
                Retry("give it", "chapter", ask="LETTER"),
                Retry("name another game's book", "book", ask="NAME"),
            ],
        )
    raise AslRefError(
        f"{name} holds no item. Each must start a line with the numbers of its rules, as in "
        f'"{_EXAMPLES[kind]}"'
    )


def _entries(
    compilation: Compilation, document: Document, kind: str, first_id: int
) -> Iterator[tuple[RulingItem, Entry]]:
    """Each item of a file, with its entry."""
    lexicon = Lexicon("\n".join(line.text for line in document.lines))
    lengths = sorted(len(line.text) for line in document.lines)
    full_line = lengths[len(lengths) * 9 // 10] if document.wrapped else 0
    for number, item in enumerate(compilation.items, first_id):
        entry = Entry(
            id=str(number),
            kind=_ENTRY_KINDS[kind],
            title=item.heading,
            blocks=tuple(item.paragraphs(lexicon, full_line)),
            pdf_page=item.line.page if document.is_pdf else None,
            cites=tuple(dict.fromkeys(item.rules)),
            obsolete=item.obsolete,
        )
        yield item, entry


def _chapter(item: RulingItem, outline: Outline, note_chapters: Mapping[str, str]) -> str | None:
    """The chapter of an item's first rule, or that of the kind of note that its heading names."""
    first_id = ""
    if item.rules:
        first_id = item.rules[0].partition("-")[0]
    elif item.has_subject:
        heading = item.heading.lower()
        letters = (letter for note, letter in note_chapters.items() if note.lower() in heading)
        first_id = next(letters, "")
    rule = RuleId.parse(first_id)
    return rule.chapter if rule and rule.chapter in outline.chapters else None


def _answer_warnings(compilation: Compilation, kind: str) -> Iterator[str]:
    unanswered = [item for item in compilation.items if not item.answered]
    if kind == "qa" and unanswered:
        places = [f"{item.heading} ({item.line.where})".strip() for item in unanswered]
        yield f"No answer (A. or A:) was found under {listed(places, 5)}."


def _no_rule_warnings(entries: Sequence[Entry]) -> Iterator[str]:
    titles = [entry.title for entry in entries if not entry.cites and not entry.chapter]
    if titles:
        yield (
            f"The headings of {len(titles):,} of the items name no rule, so they stand on their "
            f"source's own page, where a search finds them: {listed(titles, 3)}."
        )


def _dead_citations(entries: Sequence[Entry], outline: Outline) -> list[tuple[str, str]]:
    """Each item's id, with each of its rules, or ends of ranges, that is not known."""
    dead = []
    for entry in entries:
        for cited in entry.cites:
            dead += [(entry.id, rule) for rule in cited.split("-") if outline.is_mistake(rule)]
    return dead


def _dead_citation_warnings(dead: Sequence[tuple[str, str]], outline: Outline) -> Iterator[str]:
    items_by_rule = defaultdict(list)
    for item_id, rule in dead:
        items_by_rule[rule].append(item_id)
    no_chapter = [
        one for one in items_by_rule if outline.chapters and one[0] not in outline.chapters
    ]
    if no_chapter:
        yield f"The library has no chapter for {listed(no_chapter, 5)}. Their items are kept."
    for rule in sorted(items_by_rule.keys() - no_chapter):
        nearest = outline.nearest(rule)
        suggestion = f" Did you mean {either(nearest)}?" if nearest else ""
        yield f"{rule} is not a known rule (item {listed(items_by_rule[rule], 3)}).{suggestion}"
