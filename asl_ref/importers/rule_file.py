"""Take one file of rules through the steps of an import, from its lines to its entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, Retry
from asl_ref.importers.assembly.entries import assemble
from asl_ref.importers.cleanup.figures import attach_figures
from asl_ref.importers.cleanup.heading_lines import isolate_headings
from asl_ref.importers.cleanup.running_heads import strip_furniture
from asl_ref.importers.headings.candidates import find_candidates
from asl_ref.importers.headings.numbering import decide_numbering
from asl_ref.importers.headings.running_text import RunningText
from asl_ref.importers.house_style import NO_STYLE, HouseStyle
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.lines import Document, Line
from asl_ref.importers.results import ParsedFile
from asl_ref.importers.segmenter.segments import Segmented
from asl_ref.importers.segmenter.walk import segment
from asl_ref.importers.text.hyphens import Lexicon
from asl_ref.library.cache import Progress, no_progress
from asl_ref.library.entries import Entry, Figure, plain_text

_EDITION = re.compile(
    r"(?i)\b(?:(?:[1-9](?:st|nd|rd|th)|first|second|third) edition|version [0-9]+\.[0-9]+)\b"
)
# The edition is looked for in at most so many lines above the first rule.
_FRONT_LINES = 40


@dataclass(frozen=True)
class ImportSettings:
    """How the files of an import are read, whether they hold rules or rulings."""

    style: HouseStyle = NO_STYLE
    # The chapter in which numbers without a letter start out.
    chapter: str | None = None
    # Whether to cut pictures out of a PDF.
    figures: bool = True
    progress: Progress = no_progress


def parse_file(
    file: InputFile, outline: Outline, settings: ImportSettings, known_text: str = ""
) -> ParsedFile:
    """The entries of a file. `known_text` is any text of the game, to show how words are spelled.

    >>> file = InputFile("-", "paste", b"1.1 TOLLS: Pay one.\\n1.2 DEBTS: Lose a town.")
    >>> [entry.title for entry in parse_file(file, Outline([]), ImportSettings()).entries]
    ['TOLLS', 'DEBTS']
    """
    document = file.nonempty_document(settings.style, settings.progress, "the rules")
    lines = document.lines
    furniture: list[Line] = []
    if not lines[0].page:
        lines, furniture = strip_furniture(lines)
    lines = isolate_headings(lines, settings.style)
    advance = partial(settings.progress, "Cutting figures")
    illustrated = attach_figures(lines, document, advance, with_pictures=settings.figures)
    text = RunningText(illustrated.lines, outline, settings.style)
    segmented, entries = _find_entries(file.name, text, settings, known_text)
    if not document.is_pdf:
        entries = [replace(entry, pdf_page=None) for entry in entries]
    return ParsedFile(
        file.name,
        entries,
        warnings=[*document.all_warnings(file.name), *segmented.warnings],
        duplicates=segmented.duplicates,
        skipped=segmented.skipped,
        edition=_edition(document, segmented, lines),
        empty_pages=document.empty_pages,
        pictures=illustrated.pictures,
        places={one.id: one.line.where for one in reversed(segmented.segments)},
        ranges=[one.id for one in segmented.segments if one.heading.is_range],
        raw_text=document.raw_text,
        set_aside=_set_aside(document, segmented, furniture, illustrated.unused_labels),
    )


def _find_entries(
    name: str, text: RunningText, settings: ImportSettings, known_text: str
) -> tuple[Segmented, list[Entry]]:
    """Find the headings, cut the lines at them, and assemble the entries."""
    advance = partial(settings.progress, f"Finding the rules of {Path(name).name}")
    advance(0, 3)
    numbering = decide_numbering(find_candidates(text.lines, text.style), text)
    advance(1, 3)
    segmented = segment(text, numbering, settings.chapter)
    _check_chapter_letters(segmented, name, text.outline)
    advance(2, 3)
    lexicon = Lexicon("\n".join(line.text for line in text.lines), known_text)
    entries = assemble(segmented, text, lexicon)
    advance(3, 3)
    if not any(plain_text(entry.blocks) for entry in entries):
        opening = f' It opens with "{text.lines[0].text[:60]}".' if text.lines else ""
        raise AslRefError(
            f"{name} holds no rule with a text.{opening} A rule is known by a number at the "
            'start of a line, as in "A11.19 CONCEALMENT: The text" or "Rule 7.2 Firepower".'
        )
    return segmented, entries


def _check_chapter_letters(segmented: Segmented, name: str, outline: Outline) -> None:
    for one in segmented.segments:
        if one.rule and not one.rule.chapter and outline.chapters:
            raise AslRefError(
                f"{name}, {one.line.where}: the rule {one.rule} has no chapter letter.",
                remedies=[
                    Retry("name its chapter", "chapter", ask="LETTER"),
                    Retry("import it as another game's book", "book", ask="NAME"),
                ],
            )


def _edition(document: Document, segmented: Segmented, lines: Sequence[Line]) -> str:
    """The edition or version that the file names above its first rule, or ""."""
    first_rule = next((one.index for one in segmented.segments if one.rule), 0)
    texts = [line.text for line in lines[: min(first_rule, _FRONT_LINES)]]
    if document.is_pdf and lines[first_rule].page != 1:
        # On a cover it may be the label of a picture, and so in no line.
        texts += document.raw_text[:1]
    for text in texts:
        if match := _EDITION.search(text):
            return match[0]
    return ""


def _set_aside(
    document: Document, segmented: Segmented, furniture: Sequence[Line], labels: Sequence[str]
) -> dict[str, list[str]]:
    """All text that is in no entry for a good reason, by that reason. The audit doubts the rest."""
    left_out = list(labels)
    for text in document.set_aside.get("left out", ()):
        # A sentence that was taken for the label of a figure has no good reason to be missing.
        if len(re.findall(r"\b[a-z]{2,}\b", text)) < 6:
            left_out.append(text)
    left_out += [line.text for line in segmented.skipped]
    for line in segmented.skipped:
        left_out += [block.words for block in line.figures if isinstance(block, Figure)]
    left_out += [one.heading.title for one in segmented.segments if not one.lines]
    furniture_texts = [line.text for line in (*furniture, *segmented.announcements)]
    return {
        "furniture": [*document.set_aside.get("furniture", ()), *furniture_texts],
        "struck": list(document.set_aside.get("struck", ())),
        "left out": left_out,
    }
