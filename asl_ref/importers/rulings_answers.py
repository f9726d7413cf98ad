"""Find where the answers of a Q&A start, however they are marked, and mark them all as `A.`."""

import re
from collections.abc import Callable, Sequence

from asl_ref.importers.lines import Line

ANSWER = re.compile(r"(?:A|Ans|ANS|Answer|ANSWER)(?:[.:](?: |\Z)|:|\.(?=Yes|No))")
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
_VERDICT = re.compile(
    r"(?:Yes|No|Correct|Incorrect|Never|Always|Both|Neither|True|False)(?:[.,;!]|\Z)", re.I
)
# A question mark that ends a sentence. One in quotes of its own is a counter.
_QUESTION_END = re.compile(r"(?<![\"“‘'(\s])\?[\"”’)\]]?(?: |\Z)|(?<=[\"”] )\?\Z|(?<=\?[\"”])\?\Z")
_LOOKAHEAD = 30


def asks(text: str) -> bool:
    """Whether a text holds the end of a question."""
    return "?" in text and _QUESTION_END.search(text) is not None


def with_marked_answers(
    lines: Sequence[Line], opens_item: Callable[[Line], bool], *, guess: bool
) -> list[Line]:
    """The lines, with `A.` before each answer that has another mark or opens with Yes or No.

    "Is it halved? a) Yes." becomes "Is it halved? A. Yes." With `guess`, and if no answer of the
    file is marked, whatever follows a ruling's last question is its answer.
    """
    marked = list(lines)
    guess = guess and not any(is_answer(line.text) for line in lines)
    for place in [place for place, line in enumerate(lines) if asks(line.text)]:
        below = _rest_of_item(lines, place, opens_item)
        texts = [line.text for line in marked[place : place + 1 + below]]
        if not any(map(is_answer, texts)) and (found := _find_answer(texts, guess=guess)):
            number, start, end = found
            text = f"{texts[number][:start]}A. {texts[number][end:]}"
            marked[place + number] = marked[place + number]._replace(text=text)
    return marked


def is_answer(text: str) -> bool:
    """Whether an answer with the usual mark opens in a line."""
    return bool(ANSWER.match(text) or INLINE_ANSWER.search(text))


def _rest_of_item(lines: Sequence[Line], place: int, opens_item: Callable[[Line], bool]) -> int:
    """How many lines follow one before the next ruling or marked question."""
    following = lines[place + 1 : place + _LOOKAHEAD]
    ends = (n for n, line in enumerate(following) if QUESTION.match(line.text) or opens_item(line))
    return next(ends, len(following))


def _find_answer(texts: Sequence[str], *, guess: bool) -> tuple[int, int, int] | None:
    """The line of the answer to a question that ends in the first, and the span of its mark."""
    cut = list(_QUESTION_END.finditer(texts[0]))[-1].end()
    # It may open in the question's own line, in the next, or with a mark further down.
    starts = [(0, cut)] if texts[0][cut:] else []
    starts += [(number, 0) for number in range(1, len(texts))]
    for number, start in starts:
        if size := _marker_size(texts[number][start:], texts[number + 1 :]):
            return number, start, start + size
        if number and asks(texts[number]):
            break
    for number, start in starts[:1]:
        if _VERDICT.match(texts[number][start:]) or (guess and not any(map(asks, texts[1:]))):
            return number, start, start
    return None


def _marker_size(text: str, following: Sequence[str]) -> int:
    """The length of the mark that opens an answer. An `a)` with a `b)` after it is none."""
    mark = _LOOSE_MARKER.match(text) or _NUMBERED_MARKER.match(text)
    is_option = any(_SECOND_OPTION.search(each) for each in (text, *following))
    return mark.end() if mark and not is_option else 0
