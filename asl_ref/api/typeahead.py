"""Make sense of a query whose last word is still being typed."""

import re

from asl_ref.api.library import Library

# Letters at the very end, which are no part of an id or a filter.
_LAST_WORD = re.compile(r"(?<![^\s\"(/])(?<!: )(?!(?:OR|AND|NOT)$)[^\W\d_]{2,40}$")


def complete_last_word(library: Library, query: str) -> str:
    """`close comb` gives `close comb*`. A whole word stays as it is, and so does a misspelling."""

    def is_found(word: str) -> bool:
        return bool(library.search(word, exact=True, limit=1).total)

    last = _LAST_WORD.search(query)
    return f"{query}*" if last and not is_found(last[0]) and is_found(f"{last[0]}*") else query
