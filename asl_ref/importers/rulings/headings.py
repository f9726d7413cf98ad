"""Read what the start of a line of Q&A or errata says of the rules that it is about."""

import re
from typing import NamedTuple

from asl_ref.citations.ids import NUMBER, STEP_PREFIX, RuleId, slug
from asl_ref.citations.outline import Outline
from asl_ref.citations.scanner import scan
from asl_ref.importers.house_style import STEPS_NAME, HouseStyle, any_of
from asl_ref.importers.rulings.answers import QUESTION_MARKER

# No heading is longer, which keeps the reading of any line quick.
_LONGEST_HEADING = 300
# What may stand before the first number: a bullet, "Q:", a page, "Rule" and a bracket.
_LEAD = re.compile(
    rf"(?:[-*•·◦▪●■] ?|[0-9]{{1,4}}[.)] )?(?:{QUESTION_MARKER}|Errat(?:um|a): )?"
    r"(?:(?:Pages?|pg?\.) ?[A-Z]?[0-9]{1,3}[,:;]? )?(?:Rules? |§ ?)?[\[(]?",
    re.IGNORECASE,
)
# What stands between two numbers, and what between the last and the text.
_JOINER = re.compile(r" ?(?:,? ?(?:&|\band\b|\+)|[,;/]) ?")
_SEPARATOR = re.compile(r"[\])]? ?(?:[:.,–—-](?![0-9]) ?)?")
# One of the notes that a book numbers apart from its rules: "German Vehicle Note 93".
_NUMBERED_NOTE = re.compile(
    r"(?!See |Per |In |Also )(?:[A-Z][\w./-]* ){1,5}[Nn]otes? #?"
    r"(?:[0-9]{1,3}(?:\.[0-9])?[a-z]?|[A-Z]{1,2})\b"
)
_MINOR_WORDS = frozenset("a an and at board by for from in of on or the to v vs vs. with".split())


class RulingHeading(NamedTuple):
    """The rule numbers, or the name of a numbered note, that open a line."""

    # Ids and ranges.
    rules: tuple[str, ...]
    # The heading as it is written.
    written: str
    # The text after it.
    rest: str = ""

    @property
    def is_alone(self) -> bool:
        """Whether the line is all heading, as "A2.9 & German Vehicle Note 93" is."""
        return not self.rest


