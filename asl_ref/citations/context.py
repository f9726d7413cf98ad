"""What the words around a number say about it: a rule, or a hex, a quantity, a version.

Every test looks at a window of fixed size, which keeps the scanner linear.
"""

from asl_ref.citations.patterns import PATTERNS, WORDS

WINDOW = 60


def before(text: str, start: int, size: int = WINDOW) -> str:
    """The window that ends at a place."""
    return text[start - size if start > size else 0 : start]


def word_before(text: str, start: int) -> str:
    """The word that ends just before a place, in lower case; "" after punctuation."""
    match = PATTERNS.word_before.match(before(text, start, 24).lower()[::-1])
    if not match:
        return ""
    word = match[2][::-1]
    return "" if match[1] and word not in WORDS["abbreviations"] else word


def word_after(text: str, end: int) -> str:
    """The word that starts just after a place, in lower case; "" before punctuation."""
    match = PATTERNS.word_after.match(text, end)
    return match[1].lower() if match else ""


def mark_before(text: str, start: int) -> str:
    """The last character before a place, spaces aside; "" at the start of a paragraph."""
    window = before(text, start)
    kept = window.rstrip()
    return "" if PATTERNS.blank_line.search(window, len(kept)) else kept[-1:]


def opens_line(text: str, start: int) -> bool:
    """Whether a place is the first of its line."""
    return before(text, start, 1) in "\r\n"


def opens_bracket(text: str, start: int) -> bool:
    """Whether a place is the first of a bracket, or of one of its parts."""
    return mark_before(text, start) in ("(", "[", "{", ";")


def has_unit(text: str, end: int) -> bool:
    """Whether a unit or arithmetic follows: "12.5 MP", "1.5:7", "2.5-level"."""
    word, units = word_after(text, end), WORDS["units"]
    return (
        word in units or word.split("-")[0] in units or bool(PATTERNS.sign_after.match(text, end))
    )


def is_value(text: str, start: int, end: int) -> bool:
    """Whether a number without a letter is plainly no rule."""
    return (
        has_unit(text, end)
        or word_before(text, start) in WORDS["labels"]
        or bool(PATTERNS.sign_before.search(before(text, start, 4)))
    )


def is_enclosed(text: str, start: int, end: int) -> bool:
    """Whether a number fills a bracket, or one of its parts: "(4.72)", "(held; 11.71)"."""
    return opens_bracket(text, start) and bool(PATTERNS.close_after.match(text, end))


def is_cued(text: str, start: int, end: int) -> bool:
    """Whether the text speaks of the number as a rule: "per 12.15", "the 8.41 EX"."""
    return word_before(text, start) in WORDS["cues"] or word_after(text, end) in WORDS["rule_verbs"]


def is_called_rule(text: str, start: int, end: int) -> bool:
    """Whether a number is cued, enclosed, or after such words as "according to"."""
    return (
        is_cued(text, start, end)
        or is_enclosed(text, start, end)
        or bool(PATTERNS.cue_before.search(before(text, start, 24)))
    )


def is_weakly_cued(text: str, start: int) -> bool:
    """Whether a rule could well stand here: "as in 9.2"."""
    return word_before(text, start) in WORDS["weak_cues"] or opens_bracket(text, start)


def stands_alone(text: str, end: int) -> bool:
    """Whether no noun follows that the number could be counting."""
    word = word_after(text, end)
    return (
        word in WORDS["joiners"]
        or word in WORDS["rule_verbs"]
        or bool(PATTERNS.pause_after.match(text, end))
    )
