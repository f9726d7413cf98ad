"""Tell Q&A, errata and notes from the text of rules, which they must never replace."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.citations.outline import Outline
from asl_ref.importers.lines import Document
from asl_ref.importers.rulings import Item, split
from asl_ref.importers.rulings_answers import ANSWER, QUESTION, asks, is_answer
from asl_ref.importers.rulings_headings import is_title, opening
from asl_ref.library.manifest import SourceKind

_EDIT = re.compile(
    r"\b(?:(?:replace|change|add|insert|append|delete|remove|strike|after|before)\b[^\"“]{0,40}[\"“]"
    r"|lines? [0-9]{1,2}\b|should (?:read|say|be [\"“])|"
    r"(?:first|second|third|last) (?:sentence|line)\b)",
    re.IGNORECASE,
)
# A change that is told, and not ordered. A rule may say the same of a counter, so these count only
# in an item with no title.
_TOLD_EDIT = re.compile(
    r"[\"”’'] (?:becomes|should be|(?:is|are|was|has been) (?:now |a )?(?:replaced|changed|deleted"
    r"|removed|added|struck|typo|misprint|[\"“])|->|→|instead of|not [\"“])|\bread [\"“]"
    r"|\bnow (?:reads|ends|says|begins|starts|opens)\b|\b(?:typo|misprint|erratum|errata)\b"
    r"|\b(?:sentence|paragraph|words?|clause|this rule|example) (?:is|are|was|has been|should be) "
    r"(?:now )?(?:replaced|changed|deleted|removed|added|wrong)|\A(?:deleted?|correction)\b"
    r"|\b(?:delete|replace|add|remove|reword) (?:the|this|a) (?:\w+ )?"
    r"(?:sentence|paragraph|word|rule)",
    re.IGNORECASE,
)
# A rulebook does not speak of itself so.
_PLAYERS_VOICE = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|I (?:think|always|never|play|keep|forget)|[Hh]ouse[- ]rules?"
    r"|[Cc]larifi(?:cation|ed)|[Dd]on['’]t forget|Remember|Reminder|Note to self)\b"
)
# "Rules, with Errata" are rules.
_WITH = re.compile(r"\b(?:with|includ\w+|incorporat\w+|living)\b", re.IGNORECASE)
_ERRATA_TITLE = re.compile(r"\berrat(?:a|um)\b", re.IGNORECASE)
_TITLES: dict[SourceKind, re.Pattern[str]] = {
    "errata": re.compile(
        r"\b(?:errat(?:a|um)|clarifications?|corrections?|addend(?:a|um))\b", re.I
    ),
    "notes": re.compile(r"\b(?:(?:house|club|tournament)[- ]?rules?|notes|reminders)\b", re.I),
    "qa": re.compile(r"\b(?:FAQs?|Q ?(?:&|and) ?A|questions|rulings)\b", re.I),
}
# A rule's own title, before its text: `POINT BLANK FIRE:`, `Supply.`
_RULE_TITLE = re.compile(r"[^a-z:.?\"“]{3,80}[:.](?: |\Z)")
# No list of errata has so many lines, and no title so many words.
_BOOK, _TITLE_WORDS = 10_000, 10
# In a compilation, at least one line in so many shows what it is.
_TELLING = 60
_SAMPLE = 4_000


class Recognized(NamedTuple):
    """What a file holds. With a `doubt`, that is only the likeliest, and the user must say."""

    kind: SourceKind
    doubt: str = ""


def recognize(document: Document, outline: Outline, chapter: str | None) -> Recognized:
    """The kind of a file, by the look of it. `A7.7 Is it so? Yes.` is Q&A."""
    texts = [line.text for line in document.lines]
    title = _title(texts, outline, chapter) if len(texts) < _BOOK else ""
    named = next((kind for kind, words in _TITLES.items() if words.search(title)), None)
    # This spares a whole rulebook a second reading.
    sample = _sample(texts)
    if not named and _TELLING * sum(map(_is_telling, sample)) < len(sample):
        return Recognized("rules")
    plain = [x for x in split(document, outline, chapter, "errata").items if x.has_subject]
    items = split(document, outline, chapter, "qa", guess_answers=False).items
    # Only a book that the library has can be added to, so for another the signs must be plain.
    is_known = len(outline.ids) > 0
    is_marked = any(map(is_answer, texts))
    if (is_known or is_marked) and _is_qa([x for x in items if x.has_subject], len(plain)):
        return Recognized("qa")
    edited = sum(_is_edit(item, told=is_known) for item in plain)
    if 2 * edited > len(plain) or (plain and _ERRATA_TITLE.search(title)):
        return Recognized("errata")
    if not (is_known and plain):
        return Recognized("rules")
    if named == "qa" or (named == "notes" and any(map(_has_rule_title, plain))):
        return Recognized(named, f'it is headed "{title[:60]}"')
    return Recognized(named) if named else _by_voice(plain, edited)


def _title(texts: Sequence[str], outline: Outline, chapter: str | None) -> str:
    """The one or two short lines that head a file, above its first rule number."""
    lines = []
    for text in texts[:2]:
        is_short = text.count(" ") < _TITLE_WORDS and not text.endswith(".")
        if opening(text, outline, chapter) or not (is_short or is_title(text)):
            break
        lines.append(text)
    return "" if _WITH.search(" ".join(lines)) else " ".join(lines)


def _sample(texts: Sequence[str]) -> list[str]:
    """Runs of lines from all through a long file, or the whole of a short one."""
    step = _TELLING * max(1, len(texts) // _SAMPLE)
    return [
        text for start in range(0, len(texts), step) for text in texts[start : start + _TELLING]
    ]


def _is_telling(text: str) -> bool:
    signs = (ANSWER.match, _EDIT.search, _TOLD_EDIT.search, _PLAYERS_VOICE.search, asks)
    return any(sign(text) for sign in signs)


def _is_qa(items: Sequence[Item], plain_items: int) -> bool:
    def is_ruling(item: Item) -> bool:
        texts = [line.text for line in item.lines]
        # An "A." with a "B." after it, and no other, opens a list.
        answers = sum(bool(ANSWER.match(text)) - text.startswith("B. ") for text in texts)
        return answers > 0 and any("?" in text or QUESTION.match(text) for text in texts)

    asked = sum(map(is_ruling, items))
    return asked > 0 and 2 * asked >= len(items) and 4 * asked >= plain_items


def _opening_words(item: Item) -> str:
    return " ".join(line.text for line in item.lines[:2])


def _has_rule_title(item: Item) -> bool:
    return bool(_RULE_TITLE.match(_opening_words(item)))


def _is_edit(item: Item, *, told: bool) -> bool:
    text = _opening_words(item)
    return bool(
        _EDIT.search(text) or (told and not _has_rule_title(item) and _TOLD_EDIT.search(text))
    )


def _by_voice(items: Sequence[Item], edited: int) -> Recognized:
    """Rules, unless so many items ask, correct or comment that the kind is in doubt."""
    untitled = [_opening_words(item) for item in items if not _has_rule_title(item)]
    signs: dict[SourceKind, tuple[int, str]] = {
        "qa": (sum(map(asks, untitled)), "ask questions"),
        "errata": (min(edited, len(untitled)), "correct a wording"),
        "notes": (sum(bool(_PLAYERS_VOICE.search(x)) for x in untitled), "read as comments"),
    }
    if 2 * sum(count for count, _ in signs.values()) < len(items):
        return Recognized("rules")
    kind = max(signs, key=lambda each: signs[each][0])
    return Recognized(kind, f"its items {signs[kind][1]}")
