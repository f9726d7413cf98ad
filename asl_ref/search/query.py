"""Parse a query: a question in prose, or key words with operators. Any text is a query."""

import re
from dataclasses import dataclass, field, replace

from asl_ref.errors import AslRefError
from asl_ref.search import english
from asl_ref.search.tokenizer import has_words

MAX_KEYWORDS_LENGTH = 2000
MAX_QUESTION_LENGTH = 6000
MAX_WILDCARDS = 8
# A text of so many words is prose if it has a single word that only sentences have.
LONG_TEXT_WORDS = 10
_MIN_PROSE_WORDS = 3
# More words than this, all in capitals, are shouted, and no abbreviations.
_MAX_ABBREVIATIONS_IN_A_ROW = 4
_OPERATORS = ("OR", "AND", "NOT")

_FILTER_NAME = r"(chapter|section|kind|book|cites):"
_FILTER_VALUE = r'(?:"([^"]*)"|([^\s"]+))'
# The site's search uses these too, so they are written as both languages read them.
PATTERNS = {
    # A filter, a phrase in quotes, or a word. Its groups are the filter's name, its value in
    # quotes, its value without quotes, and the phrase.
    "keyword_part": rf'{_FILTER_NAME} ?{_FILTER_VALUE}|"([^"]*)"|[^\s"]+',
    # In prose no space may follow the colon: "the rule in this section: units may" has no filter.
    "prose_filter": rf"(?<![^\s(])(NOT )?{_FILTER_NAME}(?=[^\s]){_FILTER_VALUE}",
    "phrase_or_filter": rf'"[^"]*"|{_FILTER_NAME}\S+',
    "wildcard": r"[A-Za-z0-9]\*",
    "tag_question": english.TAG_QUESTION,
}


@dataclass
class QueryBranch:
    """One side of an OR. A query without OR has one branch."""

    # All of its words, as typed.
    text: str = ""
    # The phrases that a hit must have.
    phrases: list[str] = field(default_factory=list)
    # Whether AND was typed.
    needs_all_words: bool = False


@dataclass
class Query:
    """NOT and the filters apply to every branch. A question has one branch, and no operators."""

    branches: list[QueryBranch] = field(default_factory=list)
    # The words and phrases that followed NOT.
    excluded: list[str] = field(default_factory=list)
    # The values of each filter, as in {"chapter": ["A", "D"]}.
    filters: dict[str, list[str]] = field(default_factory=dict)
    # Those of the filters that followed NOT.
    negated_filters: dict[str, list[str]] = field(default_factory=dict)
    is_question: bool = False

    @property
    def has_filters(self) -> bool:
        """Whether it has any filter, negated or not."""
        return bool(self.filters or self.negated_filters)

    def add_filter(self, name: str, typed_values: str, *, negated: bool = False) -> None:
        """Add a filter with its values, which commas separate."""
        filters = self.negated_filters if negated else self.filters
        values = typed_values.strip("()?!").split(",")
        filters.setdefault(name.lower(), []).extend(value for value in values if value)

    def loosened(self) -> "Query | None":
        """The same words with no quotes, AND or NOT. None if there were none to take away."""
        plain_branches = [QueryBranch(branch.text) for branch in self.branches]
        loose = replace(self, branches=plain_branches, excluded=[])
        return loose if self.branches and loose != self else None


def parse_query(text: str, *, exact: bool = False) -> Query:
    """Parse a query. With `exact`, the words of each branch are one phrase.

    >>> parse_query("smoke NOT vehicle").excluded
    ['vehicle']
    >>> parse_query("can a squad that is NOT broken rout").excluded
    []
    """
    _check_length(text, MAX_QUESTION_LENGTH, "Paste only the part that asks the question.")
    # A shell may hand over lone surrogates, which no index can look up.
    text = text.encode(errors="replace").decode()
    # A question mark in quotes is a word, the name of a counter, and opens no phrase.
    text = re.sub(r"[“”„]", '"', text).replace('"?"', " ? ")
    if not exact and is_prose(text):
        return _parse_question(text)
    _check_length(text, MAX_KEYWORDS_LENGTH, "Use its key words, or ask in a sentence.")
    if len(re.findall(PATTERNS["wildcard"], text)) > MAX_WILDCARDS:
        raise AslRefError(f"The query has over {MAX_WILDCARDS} words that end in *. Use fewer.")
    query = _parse_keywords(text)
    if exact:
        for branch in query.branches:
            branch.phrases = [branch.text]
    return query


