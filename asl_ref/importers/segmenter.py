"""Cut the lines of any format into entries."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from asl_ref.citations.ids import RuleId, detect_scheme
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.errors import AslRefError, listed
from asl_ref.importers import bodies, headings, order
from asl_ref.importers.cutting import Cutter
from asl_ref.importers.drafts import Draft
from asl_ref.importers.hyphens import Lexicon
from asl_ref.importers.lines import Line
from asl_ref.importers.plain import PlainText
from asl_ref.importers.relining import relined
from asl_ref.library.entries import Block, Entry, plain_text

_EDITION = re.compile(
    r"(?i)\b(?:(?:[1-9](?:st|nd|rd|th)|first|second|third) edition|version [0-9]+\.[0-9]+)\b"
)


@dataclass
class Segments:
    """The entries of a file, in its order, and what the user should know of how it was read."""

    entries: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    duplicates: list[str] = field(default_factory=list)
    # The lines that are in no entry.
    skipped: int = 0
    skipped_at: str = ""
    edition: str = ""
    empty_pages: tuple[int, ...] = ()


def segment(
    lines: Sequence[Line], name: str, outline: Outline, chapter: str | None, lexicon: Lexicon
) -> Segments:
    """The entries in the file `name`, whose bare numbers start out in `chapter`."""
    text = PlainText(relined(lines), outline)
    typeset = _is_typeset(text.lines)
    cutter = Cutter(text, chapter, typeset=typeset).cut({})
    result = Segments()
    if verdicts := order.verdicts(cutter.drafts, outline, typeset=typeset):
        for draft in (each for each in cutter.drafts if verdicts.get(each.place) == "namesake"):
            result.duplicates.append(draft.id)
            result.warnings.append(
                f"The number {draft.id} heads another text too, at {draft.line.where}. That text "
                "stays with the entry above it."
            )
        cutter = Cutter(text, chapter, typeset=typeset).cut(verdicts)
    if not any(draft.heading.rule or draft.id in outline for draft in cutter.drafts):
        titled = Cutter(text, chapter, typeset=True).cut_at_titles()
        cutter = titled if typeset or not cutter.drafts else cutter
    _check_chapters(cutter.drafts, name, outline)
    result.warnings += cutter.warnings
    result.skipped = len(cutter.skipped)
    places = dict.fromkeys(str(line.page or line.number) for line in cutter.skipped)
    result.skipped_at = (
        f"{'page' if lines[0].page else 'line'} {listed([*places])}" if places else ""
    )
    first = next((draft.place for draft in cutter.drafts if draft.rule), 0)
    editions = (_EDITION.search(line.text) for line in text.lines[: min(first, 40)])
    result.edition = next((found[0] for found in editions if found), "")
    result.entries = _with_rules(list(_entries(cutter, lexicon, result)), cutter.drafts, outline)
    result.warnings += _long_examples(cutter.drafts)
    return result


def _long_examples(drafts: Sequence[Draft]) -> list[str]:
    """Only a change of type tells where an example ends and its rule goes on."""
    doubtful = [
        draft.id
        for before, draft in pairwise(drafts)
        if draft.heading.kind == "example" and not draft.heading.rule
        if draft.line.face == before.line.face and any(x.after_blank for x in draft.lines[1:])
    ]
    advice = "These examples have several paragraphs, of which the last may belong to the rule"
    return [f"{advice}: {listed(doubtful)}."] if doubtful else []


def _is_typeset(lines: Sequence[Line]) -> bool:
    """Whether the numbers that head rules stand out in bold or as headings."""
    emphasized = sum(map(headings.stands_out, lines))
    if not emphasized or not lines[0].page:
        return bool(emphasized)
    found = (headings.numbered(line.text, in_steps=False) for line in lines if not line.bold)
    return 2 * emphasized > sum(bool(each and each.title and each.text) for each in found)


def _check_chapters(drafts: Sequence[Draft], name: str, outline: Outline) -> None:
    for draft in drafts:
        if draft.rule and not draft.rule.chapter and outline.chapters:
            raise AslRefError(
                f"{name}, {draft.line.where}: the rule {draft.rule} has no chapter letter. Give "
                "its chapter, as in --chapter A; for another game, give --book NAME."
            )


def _bodies(
    cutter: Cutter, lexicon: Lexicon, result: Segments
) -> Iterator[tuple[Draft, list[Block]]]:
    outline = cutter.outline
    for draft in cutter.drafts:
        # A chart does not replace the text of a rule that the library has.
        pasted = draft.id in outline and bodies.looks_like_chart(draft)
        if draft.lines and (pasted or draft.heading.kind == "table"):
            yield draft, [bodies.chart(draft.heading.title, draft.lines)]
            continue
        # Only ASL's footnote marks are known, and type shows them without guessing.
        dropped: list[str] | None = [] if outline.chapters and not draft.line.page else None
        yield draft, list(bodies.blocks(draft.lines, cutter.text, lexicon, dropped))
        for mark in dropped or ():
            result.warnings.append(f'{draft.id}: dropped the footnote mark of "{mark}".')


def _entries(cutter: Cutter, lexicon: Lexicon, result: Segments) -> Iterator[Entry]:
    found: dict[str, list[tuple[Draft, list[Block]]]] = defaultdict(list)
    for draft, blocks in _bodies(cutter, lexicon, result):
        found[draft.id].append((draft, blocks))
    for local, versions in found.items():
        versions.sort(key=lambda each: (each[0].heading.kind == "table", not each[1]))
        (first, held), *others = versions
        seen = {tuple(held)}
        for draft, blocks in others:
            if blocks and draft.heading.kind != "table":
                result.duplicates.append(local)
                if tuple(blocks) not in seen:
                    result.warnings.append(
                        f"{local} stands twice, at {first.line.where} and {draft.line.where}; it "
                        "holds both texts. If they are of different chapters, put each one's "
                        "letter on a line."
                    )
            held += [] if tuple(blocks) in seen else blocks
            seen.add(tuple(blocks))
        kind, _, title, _, optional, _ = first.heading
        kind = first.rule.kind if kind == "table" and first.rule else kind
        if held or first.rule or kind == "step":
            page, folio = first.line.page, first.line.folio
            yield Entry(local, kind, title, tuple(held), first.chapter, folio, page, optional)
        if not held and kind == "rule" and local in cutter.outline and not cutter.typeset:
            result.warnings.append(
                f"{local} at {first.line.where} has no text, so its summary stays."
            )


def _with_rules(entries: list[Entry], drafts: Sequence[Draft], outline: Outline) -> list[Entry]:
    """The entries, with each footnote and each entry of the index on its rules."""
    rules = list(filter(None, (RuleId.parse(entry.id) for entry in entries)))
    scheme = outline.scheme if outline.chapters else detect_scheme(rules)
    whole = replace(outline, ids=[*outline.ids, *map(str, rules)], scheme=scheme)
    cites: dict[str, list[str]] = defaultdict(list)
    for draft in (each for each in drafts if each.rule):
        if draft.heading.kind == "footnote":
            cites[draft.id].insert(0, str(draft.rule))
        for mark in (mark for line in (draft.line, *draft.lines) for mark in line.marks):
            cites[f"footnote-{draft.chapter or ''}{mark}".lower()].append(str(draft.rule))
    for entry in (each for each in entries if each.kind == "index"):
        found = scan(f"{entry.title} {plain_text(entry.blocks)}", whole)
        cites[entry.id] = [each.ids for each in found]
    return [
        replace(entry, cites=tuple(dict.fromkeys(cites[entry.id])))
        if entry.kind in ("footnote", "index")
        else entry
        for entry in entries
    ]
