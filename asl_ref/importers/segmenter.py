"""Cut a stream of lines into entries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

from asl_ref.citations import context
from asl_ref.citations.ids import STEP_PREFIX, RuleId, example_id, slug
from asl_ref.citations.outline import Outline
from asl_ref.errors import AslRefError
from asl_ref.importers import headings
from asl_ref.importers.headings import Heading
from asl_ref.importers.hyphens import Lexicon, joined
from asl_ref.importers.lines import Line, ends_sentence
from asl_ref.importers.mending import mended
from asl_ref.library.entries import Entry, Paragraph

# A line this much shorter than the column ends its paragraph, or stands alone.
_SHORT = 0.75
_BULLETS = ("- ", "• ", "* ", "· ")


@dataclass
class Segments:
    """The entries of a file, in its order, and what the user should know of how it was read."""

    entries: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The lines above the first entry.
    skipped: int = 0


@dataclass
class _Draft:
    id: str
    heading: Heading
    chapter: str | None
    line: int
    lines: list[Line] = field(default_factory=list)


def segment(
    lines: Sequence[Line], name: str, outline: Outline, chapter: str | None, lexicon: Lexicon
) -> Segments:
    """The entries in the file `name`, whose bare numbers start out in `chapter`."""
    reader = _Reader(lines, name, outline, chapter)
    reader.read()
    result = Segments(warnings=reader.warnings, skipped=reader.skipped)
    entries: dict[str, tuple[_Draft, list[Paragraph]]] = {}
    for draft in reader.drafts:
        paragraphs = []
        for run in reader.paragraphs(draft.lines):
            marker = "-" if run[0].startswith(_BULLETS) else ""
            text, dropped = mended(joined(run, lexicon)[2 * len(marker) :])
            paragraphs.append(Paragraph(text, marker))
            result.warnings += [
                f'{draft.id}: dropped the footnote mark of "{at}".' for at in dropped
            ]
        first, held = entries.setdefault(draft.id, (draft, []))
        if held and paragraphs and paragraphs != held:
            result.warnings.append(
                f"{draft.id} stands twice, at lines {first.line} and {draft.line}; it holds both "
                "texts. If they are of different chapters, put each chapter's letter on a line."
            )
        held += [] if paragraphs == held else paragraphs
    for draft, paragraphs in entries.values():
        kind, _, title, _, optional, _ = draft.heading
        # A heading alone must not blank the summary that the library has.
        if paragraphs or draft.id not in outline:
            blocks = tuple(paragraphs)
            result.entries.append(
                Entry(draft.id, kind, title, blocks, draft.chapter, optional=optional)
            )
        elif kind != "section":
            result.warnings.append(f"{draft.id} at line {draft.line} has no text, and is left out.")
    return result


class _Reader:
    def __init__(
        self, lines: Sequence[Line], name: str, outline: Outline, chapter: str | None
    ) -> None:
        self.lines, self.name, self.outline, self.chapter = lines, name, outline, chapter
        self.in_steps = False
        self.drafts: list[_Draft] = []
        self.warnings: list[str] = []
        self.skipped = 0
        self.last_rule: RuleId | None = None
        self.examples: Counter[str] = Counter()
        wrapped = [
            len(lines[n].text) for n in range(len(lines) - 1) if lines[n + 1].text[0].islower()
        ]
        # The width that the text was wrapped at; 0 if each paragraph is one line.
        self.width = median(wrapped) if wrapped else 0

    def read(self) -> None:
        # Whether the last line was a mark or a bare heading, so that no sentence is under way.
        fresh = True
        for place, line in enumerate(self.lines):
            free = fresh or self._is_free(place)
            if self._takes_mark(place, free=free):
                fresh = True
            elif heading := self._heading(place, free=free or not self.drafts):
                self._open(heading, line)
                fresh = not heading.text
            elif not self.drafts:
                self.skipped += 1
            elif self._is_lone_number(place):
                self.warnings.append(
                    f"{self.drafts[-1].id}: dropped the number {line.text} that stood alone on "
                    f"line {line.number}, as a footnote or page number."
                )
            else:
                self.drafts[-1].lines.append(line)
                fresh = False

    def _is_free(self, place: int) -> bool:
        """Whether something new may start at a line."""
        before = self.lines[place - 1].text
        if self.lines[place].after_blank or ends_sentence(before):
            return True
        if before.isdigit() and place > 1:
            return ends_sentence(self.lines[place - 2].text)
        # Chatter and cut-off excerpts stop short, without a full stop.
        leads_on = before.endswith(tuple(",;(-–—/&")) or context.is_cued(before, len(before), 0)
        return not leads_on and self._is_short(before) and not self._ends_in_small_word(before)

    def _ends_in_small_word(self, text: str) -> bool:
        return context.is_weakly_cued(text, len(text)) or text.endswith(
            (" the", " a", " is", " at")
        )

    def _is_short(self, text: str) -> bool:
        return not self.width or len(text) < self.width * _SHORT

    def _is_lone_number(self, place: int) -> bool:
        """Whether a number has a line to itself where the wrapping would not have put it."""
        text, following = self.lines[place].text, self.lines[place + 1 : place + 2]
        if not (text.isascii() and text.isdigit() and len(text) <= 3 and self.drafts[-1].lines):
            return False
        before = self.drafts[-1].lines[-1].text
        if ends_sentence(before):
            return not following or not following[0].text.isdigit()
        in_sentence = bool(following) and following[0].text[0].islower() and self.width > 30
        return in_sentence and bool(mended(f"{before} {text} {following[0].text}")[1])

    def _takes_mark(self, place: int, *, free: bool) -> bool:
        """Follow a line that names a chapter or the sequence of play, if a heading comes next."""
        text = self.lines[place].text
        if len(text) > 80 or not self.outline.chapters:
            return False
        letter, steps = headings.chapter_mark(text, self.outline), headings.is_steps_mark(text)
        following = self.lines[place + 1].text if place + 1 < len(self.lines) else ""
        if not (letter or steps):
            return False
        heading = headings.numbered(following, in_steps=steps)
        if not self.drafts or text.lower().startswith("chapter "):
            announces = free or not self.drafts
        else:
            named = headings.unnumbered(following, self.outline)
            announces = bool(heading or (free and (named or not following)))
        if announces:
            self.chapter, self.in_steps = letter or self.chapter, steps
        return announces

    def _heading(self, place: int, *, free: bool) -> Heading | None:
        text = self.lines[place].text
        heading = headings.numbered(text, in_steps=self.in_steps)
        if heading and heading.rule:
            return (
                heading if self._is_numbered_heading(heading, heading.rule, place, free) else None
            )
        heading = headings.unnumbered(text, self.outline) if free else None
        if not heading:
            return None
        if not heading.title:
            return heading if self.last_rule else None
        # A title with nothing under it is the title of the paste, or a running head.
        following = self.lines[place + 1].text if place + 1 < len(self.lines) else ""
        opens = headings.numbered(following, in_steps=False) or len(following) < 2
        return heading if heading.text or not opens else None

    def _is_numbered_heading(self, heading: Heading, rule: RuleId, place: int, free: bool) -> bool:
        text, outline = self.lines[place].text, self.outline
        if rule.chapter and outline.chapters and rule.chapter not in outline.chapters:
            return False
        if len(rule.parts) > 1 and outline.chapters:
            return False
        known = str(self._placed(rule)) in outline
        if heading.kind == "section":
            return (free or known) and (known or not outline.chapters) and self._fits(rule, place)
        number_end = len(text) - len(
            text.lstrip("*ABCDEFGHIJKLMNOPQRSTUVWXYZ").lstrip("0123456789.")
        )
        quantity = not rule.chapter and context.has_unit(text, number_end)
        if heading.title and heading.text:
            # "…as per" "7.21 CC: the…" is a sentence that runs on.
            before = self.lines[place - 1].text
            runs_on = context.is_cued(before, len(before), 0) or before.endswith(tuple("(&/"))
            return free or not (runs_on or quantity)
        if not free:
            return bool(heading.title) and heading.title.isupper() and known and not quantity
        if quantity and (not known or rule.parts in (("5",), ("25",), ("75",))):
            return False
        return heading.kind != "rule" or bool(heading.title) or self._fits(rule, place)

    def _fits(self, rule: RuleId, place: int) -> bool:
        """Whether a weak heading is believable.

        After a full line, "7.21 Point Blank Fire applies" may be a sentence that opens with a
        citation. It is a heading only if it keeps the book's order.
        """
        if not self.last_rule or self.in_steps or self.lines[place].after_blank:
            return True
        before = self.lines[place - 1].text
        if rule.parts and (self._is_short(before) or rule.chapter):
            return True
        rule, scheme = self._placed(rule), self.outline.scheme
        if rule.chapter != self.last_rule.chapter:
            return True
        if not self.outline.chapters and rule.parts:
            return (rule.section or 0) >= (self.last_rule.section or 0)
        if rule.sort_key(scheme) <= self.last_rule.sort_key(scheme):
            return False
        for line in self.lines[place + 1 : place + 200]:
            if headings.chapter_mark(line.text, self.outline):
                break
            after = headings.numbered(line.text, in_steps=False)
            if after and after.rule and after.title and after.text:
                later = self._placed(after.rule).sort_key(scheme)
                return not self.last_rule.sort_key(scheme) < later < rule.sort_key(scheme)
        return True

    def _placed(self, rule: RuleId) -> RuleId:
        return rule if rule.chapter else rule._replace(chapter=self.chapter or "")

    def _open(self, heading: Heading, line: Line) -> None:
        if heading.kind == "step":
            self.in_steps, self.last_rule = True, None
            local = STEP_PREFIX + str(heading.rule).upper()
        elif heading.title and not heading.rule:
            local, self.last_rule = slug(heading.title), None
        else:
            rule = self._placed(heading.rule) if heading.rule else self.last_rule
            if not rule or (not rule.chapter and self.outline.chapters):
                raise AslRefError(
                    f"{self.name}, line {line.number}: the rule {rule} has no chapter letter. Give "
                    "its chapter, as in --chapter A; for another game, give --book NAME."
                )
            self.chapter, self.in_steps, self.last_rule = rule.chapter or None, False, rule
            local = str(rule)
            if heading.kind == "example":
                self.examples[local] = heading.ordinal or self.examples[local] + 1
                local = example_id(local, self.examples[local])
        body = [line._replace(text=heading.text)] if heading.text else []
        chapter = None if self.in_steps else self.chapter
        self.drafts.append(_Draft(local, heading, chapter, line.number, body))

    def paragraphs(self, lines: Sequence[Line]) -> Iterator[list[str]]:
        """The runs of lines that each make a paragraph."""
        run: list[str] = []
        for place, line in enumerate(lines):
            finished = bool(run) and (ends_sentence(run[-1]) or run[-1].endswith(":"))
            # The first line is short only because the heading was cut from it.
            short = bool(run) and self._is_short(run[-1]) and (place > 1 or not self.width)
            item = line.text.startswith(_BULLETS) and (
                finished or (run[:1] and run[0].startswith(_BULLETS))
            )
            opens = not line.text[0].islower() and (line.after_blank or (short and finished))
            if run and (item or (opens and not run[-1].endswith("-"))):
                yield run
                run = []
            run.append(line.text)
        if run:
            yield run
