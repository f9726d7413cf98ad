"""Read one line as a heading, such as "A7.2 FIREPOWER: The text".

To teach the importer another way of writing a heading, add to one of the four lists below, and add
a row to the table in tests/importing/test_heading_forms.py. A new word before the number also
belongs under [cues] in citations/words.txt, or the book's citations with that word are missed.
A number in round or square brackets, as in "[7.2] Firepower", is read already.

A line that has the form of a heading may still be a wrapped sentence that starts with a number.
Later steps decide that, from the lines around it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from asl_ref.citations import context
from asl_ref.citations.ids import NUMBER, STEP_PREFIX, RuleId, slug
from asl_ref.citations.outline import Outline
from asl_ref.importers.house_style import STEPS_NAME, HouseStyle, any_of
from asl_ref.importers.lines import Line

# What may stand before the number, with its space: "Rule 7.2 FIREPOWER:".
BEFORE_NUMBER = ["Rule ", "RULE ", "Section ", "SECTION ", "§ ", "§"]
# What may end the number: "7.2. FIREPOWER:".
AFTER_NUMBER = [".", ":"]
# What may stand between the number and the title, with a space on each side: "7.2 - FIREPOWER:".
BEFORE_TITLE = ["-", "–", "—"]
# How the rest of the line parts into a title and a text. The first pattern that gives a title in
# capitals or in Title Case is used. If none does, the rest is all title or all text.
TITLE_FORMS = [
    # "FIREPOWER: The text", and "FIREPOWER:" alone.
    r"(?P<title>(?:[^:]|:(?=\S)){1,120}?) ?:(?: |\Z)(?P<text>.*)",
]

_TITLE_FORMS = [re.compile(form) for form in TITLE_FORMS]
# "FIREPOWER:The text". Only text with no bold type loses that space.
_GLUED_TITLE = re.compile(r"(?P<title>[^:a-z]{3,120}):(?P<text>[A-Z][a-z ].*)")
_NUMBERED = re.compile(
    # A star marks an optional rule.
    r"(?P<star>\* ?)?"
    rf"(?:(?P<step>{STEP_PREFIX})|(?P<word>{any_of(BEFORE_NUMBER)}))?"
    r"(?P<bracket>[(\[])?"
    # "A.14", "A7.2" or "7.2", and perhaps one letter after it.
    rf"(?P<id>[A-Za-z]\.[0-9]{{1,2}}(?![.0-9]{{2}})|[A-Za-z]?{NUMBER})"
    r"(?P<suffix>[A-Za-z](?![^\s.:)\]–-]))?(?![0-9])"
    # The "-.14B" of "A.14-.14B".
    r"(?P<range> ?[-–] ?[A-Z]?[0-9]{0,3}(?:\.[0-9]{1,5}){1,4}[A-Za-z]?(?![0-9]))?"
    rf"(?P<dot>{any_of(AFTER_NUMBER)}(?![0-9]))?(?(bracket)[)\]]:?)"
    r"(?P<rest>.*)"
)
_BEFORE_TITLE = re.compile(rf"\A{any_of(BEFORE_TITLE)} ")
# The row of dots and the page number that end a line of a table of contents.
_CONTENTS_ENDING = re.compile(r"(?:\. ?){4}\W{0,200}[A-Z]?[0-9]{1,4}\Z")
_EXAMPLE = re.compile(r"(?i:EX ?(?P<count>[0-9]{0,2})|EXAMPLE)(?::|\Z) ?(?P<text>.*)")
# A footnote mark that was copied with the title. After fewer capitals, as in "FFE:1", it is a name.
_MARK_AFTER_TITLE = re.compile(
    r"\A([^:]{0,120}(?:[A-Z]{4}|\)):)(?:[0-9]{1,2}|[¹²³⁰⁴-⁹]{1,2})(?= [A-Z][a-z ]|\Z)"
)
_CHAPTER = re.compile(
    r"(?i:chapter )?(?P<letter>[A-Za-z])[.:]?(?: (?:[-–—] )?(?P<title>[A-Z].{2,60}))?"
)
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_SENTENCE_PUNCTUATION = re.compile(r"[a-z]{3}[.!?](?: |\Z)|[,;-]\Z")
# These stay in lower case in a title.
_MINOR_WORDS = frozenset("a an and as at by for from in into of on or the to v vs with".split())
_NOTE_LABELS = ("NOTE", "Note")
_SENTENCE_OPENERS = ("for", "see", "an", "in", "on", "use")
# The words of a title that tell the kind of its entry.
_KIND_WORDS = {"example": "example", "flowchart": "chart", "chart": "chart", "table": "chart"}
_MOST_TITLE_WORDS = 14
_LONGEST_BOLD_TITLE = 160
_LONGEST_LONE_TITLE = 60


class EntryHeading(NamedTuple):
    """What a line says if it opens an entry."""

    kind: str
    # The number as it is written, so it may lack its chapter. A title or an "EX:" alone has none.
    rule: RuleId | None
    title: str
    # The rest of the line.
    text: str
    optional: bool = False
    # Which of the rule's examples it is, if the line says. A footnote has its own number here.
    ordinal: int = 0
    # Whether its number is a range, as in "A.14-.14B". The text goes to the first rule.
    is_range: bool = False


def numbered_heading(
    text: str, style: HouseStyle, *, emphasized: int = 0, in_steps: bool = False
) -> EntryHeading | None:
    """The heading that a line would be if the number at its start is a rule's.

    `emphasized` is how many of its first characters are bold, which tells where the title ends.
    `in_steps` says that the line stands in the sequence of play.

    >>> heading = numbered_heading("11.19 CONCEALMENT: Halve it.", HouseStyle())
    >>> str(heading.rule), heading.title, heading.text
    ('11.19', 'CONCEALMENT', 'Halve it.')
    """
    if not _NUMBERED.match(text):
        return None
    return _read_numbered(text, style, emphasized, in_steps)


# Several steps ask about the same line.
@lru_cache(maxsize=8192)
def _read_numbered(
    text: str, style: HouseStyle, emphasized: int, in_steps: bool
) -> EntryHeading | None:
    match = _NUMBERED.match(text)
    rule = RuleId.parse(match["id"] + (match["suffix"] or "")) if match else None
    if not match or not rule or not _may_head(match, rule, emphasized):
        return None
    rest = _BEFORE_TITLE.sub("", match["rest"].strip())
    optional = bool(match["star"]) or rest.startswith("*")
    rest = rest.lstrip("* ")
    is_bare_number = not rule.chapter and rule.parts
    if is_bare_number and (match["step"] or in_steps or _looks_like_step(match, style)):
        is_step = _opens_sentence(rest, style) or not rest or emphasized
        return EntryHeading("step", rule, "", rest) if is_step else None
    if rule.suffix and rule.section is not None and match["suffix"].isupper():
        # In "15.432A berserk unit" the letter opens the text.
        rule = rule._replace(suffix="")
        rest = f"{match['suffix']} {rest}"
        emphasized = 0
    if example := _example_heading(rest, rule):
        return example if rule.parts else None
    bold_length = emphasized - (len(text) - len(rest)) if emphasized else None
    title, body = _split_title(_MARK_AFTER_TITLE.sub(r"\1", rest), bold_length, style)
    heading = EntryHeading(rule.kind, rule, title, body, optional, is_range=bool(match["range"]))
    return heading if _is_believable(heading, match, emphasized, style) else None


def _may_head(match: re.Match[str], rule: RuleId, emphasized: int) -> bool:
    """Whether the number, and the characters right after it, allow the line to be a heading."""
    if (match["bracket"] or match["range"]) and not rule.parts:
        return False
    if _CONTENTS_ENDING.search(match[0][-300:]):
        return False
    rest = match["rest"]
    # The space may be missing before a title in capitals: "11.2WITHDRAWAL:", "12.CONCEALMENT".
    if re.match(r" |\Z|\*?[A-Z]{3}", rest):
        return True
    if emphasized and re.match(r"[A-Z#\"“*]", rest):
        return True
    return bool(match["dot"] and rule.parts and re.match("[A-Z][a-z]", rest))


def _is_believable(
    heading: EntryHeading, match: re.Match[str], emphasized: int, style: HouseStyle
) -> bool:
    """Whether the title and the text that were found make sense for this kind of number."""
    if heading.kind != "section":
        is_sentence = not heading.text or _opens_sentence(heading.text, style)
        # A sentence may open with a range that it cites.
        return bool(heading.title or emphasized or (is_sentence and not heading.is_range))
    # "1. The squad moves" is an item of a list, and "12 MP" is a quantity. But "2 Movement", alone
    # on a line and in the type of a heading, is a section.
    stands_alone = emphasized and not heading.text
    is_marked = match["dot"] or match["word"] or match["id"][0].isalpha() or stands_alone
    if not (is_marked and heading.title):
        return False
    has_heading_type = (emphasized and match["dot"]) or (stands_alone and len(heading.title) > 4)
    return bool(has_heading_type) or not context.has_unit(match[0], match.end("id"))


def _looks_like_step(match: re.Match[str], style: HouseStyle) -> bool:
    """Whether a number such as 3.41A stands before a sentence, outside the sequence of play."""
    if match["suffix"] not in style.words("step_letters") or match["id"][1] != ".":
        return False
    return _opens_sentence(match["rest"].strip(), style)


def _opens_sentence(text: str, style: HouseStyle) -> bool:
    small_term = rf"{style.pattern('small_initials')}[A-Z]\b"
    return bool(re.match(rf"[\"“‘'(\[{{]{{0,3}}(?:[A-Z?{{]|{small_term})", text))


def _example_heading(text: str, rule: RuleId | None) -> EntryHeading | None:
    match = _EXAMPLE.match(text)
    if not match:
        return None
    return EntryHeading("example", rule, "", match["text"], ordinal=int(match["count"] or 0))


def _split_title(rest: str, bold_length: int | None, style: HouseStyle) -> tuple[str, str]:
    """The title and the text after a number. `bold_length` is None if the number is not bold."""
    if bold_length and (by_type := _split_at_end_of_bold(rest, bold_length)):
        return by_type
    labels = (*_NOTE_LABELS, *style.words("remark_labels"))
    for form in [_GLUED_TITLE, *_TITLE_FORMS] if bold_length is None else _TITLE_FORMS:
        match = form.match(rest)
        if match and is_title(match["title"], style) and match["title"] not in labels:
            return match["title"].strip(), match["text"]
    if bold_length is None and _is_lone_title(rest, style):
        return rest, ""
    return "", rest


def _split_at_end_of_bold(rest: str, bold_length: int) -> tuple[str, str] | None:
    if not 0 < bold_length <= _LONGEST_BOLD_TITLE:
        return None
    bold, plain = rest[:bold_length], rest[bold_length:]
    # A title may hold a colon itself: "CASE C: BOUNDING FIRST FIRER:".
    colon = r":\Z" if bold.endswith(":") else r":(?= (?![^a-z]+\Z)|[A-Z][a-z ])"
    title, *after_colon = re.split(colon, bold, maxsplit=1)
    text = "".join([*after_colon, plain]).lstrip(": ")
    if not after_colon and text[:1].islower() and not plain.lstrip().startswith(":"):
        # Bold that stops in mid-sentence is stress, and no title.
        return None
    has_one_dot = title.count(".") == 1
    title = title.strip(" -–—")
    return title.removesuffix(".") if has_one_dot else title, text


def _is_lone_title(text: str, style: HouseStyle) -> bool:
    if len(text) > _LONGEST_LONE_TITLE or text.endswith((".", "]")) or not is_title(text, style):
        return False
    return not _is_minor_word(text.split()[-1], style)


def _is_minor_word(word: str, style: HouseStyle) -> bool:
    return word in _MINOR_WORDS or word in style.words("roll_terms")


def is_title(text: str, style: HouseStyle) -> bool:
    """Whether words are in capitals or in Title Case, and are no sentence.

    >>> is_title("Withdrawal from Melee", HouseStyle()), is_title("Units may leave", HouseStyle())
    (True, False)
    """
    if text.count("[") != text.count("]") or text.count("(") != text.count(")"):
        return False
    words = _WORD.findall(text)
    if len(words) > _MOST_TITLE_WORDS or _SENTENCE_PUNCTUATION.search(text):
        return False
    major_words = [word for word in words if not _is_minor_word(word, style)]
    if not major_words:
        return "?" in text
    return not any(word.islower() for word in major_words)


def unnumbered_heading(text: str, outline: Outline, style: HouseStyle) -> EntryHeading | None:
    """The heading of a line such as "EX: …", "OVR FLOWCHART" or "Rout Example: …"."""
    if example := _example_heading(text, None):
        return example
    title, body = text, ""
    for form in _TITLE_FORMS:
        if match := form.match(text):
            title, body = match["title"], match["text"]
            break
    words = slug(title).split("-")
    if not 2 <= len(words) <= 8 or not title[0].isalpha() or title.endswith("."):
        return None
    kinds = [_KIND_WORDS[word] for word in words if word in _KIND_WORDS]
    if slug(title) in outline:
        return EntryHeading(kinds[-1] if kinds else "chart", None, title, body)
    if not kinds or not is_title(title, style) or words[0] in _SENTENCE_OPENERS:
        return None
    if words[-1] in _KIND_WORDS or title.isupper():
        return EntryHeading(kinds[-1], None, title, body)
    return None


def chapter_letter(text: str, outline: Outline, *, emphasized: bool = False) -> str | None:
    """The letter of a line such as "D", "Chapter D" or "D. VEHICLES"."""
    match = _CHAPTER.fullmatch(text)
    if not match or not outline.chapters:
        return None
    letter = match["letter"].upper()
    if text.lower().startswith("chapter "):
        return letter
    has_title = text[1:2] == "." and (match["title"] or "").isupper()
    if letter in outline.chapters:
        return letter if has_title or not match["title"] else None
    return letter if has_title and emphasized else None


def is_steps_title(text: str, style: HouseStyle) -> bool:
    """Whether a line announces the steps of the sequence of play."""
    return bool(re.fullmatch(rf"(?i){style.steps_names}(?: \({STEPS_NAME}\))?:?", text))


def names_chart(title: str) -> bool:
    """Whether a title is such as "LEADER CREATION TABLE"."""
    return any(_KIND_WORDS.get(word) == "chart" for word in slug(title).split("-"))


def has_emphasized_number(line: Line) -> bool:
    """Whether a line opens with a number that is bold, or in the type of a heading."""
    match = _NUMBERED.match(line.text) if line.emphasis else None
    return bool(match and match.end("id") <= line.emphasis)


def has_bracketed_number(text: str) -> bool:
    """Whether a line opens with a number in brackets, as in "(3.2.2) Units"."""
    return text[0] in "([" and "." in text[:8] and bool(_NUMBERED.match(text))
