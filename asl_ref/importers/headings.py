"""Tell the line that opens an entry from a wrapped line that happens to start with a number."""

import re
from functools import lru_cache
from typing import NamedTuple

from asl_ref.citations import context
from asl_ref.citations.ids import NUMBER, RuleId, slug
from asl_ref.citations.outline import Outline
from asl_ref.importers.lines import Line

_NUMBERED = re.compile(
    r"(?P<star>\* ?)?(?:(?P<step>ASOP )|(?P<word>(?:Rule|RULE|Section|SECTION) |§ ?))?"
    rf"(?P<bracket>[(\[])?(?P<id>[A-Za-z]\.[0-9]{{1,2}}(?![.0-9]{{2}})|[A-Za-z]?{NUMBER})"
    r"(?P<suffix>[A-Za-z](?![^\s.:)\]–-]))?(?![0-9])"
    r"(?P<range> ?[-–] ?[A-Z]?[0-9]{0,3}(?:\.[0-9]{1,5}){1,4}[A-Za-z]?(?![0-9]))?"
    r"(?P<dot>[.:](?![0-9]))?(?(bracket)[)\]]:?)"
    r"(?P<rest>.*)"
)
# A line of a table of contents.
_LEADERS = re.compile(r"(?:\. ?){4}\W{0,200}[A-Z]?[0-9]{1,4}\Z")
_EXAMPLE = re.compile(r"(?i:EX ?(?P<count>[0-9]{0,2})|EXAMPLE)(?::|\Z) ?(?P<text>.*)")
# A footnote mark that was copied with the title. "FFE:1" is a name.
_MARK_AFTER_TITLE = re.compile(
    r"\A([^:]{0,120}(?:[A-Z]{4}|\)):)(?:[0-9]{1,2}|[¹²³⁰⁴-⁹]{1,2})(?= [A-Z][a-z ]|\Z)"
)
_RUN_IN_TITLE = re.compile(r"(?P<title>(?:[^:]|:(?=\S)){1,120}?) ?:(?: |\Z)(?P<text>.*)")
_GLUED_TITLE = re.compile(r"(?P<title>[^:a-z]{3,120}):(?P<text>[A-Z][a-z ].*)")
_CHAPTER = re.compile(
    r"(?i:chapter )?(?P<letter>[A-Za-z])[.:]?(?: (?:[-–—] )?(?P<title>[A-Z].{2,60}))?"
)
_STEPS = re.compile(r"(?i)(?:ASOP|Advanced Sequence of Play)(?: \(ASOP\))?:?")
_MINOR_WORDS = frozenset(
    """a an and as at by for from in into of on or the to v vs with dr drm""".split()
)
_LONGEST_TITLE = 160
_KIND_WORDS = {"example": "example", "flowchart": "chart", "chart": "chart", "table": "chart"}
_OPENS_SENTENCE = re.compile(r"[\"“‘'(\[{]{0,3}(?:[A-Z?{]|s[A-Z]\b)")


class Heading(NamedTuple):
    """What a line says if it opens an entry."""

    kind: str
    # As written: it may lack its chapter. None for a named entry, and for a bare "EX:".
    rule: RuleId | None
    title: str
    # The rest of the line.
    text: str
    optional: bool = False
    # Which of the rule's examples it is, if the line says.
    ordinal: int = 0
    # Whether its number is a range, as in "A.14-.14B". The text goes to the first rule.
    is_range: bool = False


def chapter_mark(line: str, outline: Outline, *, emphasized: bool = False) -> str | None:
    """The letter of a line such as "D", "Chapter D" or "D. VEHICLES"."""
    match = _CHAPTER.fullmatch(line)
    if not match or not outline.chapters:
        return None
    named = line.lower().startswith("chapter ")
    titled = line[1:2] == "." and (match["title"] or "").isupper()
    if (letter := match["letter"].upper()) not in outline.chapters:
        return letter if named or (titled and emphasized) else None
    return letter if named or titled or not match["title"] else None


def is_steps_mark(line: str) -> bool:
    """Whether a line announces the steps of the sequence of play."""
    return bool(_STEPS.fullmatch(line))


def is_title(text: str) -> bool:
    """Whether words are in capitals or in Title Case, and are no sentence."""
    found = re.findall(r"[^\W\d_][\w'’]*", text)
    major = [word for word in found if word not in _MINOR_WORDS]
    unclosed = text.count("[") != text.count("]") or text.count("(") != text.count(")")
    if unclosed or len(found) > 14 or re.search(r"[a-z]{3}[.!?](?: |\Z)|[,;-]\Z", text):
        return False
    return (bool(major) or "?" in text) and not any(word.islower() for word in major)


def emphasis(line: Line) -> int:
    """How many of a line's opening characters stand out, in bold or as a heading."""
    return line.bold or (len(line.text) if line.rank else 0)


def stands_out(line: Line) -> bool:
    """Whether a line opens with a number that is bold or a heading's."""
    match = emphasis(line) and _NUMBERED.match(line.text)
    return bool(match and match.end("id") <= emphasis(line))


def is_bracketed(text: str) -> bool:
    """Whether a line opens with a number in brackets, as in "(3.2.2) Units"."""
    return text[0] in "([" and "." in text[:8] and bool(_NUMBERED.match(text))


def numbered(line: str, *, in_steps: bool, emphasized: int = 0) -> Heading | None:
    """The heading that a line would be if its number is a rule's.

    If its first characters are `emphasized`, the type tells where the title ends.

    >>> numbered("11.19 CONCEALMENT: Halve it.", in_steps=False)[2:4]
    ('CONCEALMENT', 'Halve it.')
    """
    return _numbered(line, in_steps, emphasized) if _NUMBERED.match(line) else None


