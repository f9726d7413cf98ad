"""Tell from the bundled corpus which words are the game's terms, and which its special subjects."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from asl_ref.search.index_files import WordClasses
from asl_ref.search.tokenizer import STOP_STEMS, Token


class TokenizedEntry(NamedTuple):
    """The words of a bundled entry, by their positions."""

    title: Mapping[int, Token]
    # Its paragraphs and its key points.
    summary: Mapping[int, Token]
    # Whether it stands in a chapter or section that only some games use.
    is_special: bool


def game_terms(entries: Iterable[TokenizedEntry]) -> list[str]:
    """The stems that mostly have a capital in the middle of a sentence, as the book's terms do."""
    uses: Counter[Token] = Counter()
    for entry in entries:
        summary = entry.summary
        uses.update(token for position, token in summary.items() if position - 1 in summary)
    lead_of_capitals: Counter[str] = Counter()
    for token, count in uses.items():
        lead_of_capitals[token.stem] += count if token.form[0].isupper() else -count
    return sorted({stem for stem, lead in lead_of_capitals.items() if lead > 0} - STOP_STEMS)


def special_terms(entries: Iterable[TokenizedEntry]) -> list[str]:
    """The stems of special rules' titles that special rules use at least as often as the rest."""
    in_special_titles: set[str] = set()
    special_entries: Counter[str] = Counter()
    basic_entries: Counter[str] = Counter()
    for entry in entries:
        title_stems = {token.stem for token in entry.title.values()}
        all_stems = title_stems | {token.stem for token in entry.summary.values()}
        if entry.is_special:
            in_special_titles |= title_stems
            special_entries.update(all_stems)
        else:
            basic_entries.update(all_stems)
    subjects = in_special_titles - STOP_STEMS
    return sorted(stem for stem in subjects if special_entries[stem] >= basic_entries[stem])


def classify_words(entries: list[TokenizedEntry]) -> WordClasses:
    """Both classes of words: "Pin" is a game term, and "night" a special one."""
    return WordClasses(game_terms(entries), special_terms(entries))
