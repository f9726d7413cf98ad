"""Tell whether a query is worth showing to the calculators. Every search pays for this module."""

import re

MAX_SHORTHAND = 120
MAX_PROSE = 240
RULE_ID = r"[a-z][0-9]*\.[0-9]+"
# What separates words, besides a space.
PUNCTUATION = ",.;:?!()"
# Shorthand has none of these words.
PROSE_WORDS = (
    *("can", "do", "does", "is", "are", "if", "may", "must", "my", "i"),
    *("how", "what", "when", "where", "which", "who", "why"),
)
# These ask for a number.
ASKING_WORDS = (
    *("odds", "chance", "chances", "likely", "probability", "calculate", "calculator", "work out"),
    *("need to roll", "have to roll", "do i need", "do i roll", "do we need", "enough"),
    *("what column", "which column", "what number", "what roll", "how much", "how many", "how far"),
)
# "Can a unit…" asks about the rules, and "my 4-6-7…" tells of a game.
RULES_WORDS = ("can", "do", "does", "may", "must", "would", "is it", "is a", "is the", "is this")
OWN_WORDS = ("my", "our", "i have", "i am", "i'm", "i’m")
SENTENCE_WORDS = 5
_SPACES = str.maketrans(dict.fromkeys(PUNCTUATION, " "))


def _has_any(text: str, words: tuple[str, ...]) -> bool:
    spaced = f" {text.translate(_SPACES)} "
    return any(f" {word} " in spaced for word in words)


def _has_digit(text: str) -> bool:
    return any(digit in text for digit in "0123456789")


def _without_ids(text: str) -> str:
    return re.sub(RULE_ID, "", text) if "." in text else text


def may_be_shorthand(text: str) -> bool:
    """Whether a query is short, has a number, and is neither prose nor a rule's id.

    >>> [may_be_shorthand(text) for text in ("8+2", "is 8+2 legal", "a7.7")]
    [True, False, False]
    """
    is_short_with_number = len(text) <= MAX_SHORTHAND and _has_digit(text)
    return is_short_with_number and not _has_any(text, PROSE_WORDS) and _without_ids(text) == text


def is_situation(text: str) -> bool:
    """Whether a query asks about a situation, as `what are my odds in cc` does.

    It does if it asks for a number. So does a sentence with two of three signs: it gives a number,
    it speaks of the player's own units, and it does not ask what the rules allow.
    """
    if len(text) > MAX_PROSE:
        return False
    is_sentence = len(text.split(" ")) >= SENTENCE_WORDS
    signs = (
        _has_digit(_without_ids(text)),
        _has_any(text, OWN_WORDS),
        not _has_any(text, RULES_WORDS),
    )
    return _has_any(text, ASKING_WORDS) or (is_sentence and sum(signs) >= 2)
