"""Take one file through the stages, from its lines to its entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError, Retry, listed
from asl_ref.importers.assembly import assemble
from asl_ref.importers.candidates import find_candidates
from asl_ref.importers.figure_blocks import with_figures
from asl_ref.importers.furniture import strip_furniture
from asl_ref.importers.hyphens import Lexicon
from asl_ref.importers.inputs import InputFile
from asl_ref.importers.lines import Document, Line
from asl_ref.importers.numbering import decide_numbering
from asl_ref.importers.plain import PlainText
from asl_ref.importers.relining import relined
from asl_ref.importers.results import ParsedFile
from asl_ref.importers.segmenter import Segmented, segment
from asl_ref.library.cache import Progress
from asl_ref.library.entries import Figure, plain_text

_EDITION = re.compile(
    r"(?i)\b(?:(?:[1-9](?:st|nd|rd|th)|first|second|third) edition|version [0-9]+\.[0-9]+)\b"
)
_STEPS = 3


def parse_file(
    file: InputFile,
    outline: Outline,
    chapter: str | None,
    spelling: str,
    progress: Progress,
    *,
    figures: bool,
) -> ParsedFile:
    """The entries of a file. Its bare numbers start out in `chapter`, and `spelling` is a text of
    the same game, which tells where a hyphen belongs."""
    document = file.document(progress)
    if not document.lines:
        raise AslRefError(f"{file.name} is empty. Paste the rules into it, and save it.")
    task = f"Finding the rules of {Path(file.name).name}"
    placed = bool(document.lines[0].page)
    lines, furniture = (document.lines, []) if placed else strip_furniture(document.lines)
    lines, pictures, labels = with_figures(
        relined(lines), document, lambda *count: progress("Cutting figures", *count), cut=figures
    )
    progress(task, 0, _STEPS)
    text = PlainText(lines, outline)
    numbering = decide_numbering(find_candidates(lines), text)
    progress(task, 1, _STEPS)
    cut = segment(text, numbering, chapter)
    _check_chapters(cut, file.name, outline)
    progress(task, 2, _STEPS)
    entries = assemble(cut, text, Lexicon(["\n".join(line.text for line in lines), spelling]))
    progress(task, _STEPS, _STEPS)
    if not any(plain_text(entry.blocks) for entry in entries):
        raise AslRefError(
            f"{file.name} holds no rule with a text. Each rule must start a line with its "
            'number, as in "A11.19 CONCEALMENT: The text".'
        )
    used = {x.picture for entry in entries for x in entry.blocks if isinstance(x, Figure)}
    return ParsedFile(
        file.name,
        entries if document.cut_figures else [replace(x, pdf_page=None) for x in entries],
        warnings=[*file_warnings(document, file.name), *cut.warnings],
        duplicates=cut.duplicates,
        skipped=cut.skipped,
        edition=_edition(document, cut, lines),
        empty_pages=document.empty_pages,
        pictures={name: data for name, data in pictures.items() if name in used},
        places={each.id: each.line.where for each in reversed(cut.segments)},
        ranges=[each.id for each in cut.segments if each.heading.is_range],
        raw_text=document.raw_text,
        set_aside=_set_aside(document, cut, furniture, labels),
    )


def _check_chapters(cut: Segmented, name: str, outline: Outline) -> None:
    for each in cut.segments:
        if each.rule and not each.rule.chapter and outline.chapters:
            raise AslRefError(
                f"{name}, {each.line.where}: the rule {each.rule} has no chapter letter.",
                remedies=[
                    Retry("name its chapter", "chapter", ask="LETTER"),
                    Retry("import it as another game's book", "book", ask="NAME"),
                ],
            )


def file_warnings(document: Document, name: str) -> Iterator[str]:
    """What the reader of a format had to drop, or to guess."""
    if document.damaged_pages:
        yield f"These pages of {name} are damaged: {listed([*map(str, document.damaged_pages)])}."
    elif document.empty_pages:
        yield f"These pages of {name} gave no text: {listed([*map(str, document.empty_pages)])}."
    yield from document.warnings
    struck = (" ".join(text.split()) for text in document.set_aside.get("struck", ()))
    if quoted := [f'"{text[:60]}{"…" * bool(text[60:])}"' for text in struck if text]:
        yield f"These words are struck out in {name}, and were dropped: {listed(quoted)}."


def _edition(document: Document, cut: Segmented, lines: Sequence[Line]) -> str:
    first = next((each.place for each in cut.segments if each.rule), 0)
    # On a cover it may be the label of a picture.
    cover = document.raw_text[:1] if document.cut_figures and lines[first].page != 1 else ()
    texts = [*(line.text for line in lines[: min(first, 40)]), *cover]
    return next((found[0] for found in map(_EDITION.search, texts) if found), "")


def _set_aside(
    document: Document, cut: Segmented, furniture: Sequence[Line], labels: Sequence[str]
) -> dict[str, list[str]]:
    """All text that is in no entry for a reason. A sentence that was taken for a label has none."""
    aside = {kind: list(document.set_aside.get(kind, ())) for kind in ("furniture", "struck")}
    aside["furniture"] += [line.text for line in (*furniture, *cut.signposts)]
    dropped = document.set_aside.get("left out", ())
    aside["left out"] = [
        *labels,
        *(text for text in dropped if len(re.findall(r"\b[a-z]{2,}\b", text)) < 6),
        *(line.text for line in cut.skipped),
        *(x.words for line in cut.skipped for x in line.figures if isinstance(x, Figure)),
        *(each.heading.title for each in cut.segments if not each.lines),
    ]
    return aside
