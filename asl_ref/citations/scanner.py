"""Find the citations in a text, in one pass.

A pattern finds each number. Its form, the words around it and the book's outline then decide
whether it is a citation; a false link is worse than a missed one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from asl_ref.citations import context
from asl_ref.citations.ids import NUMBER, STEP_PREFIX, RuleId
from asl_ref.citations.outline import Outline


class Reference(NamedTuple):
    """A citation: where it stands, and its id. `until` is the last id of a range."""

    start: int
    end: int
    id: str
    until: str | None = None


_BREAK = r"[ \t]{0,3}\r?\n[ \t>]{0,12}"
_SPACE = rf"(?:{_BREAK}|[ \t\u00a0\u202f]{{1,2}})"
# A number must not run on into a word, but "A7.2ff" and "A24.4EX" are citations.
_END = r"(?![0-9]|\.[0-9])(?=ff\b|EX\b|[\W_²³¹⁰-⁹]|\Z)"
_SUFFIX = r"[A-Za-z]?"

_CANDIDATE = re.compile(
    r"(?<![^\W_])(?=[A-Za-z0-9])(?:"
    r"(?P<url>(?:https?://|www\.)[^\s<>\[\]()\"]+)"
    rf"|(?P<campaign>[A-Z]CG|CG{_SPACE}?)(?P<campaign_rule>[0-9]{{1,2}}){_END}"
    rf"|(?:(?P<letter>[A-Za-z])(?P<gap>\.|{_SPACE})?|(?<![0-9]\.))"
    rf"(?P<number>{NUMBER}{_SUFFIX}){_END})"
)
_BROKEN_DIGITS = re.compile(rf"\.{_BREAK}(?P<digits>[0-9]{{1,5}}){_END}")
_RANGE_END = re.compile(
    rf"(?P<before>{_SPACE})?(?P<dash>--?|[‐‑‒–—−])(?P<after>{_SPACE})?"
    rf"(?P<letter>[A-Za-z])?(?P<number>\.[0-9]{{1,5}}{_SUFFIX}|{NUMBER}{_SUFFIX}){_END}"
    r"(?![-+][0-9])"
)
_JOINER = rf"\.?{_SPACE}?(?:(?:,{_SPACE}?)?(?:&|and/or|and|or|vs\.?)|[,;/]){_SPACE}?"
_LIST_JOINER = re.compile(_JOINER)
_LISTED_SHORT = re.compile(rf"{_JOINER}(?P<number>\.[0-9]{{1,5}}){_END}")
_LISTED_RULE_NEXT = re.compile(rf"{_JOINER}[A-Z][0-9]{{0,2}}\.[0-9]")
_SECTION_DOT = re.compile(r"\.[,;)\]]")
_STEP_NUMBER = re.compile(r"[0-9]\.[0-9]{1,3}[ABD]?", re.IGNORECASE)
_ASOP_BEFORE = re.compile(r"\bASOP,?(?:\s+steps?)?\s+\(?\Z", re.IGNORECASE)
_CAMPAIGN_BEFORE = re.compile(r"\b(?P<game>[A-Za-z]{2,4})\s+(?:SSR\s+)?\Z")
_HEADING_AFTER = re.compile(r"[ \t]+\*?[A-Z]{2}")
_QUANTITY_LIKE = ("0", "5", "25", "33", "50", "66", "67", "75", "99")


def scan(text: str, outline: Outline, chapter: str | None = None) -> list[Reference]:
    """The citations in a text that stands in `chapter`, if in any. No two of them overlap.

    >>> scan("see A7.35-.353", Outline(["A7.35", "A7.353"]))
    [Reference(start=4, end=14, id='A7.35', until='A7.353')]
    """
    return list(_Scanner(text, outline, chapter))


class _Scanner:
    def __init__(self, text: str, outline: Outline, chapter: str | None) -> None:
        self.text = text
        self.outline = outline
        # In a book without chapters, a number needs no letter.
        self.chapter = chapter if outline.chapters else ""
        self.last: Reference | None = None

    def __iter__(self) -> Iterator[Reference]:
        place = 0
        while match := _CANDIDATE.search(self.text, place):
            found = self._read(match)
            # In "chapter B 7.2" the number gets a second chance without its letter.
            retry = match["gap"] not in (None, ".")
            place = match.start("number") if retry else match.end()
            while found:
                yield found
                self.last, place = found, found.end
                found = self._listed_short(found)

    def _read(self, match: re.Match[str]) -> Reference | None:
        if match["url"]:
            return None
        if match["campaign"]:
            return self._campaign_rule(match)
        start, end = match.span()
        letter, gap, number = match["letter"], match["gap"], match["number"]
        if not letter:
            return self._step(start, end) or self._bare(start, end)
        if letter.upper() not in self.outline.chapters or self._follows_initial(start):
            return None
        introductory = gap == "." and "." not in number
        rule = RuleId.parse(letter + ("." if introductory else "") + number)
        if not rule or not self._fits_scheme(rule) or context.is_labelled(self.text, start):
            return None
        if rule.kind == "section":
            return (
                None if gap else self._broken(start, end, rule) or self._section(start, end, rule)
            )
        found = self._with_range(start, end, rule)
        if introductory:
            accepted = self._is_introductory(found, rule)
        elif gap and gap != ".":
            accepted = self._is_spaced(found, rule)
        else:
            accepted = self._is_lettered(found, rule, sloppy=letter.islower() or bool(gap))
        return found if accepted else None

    def _follows_initial(self, start: int) -> bool:
        """Whether the letter ends another word: "Q&A 11.1", "U.S.7", "it's 7.2"."""
        before = self.text[max(0, start - 3) : start]
        return bool(re.search(r"(?:Q&|(?<!\w)[A-Z]\.|[a-z]['’])\Z", before))

    def _fits_scheme(self, rule: RuleId) -> bool:
        if self.outline.scheme == "integer" or str(rule) in self.outline:
            return True
        return len(rule.parts) <= 1 and rule.suffix.lower() in "abcdefgh"

    def _has_section(self, rule: RuleId) -> bool:
        section = str(RuleId(rule.chapter, rule.section))
        return section in self.outline or f"{section}.0" in self.outline

    def _is_called_rule(self, found: Reference) -> bool:
        where = self.text, found.start, found.end
        return context.is_cued(*where) or context.is_enclosed(*where)

    def _in_list(self, start: int) -> bool:
        return bool(self.last and _LIST_JOINER.fullmatch(self.text, self.last.end, start))

    def _is_lettered(self, found: Reference, rule: RuleId, *, sloppy: bool) -> bool:
        if found.id in self.outline:
            return True
        if sloppy:
            likely = len(rule.parts[0]) > 1 or self._is_called_rule(found)
            return likely and self._has_section(rule) and not context.has_unit(self.text, found.end)
        # "L2.5" is more often a level than a rule of a chapter of which nothing is known.
        if f"{rule.chapter}1" not in self.outline and len(rule.parts[0]) == 1:
            return context.is_cued(self.text, found.start, found.end)
        return True

    def _is_introductory(self, found: Reference, rule: RuleId) -> bool:
        if found.id in self.outline:
            return True
        if self.text[found.start].islower() or len(rule.parts[0]) > 2:
            return False
        # "P.56" and "Q.1" are a page and a question.
        has_introduction = f"{rule.chapter}.1" in self.outline
        return has_introduction or (rule.chapter not in "PQ" and self._is_called_rule(found))

    def _is_spaced(self, found: Reference, rule: RuleId) -> bool:
        text, letter = self.text, self.text[found.start]
        if found.id not in self.outline or context.has_unit(text, found.end):
            return False
        if context.word_before(text, found.start) in ("case", "company"):
            return False
        precise = len(rule.parts[0]) > 1 and rule.parts[0] not in _QUANTITY_LIKE
        if letter.islower():
            return precise and (letter != "a" or self._is_called_rule(found))
        could_be_article = letter == "A" and context.mark_before(text, found.start) in '.!?:"“'
        return not could_be_article or precise or context.stands_alone(text, found.end)

    def _broken(self, start: int, end: int, section: RuleId) -> Reference | None:
        """An id that a line end cuts after its dot."""
        match = _BROKEN_DIGITS.match(self.text, end)
        if not match:
            return None
        rule = section._replace(parts=(match["digits"],))
        found = self._with_range(start, match.end(), rule)
        after = self.text[found.end : found.end + 2]
        if str(rule) not in self.outline or context.has_unit(self.text, found.end):
            return None
        if len(match["digits"]) > 1:
            return found
        # One digit may as well open the next sentence, or number the next item of a list.
        numbers_item = after in (". ", ") ") and context.mark_before(self.text, start) != "("
        return found if context.stands_alone(self.text, found.end) and not numbers_item else None

    def _section(self, start: int, end: int, rule: RuleId) -> Reference | None:
        text = self.text
        found = self._with_range(start, end, rule)
        if found.id not in self.outline:
            called = context.word_before(text, start) in ("rule", "section")
            return found if called and text[start].isupper() else None
        if context.is_section_cued(text, start, found.end):
            return found
        if text[start].islower():
            return None
        names = self.outline.section_names.get(found.id, "")
        if self._is_listed_section(found) or _titled(text[found.end : found.end + 60], names):
            return found
        if found.until and RuleId.parse(found.until) and self._spans_sections(found, rule):
            return found
        if not context.is_enclosed(text, start, found.end + text.startswith(".", found.end)):
            return None
        if context.names_section(" ".join(text[max(0, start - 60) : start].split()[-5:]), names):
            return found
        # A board has rows up to 10; B11 and B12 are also common breakdown numbers.
        unlike_hex = (rule.section or 0) > 10 and found.id not in ("B11", "B12")
        likely = self.chapter or unlike_hex or text.startswith(".", found.end)
        return found if likely and context.could_be_section(text, start) else None

    def _spans_sections(self, found: Reference, first: RuleId) -> bool:
        """Whether a range such as E4-E12 is too long for a hexside, and not called a move."""
        last = RuleId.parse(found.until or "")
        if not last or found.until not in self.outline:
            return False
        long = (last.section or 0) - (first.section or 0) > 1
        off_board = (last.section or 0) > 10
        return long and off_board and context.could_be_section(self.text, found.start)

    def _is_listed_section(self, found: Reference) -> bool:
        text = self.text
        if self._in_list(found.start):
            return context.stands_alone(text, found.end)
        opens_list = not context.word_before(text, found.start) or text.startswith(".", found.end)
        return opens_list and bool(_LISTED_RULE_NEXT.match(text, found.end))

    def _step(self, start: int, end: int) -> Reference | None:
        number = self.text[start:end].upper()
        if not self.outline.chapters or not _STEP_NUMBER.fullmatch(number):
            return None
        named = _ASOP_BEFORE.search(self.text, max(0, start - 16), start)
        word = context.word_before(self.text, start)
        listed = self.last and self.last.id.startswith(STEP_PREFIX) and self._in_list(start)
        if not named and not (number[-1].isalpha() and (word in ("step", "steps") or listed)):
            return None
        if named and not named[0].endswith("("):
            start = named.start()
        return Reference(start, end, STEP_PREFIX + number)

    def _campaign_rule(self, match: re.Match[str]) -> Reference | None:
        start, chapter = match.start(), match["campaign"][0]
        if match["campaign"].strip() == "CG":
            game = _CAMPAIGN_BEFORE.search(self.text, max(0, start - 12), start)
            if not game:
                return None
            start, chapter = game.start(), self.outline.campaigns.get(game["game"], "")
        if chapter not in self.outline.campaigns.values():
            return None
        return Reference(start, match.end(), f"{chapter}CG{int(match['campaign_rule'])}")

    def _bare(self, start: int, end: int) -> Reference | None:
        """A number without a letter: in a list, or in a chapter's own text."""
        listed = self._in_list(start)
        if self.chapter is None and not listed:
            return None
        number = RuleId.parse(self.text[start:end])
        if not number:
            return None
        if number.kind == "section":
            return self._bare_section(start, end, number)
        previous = RuleId.parse(self.last.until or self.last.id) if listed and self.last else None
        # The book returns to its own chapter; players carry the last letter on.
        letters = [self.chapter, previous.chapter if previous else None]
        options = [number._replace(chapter=letter) for letter in letters if letter is not None]
        if not options:
            return None
        rule = next((each for each in options if str(each) in self.outline), None)
        if not rule:
            continues = previous and previous.section == number.section
            rule = options[-1] if continues else options[0]
        found = self._with_range(start, end, rule)
        if not self._fits_scheme(rule) or context.is_value(self.text, start, found.end):
            return None
        accepted = self._continues_list(found, rule, previous) or self._is_own_rule(found, rule)
        return found if accepted else None

    def _continues_list(self, found: Reference, rule: RuleId, previous: RuleId | None) -> bool:
        if not previous:
            return False
        if rule[:2] == previous[:2]:
            return True
        alone = context.stands_alone(self.text, found.end)
        precise = rule.parts[0] not in _QUANTITY_LIKE
        if found.id in self.outline:
            return precise or alone
        return precise and alone and self._has_section(rule)

    def _is_own_rule(self, found: Reference, rule: RuleId) -> bool:
        text, start, end = self.text, found.start, found.end
        if rule.chapter != self.chapter:
            return False
        digits = ".".join(rule.parts)
        round_number = digits in _QUANTITY_LIKE and not found.until
        if found.id not in self.outline:
            return not round_number and self._has_section(rule) and self._is_called_rule(found)
        if self._is_called_rule(found):
            return True
        if text[max(0, start - 1) : start] in "\n" and _HEADING_AFTER.match(text, end):
            return True
        cued = context.is_weakly_cued(text, start)
        if round_number:
            opens = context.mark_before(text, start) in tuple("([{;")
            return (opens or context.word_before(text, start) == "in") and context.stands_alone(
                text, end
            )
        if found.until and "." in text[start + len(digits) + 1 : end].partition("-")[2][:1]:
            return True
        return len(digits) > 1 or cued or bool(_LIST_JOINER.match(text, end) and rule.section)

    def _bare_section(self, start: int, end: int, number: RuleId) -> Reference | None:
        local = f"{self.chapter}{number}"
        if self.chapter is None or local not in self.outline:
            return None
        word = context.word_before(self.text, start)
        called = word == "section" or (word == "rule" and context.stands_alone(self.text, end))
        opened = word in ("see", "per") or context.mark_before(self.text, start) in tuple("([;")
        if called or (opened and _SECTION_DOT.match(self.text, end)):
            return Reference(start, end, local)
        return None

    def _listed_short(self, previous: Reference) -> Reference | None:
        """The ".52" of "7.51 & .52"."""
        match = _LISTED_SHORT.match(self.text, previous.end)
        base = RuleId.parse(previous.until or previous.id) if match else None
        if not match or not base or not base.parts:
            return None
        rule = base._replace(parts=(*base.parts[:-1], match["number"][1:]), suffix="")
        found = self._with_range(match.start("number"), match.end(), rule)
        likely = found.id in self.outline or context.stands_alone(self.text, found.end)
        return found if likely and not context.has_unit(self.text, found.end) else None

    def _with_range(self, start: int, end: int, first: RuleId) -> Reference:
        match = _RANGE_END.match(self.text, end)
        last = self._range_end(match, first) if match else None
        if match and last:
            return Reference(start, match.end(), str(first), str(last))
        return Reference(start, end, str(first))

    def _range_end(self, match: re.Match[str], first: RuleId) -> RuleId | None:
        letter, number = match["letter"] or "", match["number"]
        # A dash with spaces around it, or a long one, more often just ends a clause.
        loose = bool(match["before"]) or match["dash"] in ("—", "--")
        short = not letter and number.startswith(".")
        dotless = not letter and "." not in number and bool(first.parts)
        if short or dotless:
            stem = RuleId(first.chapter, first.section, first.parts[:-1])
            last = RuleId.parse(f"{stem}.{number.removeprefix('.')}")
        else:
            last = RuleId.parse((letter or first.chapter) + number)
        scheme = self.outline.scheme
        if not last or last.chapter != first.chapter or not self._fits_scheme(last):
            return None
        if last.sort_key(scheme) <= first.sort_key(scheme):
            return None
        if not letter and not short and context.has_unit(self.text, match.end()):
            return None
        known = str(last) in self.outline
        if dotless:
            near = number[0] == first.parts[-1][0] or context.stands_alone(self.text, match.end())
            return last if known and near and not loose and not match["after"] else None
        if loose and not short:
            return last if known and last.section == first.section else None
        return last if known or short or letter or last.section == first.section else None


def _titled(after: str, names: str) -> bool:
    """Whether a section's own title follows its id: "A11 Close Combat"."""
    title = names.partition("|")[0].partition("(")[0].strip().lower()
    shown = after.lstrip(" .:(")
    return bool(title) and shown[:1].isupper() and shown.lower().startswith(title)
