"""Read a query: a question in prose, or key words with operators. Any text is a query."""

import re
from dataclasses import dataclass, field, replace

from asl_ref.errors import AslRefError
from asl_ref.search import english
from asl_ref.search.tokenizer import words

MAX_KEYWORDS_LENGTH, MAX_QUESTION_LENGTH, MAX_WILDCARDS = 2000, 6000, 8
# So many words, with one that only sentences have, are prose whatever they open with.
LONG_TEXT = 10
_FILTER = r"(chapter|section|kind|book|cites):"
_VALUE = r'(?:"([^"]*)"|([^\s"]+))'
# Both languages read these. The groups: a filter's name, its value in quotes or bare, a phrase.
PATTERNS = {
    "part": rf'{_FILTER} ?{_VALUE}|"([^"]*)"|[^\s"]+',
    # In prose, "the rule in this section: units may" has no filter.
    "prose_filter": rf"(?<![^\s(])(NOT )?{_FILTER}(?=[^\s]){_VALUE}",
    "not_prose": rf'"[^"]*"|{_FILTER}\S+',
    "wildcard": r"[A-Za-z0-9]\*",
    "tag_question": english.TAG_QUESTION,
}
_OPERATORS = ("OR", "AND", "NOT")


@dataclass
class Branch:
    """One side of an OR."""

    # All of its words, as typed.
    text: str = ""
    # The phrases that a hit must hold.
    phrases: list[str] = field(default_factory=list)
    # AND was typed: a hit must hold every word.
    strict: bool = False


@dataclass
class Query:
    """NOT and the filters apply to every branch. A question has one branch, and no operators."""

    branches: list[Branch] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    filters: dict[str, list[str]] = field(default_factory=dict)
    excluding_filters: dict[str, list[str]] = field(default_factory=dict)
    is_question: bool = False

    def add_filter(self, name: str, values: str, *, negated: bool = False) -> None:
        """Add a filter with its values, which commas separate."""
        filters = self.excluding_filters if negated else self.filters
        found = filter(None, values.strip("()?!").split(","))
        filters.setdefault(name.lower(), []).extend(found)

    def loosened(self) -> "Query | None":
        """The same words with no quotes, AND or NOT. None if there were none to take away."""
        loose = replace(self, branches=[Branch(each.text) for each in self.branches], excluded=[])
        return loose if self.branches and loose != self else None


def read_query(text: str, *, exact: bool = False) -> Query:
    """Read a query. With `exact`, the words of each branch are one phrase.

    >>> read_query("smoke NOT vehicle").excluded
    ['vehicle']
    >>> read_query("can a squad that is NOT broken rout").excluded
    []
    """
    _check_length(text, MAX_QUESTION_LENGTH, "Paste only the part that asks the question.")
    text = text.encode(errors="replace").decode()
    # In quotes, "?" is the concealment counter and opens no phrase.
    text = re.sub(r"[“”„]", '"', text).replace('"?"', " ? ")
    if not exact and is_prose(text):
        return _read_question(text)
    _check_length(text, MAX_KEYWORDS_LENGTH, "Use its key words, or ask in a sentence.")
    if len(re.findall(PATTERNS["wildcard"], text)) > MAX_WILDCARDS:
        raise AslRefError(f"The query has over {MAX_WILDCARDS} words that end in *. Use fewer.")
    query = _read_keywords(text)
    for branch in query.branches if exact else ():
        branch.phrases = [branch.text]
    return query


def _check_length(text: str, most: int, advice: str) -> None:
    if len(text) > most:
        raise AslRefError(f"The query is over {most:,} characters long. {advice}")


def is_prose(text: str) -> bool:
    """Whether a text reads as a sentence: "can wire be cleared" does, "rate of fire" does not."""
    plain = re.sub(PATTERNS["not_prose"], " _ ", text, flags=re.IGNORECASE)
    # In capitals, A is a chapter and IF is Intensive Fire, unless all is shouted.
    typed = re.findall(r"[A-Za-z0-9_][A-Za-z0-9'.-]*", plain.replace("’", "'"))
    shouted = len(typed) > 4 and plain.upper() == plain
    forms = [each if each[1:2].isupper() and not shouted else each.lower() for each in typed]
    telling = sum(form in english.SENTENCE_WORDS for form in forms)
    if len(forms) < 3:
        return False
    asks = forms[0] in english.OPENING_WORDS or bool(re.search(r"[A-Za-z0-9)]\?", plain))
    return asks or telling >= (1 if len(forms) >= LONG_TEXT else 2)


def _read_question(text: str) -> Query:
    query = Query(is_question=True)
    for negated, name, quoted, bare in re.findall(PATTERNS["prose_filter"], text, re.IGNORECASE):
        query.add_filter(name, quoted or bare, negated=negated == "NOT ")
    text = re.sub(PATTERNS["prose_filter"], "", text, flags=re.IGNORECASE)
    text = re.sub(PATTERNS["tag_question"], "so", text, flags=re.IGNORECASE)
    # A star at the very end is a hint that the word is still being typed.
    text = re.sub(r"\*(?!$)", " ", text.strip())
    query.branches = [Branch(text)] if any(words(text)) else []
    return query


def _read_keywords(text: str) -> Query:
    query, negated = Query([Branch()]), False
    parts = list(re.finditer(PATTERNS["part"], text, re.IGNORECASE))
    operators_only = all(part[0] in _OPERATORS for part in parts)
    for part in parts:
        name, quoted, bare, phrase = part.groups()
        operator, branch = "" if operators_only else part[0], query.branches[-1]
        if operator == "OR":
            query.branches.append(Branch())
        elif operator in _OPERATORS:
            branch.strict |= operator == "AND"
        elif name:
            query.add_filter(name, quoted or bare or "", negated=negated)
        elif negated:
            query.excluded.append(part[0].strip('"'))
        else:
            branch.text = " ".join([branch.text, part[0].strip('"')]).strip()
            branch.phrases += [phrase] if phrase and any(words(phrase)) else []
        negated = operator == "NOT"
    query.branches = [branch for branch in query.branches if any(words(branch.text))]
    return query
