"""Make entries of segments: one for each id, with its footnotes and index terms on their rules."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from asl_ref.citations.ids import RuleId, detect_scheme
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.errors import listed
from asl_ref.importers.assembly.blocks import looks_like_chart, make_blocks, make_table
from asl_ref.importers.headings.running_text import RunningText
from asl_ref.importers.segmenter.segments import Segment, Segmented
from asl_ref.importers.text.hyphens import Lexicon
from asl_ref.importers.text.superscripts import repair_superscripts
from asl_ref.library.entries import Block, Entry, Paragraph, plain_text


class _Passage(NamedTuple):
    """A segment, with its lines made into blocks."""

    segment: Segment
    blocks: list[Block]


def assemble(segmented: Segmented, text: RunningText, lexicon: Lexicon) -> list[Entry]:
    """The entries, in the file's order. What is odd in them is added to `segmented.warnings`.

    The segments "A18.2 …" and "A18.2 LEADER CREATION TABLE" give one entry, with a table.
    """
    passages_by_id: dict[str, list[_Passage]] = defaultdict(list)
    for segment in segmented.segments:
        blocks = _blocks(segment, text, lexicon, segmented.warnings)
        passages_by_id[segment.id].append(_Passage(segment, blocks))
    parent_titles = _titles_over_lesser_titles(segmented.segments)
    entries = []
    for passages in passages_by_id.values():
        # The text of a rule comes before its tables and its empty repeats.
        passages.sort(
            key=lambda one: (one.segment.heading.kind == "table", not plain_text(one.blocks))
        )
        entry = _entry(passages, text.outline, segmented)
        has_number = passages[0].segment.rule or entry.kind == "step"
        if entry.blocks or has_number or entry.id in parent_titles:
            entries.append(entry)
    segmented.warnings += _long_example_warnings(segmented.segments)
    return _with_cited_rules(entries, segmented.segments, text.outline)


def _titles_over_lesser_titles(segments: Sequence[Segment]) -> set[str]:
    """Such a title is kept though it has no text. The file's first title is that of the whole."""
    return {
        segment.id
        for segment, following in pairwise(segments[1:])
        if segment.line.rank > following.line.rank > 0 and not (following.rule or segment.line.page)
    }


def _blocks(
    segment: Segment, text: RunningText, lexicon: Lexicon, warnings: list[str]
) -> list[Block]:
    # A heading with text is also the first of its lines, and brings its figures there.
    blocks = [] if segment.heading.text else list(segment.line.figures)
    # A pasted chart must not replace the text of a rule that the library has.
    is_pasted_chart = segment.id in text.outline and looks_like_chart(segment, text.style)
    if segment.lines and (is_pasted_chart or segment.heading.kind == "table"):
        figures = [figure for line in segment.lines for figure in line.figures]
        return [*blocks, make_table(segment.heading.title, segment.lines), *figures]
    # Footnote marks are guessed only in a known book. On a PDF's page their type shows them.
    guesses_marks = text.outline.chapters and not segment.line.page
    for block in make_blocks(segment.lines, text, lexicon):
        if guesses_marks and isinstance(block, Paragraph):
            repaired, marks = repair_superscripts(block.text, text.style)
            warnings += [f'{segment.id}: dropped the footnote mark of "{mark}".' for mark in marks]
            block = Paragraph(repaired, block.marker)
        blocks.append(block)
    return blocks


def _entry(passages: Sequence[_Passage], outline: Outline, segmented: Segmented) -> Entry:
    """The entry of the passages of one id."""
    first = passages[0].segment
    heading, line = first.heading, first.line
    blocks = _joined_blocks(passages, segmented)
    kind = first.rule.kind if heading.kind == "table" and first.rule else heading.kind
    if not blocks and kind == "rule" and first.id in outline and not line.emphasis:
        segmented.warnings.append(f"{first.id} at {line.where} has no text, so its summary stays.")
    return Entry(
        id=first.id,
        kind=kind,
        title=heading.title,
        blocks=blocks,
        chapter=first.chapter,
        page=line.folio,
        pdf_page=line.page,
        optional=heading.optional,
    )


def _joined_blocks(passages: Sequence[_Passage], segmented: Segmented) -> tuple[Block, ...]:
    """The blocks of all the passages of one id. A text that stands twice is kept once."""
    first = passages[0].segment
    texts = [passages[0].blocks]
    seen = {tuple(texts[0])}
    for segment, blocks in passages[1:]:
        is_second_text = plain_text(blocks) and segment.heading.kind != "table"
        if is_second_text:
            segmented.duplicates.append(first.id)
        if tuple(blocks) in seen:
            continue
        seen.add(tuple(blocks))
        texts.append(blocks)
        if is_second_text:
            segmented.warnings.append(
                f"{first.id} stands twice, at {first.line.where} and {segment.line.where}; it "
                "holds both texts. If they are of different chapters, put each one's letter on a "
                "line."
            )
    return tuple(block for blocks in texts for block in blocks)


def _long_example_warnings(segments: Sequence[Segment]) -> list[str]:
    """Only a change of type tells where an example ends and its rule goes on."""
    doubtful = []
    for previous, segment in pairwise(segments):
        is_inset_example = segment.heading.kind == "example" and not segment.heading.rule
        in_same_type = segment.line.face == previous.line.face
        if is_inset_example and in_same_type and any(one.after_blank for one in segment.lines[1:]):
            doubtful.append(segment.id)
    advice = "These examples have several paragraphs, of which the last may belong to the rule"
    return [f"{advice}: {listed(doubtful)}."] if doubtful else []


def _with_cited_rules(
    entries: list[Entry], segments: Sequence[Segment], outline: Outline
) -> list[Entry]:
    """The entries, with each footnote and each term of the index citing its rules."""
    rules = list(filter(None, (RuleId.parse(entry.id) for entry in entries)))
    scheme = outline.scheme if outline.chapters else detect_scheme(rules)
    whole_book = replace(outline, ids=[*outline.ids, *map(str, rules)], scheme=scheme)
    rules_by_footnote = _rules_by_footnote(segments)
    result = []
    for entry in entries:
        if entry.kind == "footnote":
            entry = replace(entry, cites=tuple(dict.fromkeys(rules_by_footnote[entry.id])))
        elif entry.kind == "index":
            references = scan(f"{entry.title} {plain_text(entry.blocks)}", whole_book)
            entry = replace(entry, cites=tuple(dict.fromkeys(one.ids for one in references)))
        result.append(entry)
    return result


def _rules_by_footnote(segments: Sequence[Segment]) -> dict[str, list[str]]:
    """For each footnote's id, the rule that it names, and then the rules that bear its mark."""
    rules: dict[str, list[str]] = defaultdict(list)
    for segment in segments:
        if not segment.rule:
            continue
        if segment.heading.kind == "footnote":
            rules[segment.id].insert(0, str(segment.rule))
        for line in (segment.line, *segment.lines):
            for mark in line.marks:
                rules[f"footnote-{segment.chapter or ''}{mark}".lower()].append(str(segment.rule))
    return rules