# Several stages ask of the same line.
@lru_cache(maxsize=8192)
def _numbered(line: str, in_steps: bool, emphasized: int) -> Heading | None:
    match = _NUMBERED.match(line)
    rule = RuleId.parse(match["id"] + (match["suffix"] or "")) if match else None
    if not match or not rule or not _can_head(match, rule, emphasized):
        return None
    rest = re.sub(r"\A[-–—] ", "", match["rest"].strip())
    optional, rest = bool(match["star"]) or rest.startswith("*"), rest.lstrip("* ")
    if not rule.chapter and rule.parts and (match["step"] or in_steps or _is_step(match)):
        opens = _OPENS_SENTENCE.match(rest) or not rest or emphasized
        return Heading("step", rule, "", rest) if opens else None
    if rule.suffix and rule.section is not None and match["suffix"].isupper():
        # "15.432A berserk unit": the letter opens the text.
        rule, rest, emphasized = rule._replace(suffix=""), f"{match['suffix']} {rest}", 0
    if example := _EXAMPLE.match(rest):
        count = int(example["count"] or 0)
        return Heading("example", rule, "", example["text"], ordinal=count) if rule.parts else None
    bold = emphasized - (len(line) - len(rest)) if emphasized else None
    title, text = _split_title(_MARK_AFTER_TITLE.sub(r"\1", rest), bold)
    heading = Heading(rule.kind, rule, title, text, optional, is_range=bool(match["range"]))
    return heading if _is_believable(heading, match, emphasized) else None


def _can_head(match: re.Match[str], rule: RuleId, emphasized: int) -> bool:
    if ((match["bracket"] or match["range"]) and not rule.parts) or _LEADERS.search(
        match[0][-300:]
    ):
        return False
    # The space may be missing before a title in capitals: "11.2WITHDRAWAL:", "12.CONCEALMENT".
    opening = r" |\Z|\*?[A-Z]{3}" + r"|[A-Z#\"“*]" * bool(emphasized)
    opening += "|[A-Z][a-z]" * bool(match["dot"] and rule.parts)
    return bool(re.match(opening, match["rest"]))


def _is_believable(heading: Heading, match: re.Match[str], emphasized: int) -> bool:
    title, text = heading.title, heading.text
    if heading.kind != "section":
        # A sentence may open with a range that it cites.
        sentence = not text or _OPENS_SENTENCE.match(text)
        return bool(title or emphasized or (sentence and not heading.is_range))
    # "1. The squad moves" is an item of a list, and "12 MP" a quantity, but "2 Movement" in the
    # type of a heading is none.
    alone = emphasized and not text
    marked = match["dot"] or match["word"] or match["id"][0].isalpha() or alone
    styled = (emphasized and match["dot"]) or (alone and len(title) > 4)
    return bool(marked and title and (styled or not context.has_unit(match[0], match.end("id"))))


def _is_step(match: re.Match[str]) -> bool:
    """Whether a number such as 3.41A stands before a sentence, outside a run of steps."""
    opens = _OPENS_SENTENCE.match(match["rest"].strip())
    return bool(match["suffix"] in ("A", "B", "D") and match["id"][1] == "." and opens)


def _split_title(rest: str, emphasized: int | None) -> tuple[str, str]:
    if emphasized and 0 < emphasized <= _LONGEST_TITLE:
        # A title may hold a colon itself: "CASE C: BOUNDING FIRST FIRER:".
        colon = r":\Z" if rest[:emphasized].endswith(":") else r":(?= (?![^a-z]+\Z)|[A-Z][a-z ])"
        title, *more = re.split(colon, rest[:emphasized], maxsplit=1)
        text = "".join([*more, rest[emphasized:]]).lstrip(": ")
        # Bold that stops in mid-sentence is stress, and no title.
        if more or not text[:1].islower() or rest[emphasized:].lstrip()[0] == ":":
            return title.strip(" -–—").removesuffix("." * (title.count(".") == 1)), text
    for pattern in (_GLUED_TITLE, _RUN_IN_TITLE)[emphasized is not None :]:
        match = pattern.match(rest)
        if match and is_title(match["title"]) and match["title"] not in ("EXC", "NOTE", "Note"):
            return match["title"].strip(), match["text"]
    if emphasized is not None:
        return "", rest
    if len(rest) <= 60 and is_title(rest) and not rest.endswith((".", "]")):
        last = rest.split()[-1]
        if last not in _MINOR_WORDS:
            return rest, ""
    return "", rest


def names_chart(title: str) -> bool:
    """Whether a title is such as "LEADER CREATION TABLE"."""
    return any(_KIND_WORDS.get(word) == "chart" for word in slug(title).split("-"))


def unnumbered(line: str, outline: Outline) -> Heading | None:
    """The heading of a line such as "EX: …", "OVR FLOWCHART" or "Rout Example: …"."""
    if example := _EXAMPLE.match(line):
        return Heading("example", None, "", example["text"], ordinal=int(example["count"] or 0))
    match = _RUN_IN_TITLE.match(line)
    title, text = (match["title"], match["text"]) if match else (line, "")
    words = slug(title).split("-")
    if not 2 <= len(words) <= 8 or not title[0].isalpha() or title.endswith("."):
        return None
    kind = next((_KIND_WORDS[word] for word in words[::-1] if word in _KIND_WORDS), None)
    if slug(title) in outline:
        return Heading(kind or "chart", None, title, text)
    if not is_title(title) or words[0] in ("for", "see", "an", "in", "on", "use"):
        return None
    if kind and (words[-1] in _KIND_WORDS or title.isupper()):
        return Heading(kind, None, title, text)
    return None
