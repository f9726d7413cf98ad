"""Find a book's abbreviations in its text, so that a page can explain each."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from asl_ref.library.books import Definition
from asl_ref.publish.javascript_patterns import javascript_pattern

# The terms that are worth explaining. Short ones such as "Be", "Hi" and "vs" are more often plain
# words, and a single letter means too many things.
_WORTH_EXPLAINING = re.compile(r"(?![A-Z][a-z]$|vs$)\w.*[\w#?]")


class Abbreviations:
    """The abbreviations of one book. Splitting a text by `pattern` puts them at the odd places.

    >>> abbreviations = Abbreviations([Definition("MG", "Machine Gun")])
    >>> abbreviations.pattern.split("Two MGs fire.")
    ['Two ', 'MG', 's fire.']
    >>> abbreviations.meanings
    {'MG': 'Machine Gun'}
    """

    def __init__(self, vocabulary: Iterable[Definition]) -> None:
        expansions = defaultdict(list)
        for definition in vocabulary:
            if not definition.slang and _WORTH_EXPLAINING.fullmatch(definition.term):
                expansions[definition.term].append(definition.expansion)
        self.meanings = {term: "; or ".join(senses) for term, senses in expansions.items()}
        self.pattern = re.compile(rf"\b({_any_of(expansions)})(?=s?(?![\w#]))")

    def to_json(self) -> dict[str, object]:
        """The same for the page's scripts: `BookAbbreviations` in static/previews/cards.js."""
        return {"pattern": javascript_pattern(self.pattern.pattern), "meanings": self.meanings}


def _any_of(terms: Iterable[str]) -> str:
    """A pattern for the longest of the terms, grouped by first letter so that few are tried.

    >>> _any_of(["MG", "MMG", "CC"])
    'C(?:C)|M(?:MG|G)'
    """
    ordered = sorted(terms, key=lambda term: (term[0], -len(term), term))
    choices = []
    for first_letter, group in groupby(ordered, lambda term: term[0]):
        endings = "|".join(re.escape(term[1:]) for term in group)
        choices.append(f"{re.escape(first_letter)}(?:{endings})")
    matches_nothing = "(?!)"
    return "|".join(choices) or matches_nothing
