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
    places = [place for place, line in enumerate(lines) if asks(line.text)]
    guess = guess and not any(ANSWER.match(x.text) or INLINE_ANSWER.search(x.text) for x in lines)
    answered_to = -1
    for place in places:
        if place > answered_to:
            below = _rest_of_item(lines, place, opens_item)
            if (found := _answer(marked, place, below, guess=guess)) is not None:
                answered_to = found if lines[found] is lines[place] else found - 1
    return marked


def _rest_of_item(lines: Sequence[Line], place: int, opens_item: Callable[[Line], bool]) -> int:
    """How many lines follow one before the next ruling or marked question."""
    following = lines[place + 1 : place + _LOOKAHEAD]
    ends = (n for n, line in enumerate(following) if QUESTION.match(line.text) or opens_item(line))
    return next(ends, len(following))


def _answer(lines: list[Line], place: int, below: int, *, guess: bool) -> int | None:
    """Mark the answer to the question that ends in a line, and give the answer's line."""
    text = lines[place].text
    if ANSWER.match(text) or INLINE_ANSWER.search(text):
        return None
    following = [line.text for line in lines[place + 1 : place + 1 + below]]
    if any(ANSWER.match(each) or INLINE_ANSWER.search(each) for each in following):
        return None
    cut = list(_QUESTION_END.finditer(text))[-1].end()
    # The answer may open in the question's own line, in the next, or with a mark further down.
    starts = [(0, cut)] if text[cut:] else []
    starts += [(number, 0) for number in range(1, below + 1)]
    texts = [text, *following]
    for rank, (number, start) in enumerate(starts):
        rest = texts[number][start:]
        size = _marker_size(rest, texts[number + 1 :])
        is_last = not any(map(asks, following))
        if size or (not rank and (_VERDICT.match(rest) or (guess and is_last))):
            marked = f"{texts[number][:start]}A. {rest[size:]}"
            lines[place + number] = lines[place + number]._replace(text=marked)
            return place + number
        if number and asks(rest):
            break
    return None


def _marker_size(text: str, following: Sequence[str]) -> int:
    """The length of the mark that opens an answer. An `a)` with a `b)` after it is none."""
    mark = _LOOSE_MARKER.match(text) or _NUMBERED_MARKER.match(text)
    is_option = any(_SECOND_OPTION.search(each) for each in (text, *following))
    return mark.end() if mark and not is_option else 0