def _check_length(text: str, max_length: int, advice: str) -> None:
    if len(text) > max_length:
        raise AslRefError(f"The query is over {max_length:,} characters long. {advice}")


def is_prose(text: str) -> bool:
    """Whether a text reads as a sentence.

    >>> is_prose("can wire be cleared"), is_prose("rate of fire")
    (True, False)
    """
    plain = re.sub(PATTERNS["phrase_or_filter"], " _ ", text, flags=re.IGNORECASE)
    typed_words = re.findall(r"[A-Za-z0-9_][A-Za-z0-9'.-]*", plain.replace("’", "'"))
    if len(typed_words) < _MIN_PROSE_WORDS:
        return False
    is_shouted = len(typed_words) > _MAX_ABBREVIATIONS_IN_A_ROW and plain.upper() == plain
    # In capitals, IF is an abbreviation and not the English word.
    forms = [
        word if word[1:2].isupper() and not is_shouted else word.lower() for word in typed_words
    ]
    if forms[0] in english.OPENING_WORDS or re.search(r"[A-Za-z0-9)]\?", plain):
        return True
    sentence_words = [form for form in forms if form in english.SENTENCE_WORDS]
    return len(sentence_words) >= (1 if len(forms) >= LONG_TEXT_WORDS else 2)


def _parse_question(text: str) -> Query:
    query = Query(is_question=True)
    prose_filter = re.compile(PATTERNS["prose_filter"], re.IGNORECASE)
    for negation, name, quoted_value, bare_value in prose_filter.findall(text):
        query.add_filter(name, quoted_value or bare_value, negated=negation == "NOT ")
    text = prose_filter.sub("", text)
    # "So" is a stop word, which takes the place of the "correct" in "it may fire, correct?".
    text = re.sub(PATTERNS["tag_question"], "so", text, flags=re.IGNORECASE)
    # Stars are punctuation, but one at the very end says that the word is still being typed.
    text = re.sub(r"\*(?!$)", " ", text.strip())
    if has_words(text):
        query.branches.append(QueryBranch(text))
    return query


def _parse_keywords(text: str) -> Query:
    query = Query([QueryBranch()])
    parts = list(re.finditer(PATTERNS["keyword_part"], text, re.IGNORECASE))
    # A query of nothing but operators, such as "OR", is a search for those words.
    operators = () if all(part[0] in _OPERATORS for part in parts) else _OPERATORS
    follows_not = False
    for part in parts:
        operator = part[0] if part[0] in operators else None
        if operator == "OR":
            query.branches.append(QueryBranch())
        elif operator == "AND":
            query.branches[-1].needs_all_words = True
        elif operator is None:
            _add_operand(query, part, negated=follows_not)
        follows_not = operator == "NOT"
    query.branches = [branch for branch in query.branches if has_words(branch.text)]
    return query


def _add_operand(query: Query, part: re.Match[str], *, negated: bool) -> None:
    """Add a filter, a phrase or a word."""
    filter_name, quoted_value, bare_value, phrase = part.groups()
    unquoted = part[0].strip('"')
    if filter_name:
        query.add_filter(filter_name, quoted_value or bare_value or "", negated=negated)
    elif negated:
        query.excluded.append(unquoted)
    else:
        branch = query.branches[-1]
        branch.text = f"{branch.text} {unquoted}".strip()
        if phrase and has_words(phrase):
            branch.phrases.append(phrase)
