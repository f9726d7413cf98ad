"""Find where the answers of a Q&A start, however they are marked, and mark them all as `A.`."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from asl_ref.importers.lines import Line

ANSWER = re.compile(r"(?:A|Ans|ANS|Answer|ANSWER)(?:[.:](?: |\Z)|:|\.(?=Yes|No))")
# The space between a question and an answer in the same line.
INLINE_ANSWER = re.compile(r"(?:(?<=\?)|(?<=\?[\"”’)\]])) (?=(?:A|Ans|Answer)[.:](?: |\Z))")
# `Q:`, `Q)`, `q.`, `Q12:`, `(Q)`, `Question -`.
QUESTION_MARKER = r"(?i:q(?:uestion)?(?: ?[0-9]{1,4}[:)]|[0-9]{1,4}\.|[.:)]| [-–—])|\(Q\)) "
QUESTION = re.compile(QUESTION_MARKER)
# These may as well open a list: `a.`, `A)`, `(a)`, `A1:`, `A -`, `Reply:`.
_LOOSE_MARKER = re.compile(
    r"(?:[(\[]a[)\]]|(?:a|ans|answer|reply|response|ruling)(?:[.:)]| [-–—])"
    r"|a ?[0-9]{1,3}\)|=>|->|→)"
    r" (?=\S)",
    re.IGNORECASE,
)
_NUMBERED_MARKER = re.compile(r"A ?[0-9]{1,4}[:.] ")
_SECOND_OPTION = re.compile(r"(?:\A|[.?;,] )[(\[]?[Bb][.:)\]] ")
_YES_OR_NO = re.compile(
    r"(?:Yes|No|Correct|Incorrect|Never|Always|Both|Neither|True|False)(?:[.,;!]|\Z)", re.I
)
# A question mark that ends a sentence. One in quotes of its own is a counter.
_QUESTION_END = re.compile(r"(?<![\"“‘'(\s])\?[\"”’)\]]?(?: |\Z)|(?<=[\"”] )\?\Z|(?<=\?[\"”])\?\Z")
# So many lines are searched for a question's answer.
_LOOKAHEAD = 30


def asks(text: str) -> bool:
    """Whether a text holds the end of a question."""
    return "?" in text and _QUESTION_END.search(text) is not None


def has_answer(text: str) -> bool:
    """Whether an answer with the usual marker opens in a line."""
    return bool(ANSWER.match(text) or INLINE_ANSWER.search(text))


class _AnswerStart(NamedTuple):
    """Where an answer opens, and how many characters its own marker has."""

    lines_below: int
    offset: int
    marker_length: int = 0


def mark_answers(
    lines: Sequence[Line], opens_item: Callable[[str], bool], *, guess: bool
) -> list[Line]:
    """The lines, with "A." before each answer that has another marker or opens with Yes or No.

    With `guess`, and if no answer of the file is marked, whatever follows a ruling's last question
    is its answer.

    >>> mark_answers([Line("Is it halved? a) Yes.", 1)], lambda text: False, guess=False)[0].text
    'Is it halved? A. Yes.'
    """
    marked = list(lines)
    guess = guess and not any(has_answer(line.text) for line in lines)
    for index, question in enumerate(lines):
        if not asks(question.text):
            continue
        texts = [line.text for line in marked[index : _end_of_item(lines, index, opens_item)]]
        answer = None if any(map(has_answer, texts)) else _find_answer(texts, guess=guess)
        if answer:
            line = marked[index + answer.lines_below]
            before, after = line.text[: answer.offset], line.text[answer.offset :]
            text = f"{before}A. {after[answer.marker_length :]}"
            marked[index + answer.lines_below] = line._replace(text=text)
    return marked


def _end_of_item(lines: Sequence[Line], start: int, opens_item: Callable[[str], bool]) -> int:
    """The index of the next line that opens a ruling or a marked question."""
    end = min(start + _LOOKAHEAD, len(lines))
    for index in range(start + 1, end):
        if QUESTION.match(lines[index].text) or opens_item(lines[index].text):
            return index
    return end


def _find_answer(texts: Sequence[str], *, guess: bool) -> _AnswerStart | None:
    """The answer to a question that ends in the first of some lines."""
    question_end = list(_QUESTION_END.finditer(texts[0]))[-1].end()
    # It may open in the question's own line, in the next, or with a marker further down.
    starts = [_AnswerStart(0, question_end)] if question_end < len(texts[0]) else []
    starts += [_AnswerStart(index, 0) for index in range(1, len(texts))]
    for start in starts:
        text = texts[start.lines_below]
        if length := _marker_length(text[start.offset :], texts[start.lines_below + 1 :]):
            return start._replace(marker_length=length)
        if start.lines_below and asks(text):
            break
    if not starts:
        return None
    first = starts[0]
    is_last_question = not any(map(asks, texts[1:]))
    if _YES_OR_NO.match(texts[first.lines_below], first.offset) or (guess and is_last_question):
        return first
    return None


def _marker_length(text: str, following: Sequence[str]) -> int:
    """The length of the marker that opens an answer. An "a)" with a "b)" after it is none."""
    marker = _LOOSE_MARKER.match(text) or _NUMBERED_MARKER.match(text)
    if not marker or any(map(_SECOND_OPTION.search, (text, *following))):
        return 0
    return marker.end()
