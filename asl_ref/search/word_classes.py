"""Tell from the bundled corpus which words are the game's terms, and which its special subjects."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise

from asl_ref.library.entries import Entry
from asl_ref.search.documents import prose_of
from asl_ref.search.index_files import WordClasses
from asl_ref.search.tokenizer import SMALL_STEMS, stems, words


def is_special(local_id: str, special: Collection[str]) -> bool:
    """Whether an id stands in one of a book's special chapters or sections."""
    section = local_id.partition(".")[0]
    return section in special or section.rstrip("0123456789") in special


def word_classes(entries: Iterable[tuple[Entry, bool]]) -> WordClasses:
    """The classes, given each bundled entry and whether it is special."""
    capitals: Counter[str] = Counter()
    in_special: Counter[str] = Counter()
    titled: set[str] = set()
    for entry, special in entries:
        found = list(words("\n\n".join([prose_of(entry.blocks), *entry.points])))
        for before, word in pairwise(found):
            if word.position == before.position + 1:
                capitals[word.stem] += 1 if word.form[0].isupper() else -1
        title = set(stems(entry.title))
        titled |= title if special else set()
        for stem in title | {word.stem for word in found}:
            in_special[stem] += 1 if special else -1
    return WordClasses(
        game_terms=sorted((+capitals).keys() - SMALL_STEMS),
        special_terms=sorted(stem for stem in titled - SMALL_STEMS if in_special[stem] >= 0),
    )
