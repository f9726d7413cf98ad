"""Make entries of segments: one for each id, with its footnotes and index terms on their rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from asl_ref.citations.ids import RuleId, detect_scheme
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.errors import listed
from asl_ref.importers import bodies
from asl_ref.importers.hyphens import Lexicon
from asl_ref.importers.plain import PlainText
from asl_ref.importers.segmenter import Segmented
from asl_ref.importers.segments import Segment
from asl_ref.library.entries import Block, Entry, plain_text

_Version = tuple[Segment, list[Block]]


def assemble(cut: Segmented, text: PlainText, lexicon: Lexicon) -> list[Entry]:
    """The entries, in the file's order. What is odd in them is added to the `cut`'s warnings.

    The segments "A18.2 …" and "A18.2 LEADER CREATION TABLE" give one entry, with a table.
    """
    found: dict[str, list[_Version]] = defaultdict(list)
    for segment in cut.segments:
        found[segment.id].append((segment, _body(segment, text, lexicon, cut.warnings)))
    # A title may have only lesser titles under it. The first is that of the whole page.
    parents = {
        each.id
        for each, following in pairwise(cut.segments[1:])
        if each.line.rank > following.line.rank > 0 and not (following.rule or each.line.page)
    }
    made = (_entry(each, text.outline, cut, parents) for each in found.values())
    entries = _with_rules(list(filter(None, made)), cut.segments, text.outline)
    cut.warnings += _long_examples(cut.segments)
    return entries


def _body(segment: Segment, text: PlainText, lexicon: Lexicon, warnings: list[str]) -> list[Block]:
    # A heading with text is also the first of its lines.
    above = [] if segment.heading.text else list(segment.line.figures)
    # A chart does not replace the text of a rule that the library has.
    pasted = segment.id in text.outline and bodies.looks_like_chart(segment)
    if segment.lines and (pasted or segment.heading.kind == "table"):
        figures = [figure for line in segment.lines for figure in line.figures]
        return [*above, bodies.chart(segment.heading.title, segment.lines), *figures]
    # Only ASL's footnote marks are known, and type shows them without guessing.
    dropped: list[str] | None = [] if text.outline.chapters and not segment.line.page else None
    blocks = [*above, *bodies.blocks(segment.lines, text, lexicon, dropped)]
    warnings += [f'{segment.id}: dropped the footnote mark of "{mark}".' for mark in dropped or ()]
    return blocks


def _entry(
    versions: list[_Version], outline: Outline, cut: Segmented, parents: set[str]
) -> Entry | None:
    versions.sort(key=lambda each: (each[0].heading.kind == "table", not plain_text(each[1])))
    first, blocks = versions[0][0], _joined(versions, cut)
    heading, line = first.heading, first.line
    kind = first.rule.kind if heading.kind == "table" and first.rule else heading.kind
    if not blocks and kind == "rule" and first.id in outline and not (line.bold or line.rank):
        cut.warnings.append(f"{first.id} at {line.where} has no text, so its summary stays.")
    if not (blocks or first.rule or kind == "step" or first.id in parents):
        return None
    return Entry(
        first.id,
        kind,
        heading.title,
        blocks,
        first.chapter,
        line.folio,
        line.page,
        heading.optional,
    )


def _joined(versions: Sequence[_Version], cut: Segmented) -> tuple[Block, ...]:
    """The blocks of all the segments of one id. A text that stands twice is kept once."""
    (first, held), *others = versions
    seen = {tuple(held)}
    for segment, blocks in others:
        is_new = tuple(blocks) not in seen
        if plain_text(blocks) and segment.heading.kind != "table":
            cut.duplicates.append(first.id)
            cut.warnings += [
                f"{first.id} stands twice, at {first.line.where} and {segment.line.where}; it "
                "holds both texts. If they are of different chapters, put each one's letter on a "
                "line."
            ] * is_new
        held += blocks * is_new
        seen.add(tuple(blocks))
    return tuple(held)


def _long_examples(segments: Sequence[Segment]) -> Iterator[str]:
    """Only a change of type tells where an example ends and its rule goes on."""
    doubtful = [
        each.id
        for before, each in pairwise(segments)
        if each.heading.kind == "example" and not each.heading.rule
        if each.line.face == before.line.face and any(x.after_blank for x in each.lines[1:])
    ]
    if doubtful:
        advice = "These examples have several paragraphs, of which the last may belong to the rule"
        yield f"{advice}: {listed(doubtful)}."


def _with_rules(entries: list[Entry], segments: Sequence[Segment], outline: Outline) -> list[Entry]:
    """The entries, with each footnote and each entry of the index on its rules."""
    rules = list(filter(None, (RuleId.parse(entry.id) for entry in entries)))
    scheme = outline.scheme if outline.chapters else detect_scheme(rules)
    whole = replace(outline, ids=[*outline.ids, *map(str, rules)], scheme=scheme)
    cites: dict[str, list[str]] = defaultdict(list)
    for segment in (each for each in segments if each.rule):
        if segment.heading.kind == "footnote":
            cites[segment.id].insert(0, str(segment.rule))
        for mark in (mark for line in (segment.line, *segment.lines) for mark in line.marks):
            cites[f"footnote-{segment.chapter or ''}{mark}".lower()].append(str(segment.rule))
    for entry in (each for each in entries if each.kind == "index"):
        found = scan(f"{entry.title} {plain_text(entry.blocks)}", whole)
        cites[entry.id] = [each.ids for each in found]
    return [
        replace(entry, cites=tuple(dict.fromkeys(cites[entry.id])))
        if entry.kind in ("footnote", "index")
        else entry
        for entry in entries
    ]