class RulingHeadingReader:
    """Reads the headings of rulings on one book."""

    def __init__(self, outline: Outline, style: HouseStyle) -> None:
        self.outline = outline
        remark = style.pattern("remark_labels")
        self._citation = re.compile(
            rf"(?:{STEP_PREFIX}(?:[Ss]tep )?(?P<step>[0-9]\.[0-9]{{1,3}}[A-Z]?)"
            rf"|(?P<id>(?P<letter>[A-Za-z])?(?:{NUMBER}|\.[0-9]{{1,5}})[A-Za-z]?)"
            r"(?P<range> ?[-–] ?(?:[A-Z]?[0-9]{0,3}\.)?[0-9]{1,5}[A-Za-z]?(?![-+][0-9]))?)"
            # A part of the rule may be named after it: "(b)", "EX2".
            rf"(?!\w|\.[0-9])(?:\.(?!\.))?(?:\([a-z]\))?(?: (?:EX[0-9]?|{remark}|[Ee]xample)\b)?"
            rf"(?: {style.pattern('campaign_rule_marks')} ?(?P<campaign>[0-9]{{1,2}})[a-z]?"
            r"(?!\w|\.[0-9]))?"
        )
        parts_of_citations = any_of(["and", "EX", STEPS_NAME, *style.words("remark_labels")])
        self._other_word = re.compile(rf"\b(?!{parts_of_citations}\b)[A-Za-z]{{2,}}\b")

    def read(self, text: str, chapter: str | None) -> RulingHeading | None:
        """The rule numbers at the start of a line. Those without a letter stand in `chapter`.

        >>> reader = RulingHeadingReader(Outline(["A7.2", "A7.35"]), HouseStyle())
        >>> reader.read("A7.2 & 7.35: Is it so?", None)
        RulingHeading(rules=('A7.2', 'A7.35'), written='A7.2 & 7.35', rest='Is it so?')
        """
        lead = _LEAD.match(text)
        start = lead.end() if lead else 0
        rules, end = self._read_list(text, start, chapter if self.outline.chapters else "")
        if not rules:
            return None
        if text[:start].endswith(("[", "(")) and text[end:].startswith(("]", ")")):
            text = text[:end] + text[end + 1 :]
        tail = text[end:]
        if _JOINER.match(tail) and (is_title(tail) or _JOINER.fullmatch(tail)):
            # The list goes on with something that is no rule, and then perhaps with more rules.
            for joiner in _JOINER.finditer(text, end):
                rules += self._read_list(text, joiner.end(), None)[0]
            return RulingHeading(tuple(dict.fromkeys(rules)), text[start:])
        rest = _after_separator(tail)
        if rest and not self._can_precede_text(rules, text[start:end], tail):
            return None
        if is_title(rest):
            return RulingHeading(tuple(dict.fromkeys(rules)), text[start:].rstrip(":"))
        return RulingHeading(tuple(dict.fromkeys(rules)), text[start:end], rest)

    def has_words(self, heading: str) -> bool:
        """Whether a heading holds more than numbers and what joins them."""
        return bool(self._other_word.search(heading))

    def _read_list(self, text: str, start: int, letter: str | None) -> tuple[list[str], int]:
        """The rules of the list at `start`, and its end. A bare number takes the last letter."""
        rules: list[str] = []
        offset = end = start
        while offset - start < _LONGEST_HEADING:
            match = self._citation.match(text, offset)
            cited = self._cited_rules(match, letter, rules[-1] if rules else "") if match else []
            if not match or not cited:
                break
            rules += cited
            end = match.end()
            if match["letter"]:
                letter = match["letter"].upper()
            joiner = _JOINER.match(text, end)
            if not joiner:
                break
            offset = joiner.end()
        return rules, end

    def _cited_rules(self, match: re.Match[str], letter: str | None, previous: str) -> list[str]:
        """The id or range of one citation, and the campaign game's rule that it may also name."""
        if match["step"]:
            return [STEP_PREFIX + match["step"]]
        written = match["id"] if match["letter"] else _completed(match["id"], letter, previous)
        rule = RuleId.parse(written)
        if not rule or (rule.chapter and not self.outline.chapters):
            return []
        # Without digits after a dot it may as well be a scenario or a hex.
        if (rule.kind == "section" or written[0].islower()) and str(rule) not in self.outline:
            return []
        rules = [self._range_from(rule, match["range"]) if match["range"] else str(rule)]
        if match["campaign"] and rule.chapter in self.outline.campaigns.values():
            rules.append(f"{rule.chapter}CG{int(match['campaign'])}")
        return rules

    def _range_from(self, rule: RuleId, ending: str) -> str:
        """A7.2 and "-.4" give "A7.2-A7.4", or the rule alone if that is no range."""
        references = scan(f"rule {rule}{ending.replace(' ', '')}", self.outline)
        last = references[0].until if references else None
        return f"{rule}-{last}" if last else str(rule)

    def _can_precede_text(self, rules: list[str], written: str, tail: str) -> bool:
        """Both "A11 Close Combat" and "A11: Is …" are on a section. "A18 Probe" is a scenario."""
        if "." in written or tail.startswith(":"):
            return True
        if not is_title(tail.strip()):
            return "?" in tail or len(rules) > 1
        section_title = slug(re.split(r"[|(]", self.outline.section_names.get(rules[0], ""))[0])
        return bool(section_title) and slug(tail).startswith(section_title)


def _completed(number: str, letter: str | None, previous: str) -> str:
    """A number without a letter in full, or "": after A7.51, both 7.52 and .52 are A7.52."""
    if letter is None or "." not in number:
        return ""
    last = RuleId.parse(previous.rpartition("-")[2])
    if last and number.startswith("."):
        return f"{RuleId(last.chapter, last.section)}{number}"
    return letter + number


def _after_separator(tail: str) -> str:
    separator = _SEPARATOR.match(tail)
    return tail[separator.end() if separator else 0 :].strip()


def read_note_heading(text: str) -> RulingHeading | None:
    """Read "German Vehicle Note 93", alone or before a text."""
    note = _NUMBERED_NOTE.match(text)
    if not note:
        return None
    tail = text[note.end() :]
    rest = _after_separator(tail)
    if not rest or (is_title(tail.strip()) and ":" not in tail):
        return RulingHeading((), text.rstrip(":"))
    is_text = rest[0].isupper() or tail.startswith(":")
    return RulingHeading((), note[0], rest) if is_text else None


def names_numbered_note(heading: str) -> bool:
    """Whether a heading names one of a book's numbered notes."""
    return _NUMBERED_NOTE.match(heading) is not None


def is_title(text: str) -> bool:
    """Whether a line reads as a heading: short, in title case, and no sentence."""
    if not text or len(text) > _LONGEST_HEADING / 2 or "?" in text or text[0] in '[({“"':
        return False
    is_sentence = text[-1] in ".;" and not text[-2:-1].isdigit()
    words = [word for word in text.split() if word not in _MINOR_WORDS]
    return bool(words) and not is_sentence and not any(word[0].islower() for word in words)
