"""Tell Q&A, errata and notes from the text of rules, which they must never replace."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from asl_ref.importers.lines import Document
from asl_ref.importers.rulings.answers import ANSWER, QUESTION, asks, has_answer
from asl_ref.importers.rulings.headings import RulingHeadingReader, is_title
from asl_ref.importers.rulings.items import RulingItem
from asl_ref.importers.rulings.splitter import split_rulings
from asl_ref.library.manifest import SourceKind

# An order to change a wording: `In line 2, replace "two"`.
_EDIT = re.compile(
    r"\b(?:(?:replace|change|add|insert|append|delete|remove|strike|after|before)\b[^\"“]{0,40}[\"“]"
    r"|lines? [0-9]{1,2}\b|should (?:read|say|be [\"“])|"
    r"(?:first|second|third|last) (?:sentence|line)\b)",
    re.IGNORECASE,
)
# A change that is reported, and not ordered: `"half" becomes "all"`. A rule may say the same of a
# counter, so these count only in an item with no title.
_REPORTED_EDIT = re.compile(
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
_INCLUDES = re.compile(r"\b(?:with|includ\w+|incorporat\w+|living)\b", re.IGNORECASE)
_ERRATA_TITLE = re.compile(r"\berrat(?:a|um)\b", re.IGNORECASE)
_TITLE_WORDS_BY_KIND: dict[SourceKind, re.Pattern[str]] = {
    "errata": re.compile(
        r"\b(?:errat(?:a|um)|clarifications?|corrections?|addend(?:a|um))\b", re.I
    ),
    "notes": re.compile(r"\b(?:(?:house|club|tournament)[- ]?rules?|notes|reminders)\b", re.I),
    "qa": re.compile(r"\b(?:FAQs?|Q ?(?:&|and) ?A|questions|rulings)\b", re.I),
}
# A rule's own title, before its text: `POINT BLANK FIRE:`, `Supply.`
_RULE_TITLE = re.compile(r"[^a-z:.?\"“]{3,80}[:.](?: |\Z)")
# No list of errata has so many lines, and no file's title so many words.
_LINES_OF_BOOK = 10_000
_MOST_TITLE_WORDS = 10
# In a compilation, at least one line in so many shows what it is.
_LINES_PER_SIGN = 60
# A longer file is judged by a sample of about this size.
_SAMPLE_LINES = 4_000
_SAMPLE_CHARACTERS = 400_000


class KindGuess(NamedTuple):
    """What a file holds. With a `doubt`, that is only the likeliest, and the user must say."""

    kind: SourceKind
    doubt: str = ""


def guess_kind(document: Document, reader: RulingHeadingReader, chapter: str | None) -> KindGuess:
    """The kind of a file, by the look of it. "A7.7 Is it so? Yes." is Q&A."""
    texts = [line.text for line in document.lines]
    title = _file_title(texts, reader, chapter) if len(texts) < _LINES_OF_BOOK else ""
    titled_as = next(
        (kind for kind, one in _TITLE_WORDS_BY_KIND.items() if one.search(title)), None
    )
    # This spares a whole rulebook a second reading.
    if not titled_as and not _has_signs_of_rulings(texts):
        return KindGuess("rules")

    def items_if_read_as(kind: SourceKind) -> list[RulingItem]:
        items = split_rulings(document, reader, chapter, kind, guess_answers=False).items
        return [item for item in items if item.has_subject]

    items = items_if_read_as("errata")
    # Only a book that the library has can be added to, so for another the signs must be plain.
    book_is_known = len(reader.outline.ids) > 0
    may_be_qa = book_is_known or any(map(has_answer, texts))
    if may_be_qa and _is_qa(items_if_read_as("qa"), len(items)):
        return KindGuess("qa")
    edits = sum(_is_edit(item, count_reported=book_is_known) for item in items)
    if 2 * edits > len(items) or (items and _ERRATA_TITLE.search(title)):
        return KindGuess("errata")
    if not (book_is_known and items):
        return KindGuess("rules")
    if titled_as == "qa" or (titled_as == "notes" and any(map(_has_rule_title, items))):
        return KindGuess(titled_as, f'it is headed "{title[:60]}"')
    return KindGuess(titled_as) if titled_as else _guess_by_voice(items, edits)


def _file_title(texts: Sequence[str], reader: RulingHeadingReader, chapter: str | None) -> str:
    """The one or two short lines that head a file, above its first rule number."""
    lines = []
    for text in texts[:2]:
        is_short = text.count(" ") < _MOST_TITLE_WORDS and not text.endswith(".")
        if reader.read(text, chapter) or not (is_short or is_title(text)):
            break
        lines.append(text)
    title = " ".join(lines)
    return "" if _INCLUDES.search(title) else title


def _has_signs_of_rulings(texts: Sequence[str]) -> bool:
    """Whether enough lines ask, answer, correct or comment, in stretches from all over a file."""
    characters = sum(map(len, texts))
    thinning = max(1, len(texts) // _SAMPLE_LINES, characters // _SAMPLE_CHARACTERS)
    sample: list[str] = []
    for start in range(0, len(texts), thinning * _LINES_PER_SIGN):
        sample += texts[start : start + _LINES_PER_SIGN]
    signs = (ANSWER.match, asks, _EDIT.search, _REPORTED_EDIT.search, _PLAYERS_VOICE.search)
    with_sign = sum(any(sign(text) for sign in signs) for text in sample)
    return _LINES_PER_SIGN * with_sign >= len(sample)


def _is_qa(items: Sequence[RulingItem], items_as_errata: int) -> bool:
    answered = sum(map(_is_answered_question, items))
    return answered > 0 and 2 * answered >= len(items) and 4 * answered >= items_as_errata


def _is_answered_question(item: RulingItem) -> bool:
    texts = [line.text for line in item.lines]
    answers = sum(bool(ANSWER.match(text)) for text in texts)
    # An "A." with a "B." after it opens a list.
    lists = sum(text.startswith("B. ") for text in texts)
    return answers > lists and any("?" in text or QUESTION.match(text) for text in texts)


def _opening_words(item: RulingItem) -> str:
    return " ".join(line.text for line in item.lines[:2])


def _has_rule_title(item: RulingItem) -> bool:
    return bool(_RULE_TITLE.match(_opening_words(item)))


def _is_edit(item: RulingItem, *, count_reported: bool) -> bool:
    text = _opening_words(item)
    if _EDIT.search(text):
        return True
    return count_reported and not _has_rule_title(item) and bool(_REPORTED_EDIT.search(text))


def _guess_by_voice(items: Sequence[RulingItem], edits: int) -> KindGuess:
    """Rules, unless so many items ask, correct or comment that the kind is in doubt."""
    untitled = [_opening_words(item) for item in items if not _has_rule_title(item)]
    comments = sum(bool(_PLAYERS_VOICE.search(text)) for text in untitled)
    votes = {
        KindGuess("qa", "its items ask questions"): sum(map(asks, untitled)),
        KindGuess("errata", "its items correct a wording"): min(edits, len(untitled)),
        KindGuess("notes", "its items read as comments"): comments,
    }
    if 2 * sum(votes.values()) < len(items):
        return KindGuess("rules")
    return max(votes, key=votes.__getitem__)
