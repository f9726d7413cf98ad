"""Build the thesaurus from the books' vocabularies and from the way the corpus writes words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from asl_ref.library.books import Definition
from asl_ref.search.thesaurus import Thesaurus
from asl_ref.search.tokenizer import STOP_STEMS, Token, stems, words

# A text, as `tokens_by_position` gives it.
Tokens = Mapping[int, Token]


class _SlangPair(NamedTuple):
    """A term that a player may type, and the term that the book has for it."""

    typed: str
    meant: str


def build_thesaurus(
    vocabulary: Collection[Definition],
    related_words: Iterable[tuple[str, str]],
    titles: Sequence[Tokens],
    summaries: Sequence[Tokens],
) -> Thesaurus:
    """The bundled titles and summaries tell which words are plain English, and which compound.

    >>> build_thesaurus([Definition("CC", "Close Combat")], [], [], []).equivalents
    {'cc': ['close combat'], 'close combat': ['cc']}
    """
    texts = [*titles, *summaries]
    corpus_tokens: set[Token] = set()
    for text in texts:
        corpus_tokens.update(text.values())
    abbreviations = list(filter(_is_usable_abbreviation, vocabulary))
    case_sensitive = _case_sensitive_forms(abbreviations, corpus_tokens)
    # Without its tables, a thesaurus can already turn words into terms.
    term_of = Thesaurus(case_sensitive, {}, {}, {}).term_of_text

    abbreviations_of: dict[str, set[str]] = defaultdict(set)
    expansions: dict[str, list[str]] = {}
    for definition in abbreviations:
        abbreviation = term_of(definition.term)
        abbreviations_of[term_of(definition.expansion)].add(abbreviation)
        expansion_stems = stems(definition.expansion)
        if len(expansion_stems) > 1:
            parts = {*expansions.get(abbreviation, ()), *expansion_stems}
            expansions[abbreviation] = sorted(parts - STOP_STEMS - set(stems(definition.term)))
    equivalents = _equivalents(abbreviations_of)

    slang_words = [(row.term, row.expansion) for row in vocabulary if row.slang]
    slang_words += related_words
    pairs = [_SlangPair(term_of(typed), term_of(meant)) for typed, meant in slang_words]
    pairs += _compounds(titles, texts, {token.stem for token in corpus_tokens})
    return Thesaurus(case_sensitive, equivalents, _slang(pairs, equivalents), expansions)


def _is_usable_abbreviation(definition: Definition) -> bool:
    """Single letters mean too many things. A question mark on its own means one."""
    letters = "".join(word.form for word in words(definition.term))
    return not definition.slang and (len(letters) > 1 or letters == "?")


def _case_sensitive_forms(
    abbreviations: Collection[Definition], corpus_tokens: Iterable[Token]
) -> set[str]:
    """The abbreviations whose stem is also written in another way: "AT" beside "at"."""
    single_words = []
    # SMOKE stands for "Smoke and WP", so it is no other word than "smoke".
    plain_words = set()
    for definition in abbreviations:
        term_words = words(definition.term)
        if len(term_words) == 1:
            single_words.append(Token(term_words[0].form, term_words[0].stem))
        if definition.term.title() in definition.expansion.split():
            plain_words.add(definition.term)
    forms_of_stem = defaultdict(set)
    for token in (*single_words, *corpus_tokens):
        forms_of_stem[token.stem].add(token.form)
    ambiguous = {token.form for token in single_words if len(forms_of_stem[token.stem]) > 1}
    return ambiguous - plain_words


def _equivalents(abbreviations_of: Mapping[str, set[str]]) -> dict[str, list[str]]:
    """An expansion and all of its abbreviations stand for each other."""
    equivalents: dict[str, set[str]] = defaultdict(set)
    for expansion, abbreviations in abbreviations_of.items():
        group = {expansion, *abbreviations}
        for term in group:
            equivalents[term] |= group - {term}
    return _in_order(equivalents)


def _slang(
    pairs: Iterable[_SlangPair], equivalents: Mapping[str, list[str]]
) -> dict[str, list[str]]:
    """Slang for a term is slang for its abbreviation too, and the other way round."""
    slang: dict[str, set[str]] = defaultdict(set)
    for pair in pairs:
        meanings = {pair.meant, *equivalents.get(pair.meant, ())}
        for typed in (pair.typed, *equivalents.get(pair.typed, ())):
            slang[typed] |= meanings - {typed}
    return _in_order(slang)


def _in_order(table: Mapping[str, set[str]]) -> dict[str, list[str]]:
    return {term: sorted(table[term]) for term in sorted(table)}


def _compounds(
    titles: Iterable[Tokens], texts: Iterable[Tokens], corpus_stems: Collection[str]
) -> list[_SlangPair]:
    """Two words that a player may write as one: "hulldown" finds "Hull Down"."""
    # The corpus itself writes these both ways.
    compounds = [pair for pair in _joined_neighbours(texts) if pair.typed in corpus_stems]
    # A title of just two words, an abbreviation aside, is a name.
    names = [_without_abbreviations(title) for title in titles]
    compounds += _joined_neighbours(name for name in names if len(name) == 2)
    return compounds


def _without_abbreviations(text: Tokens) -> Tokens:
    return {position: token for position, token in text.items() if not token.form.isupper()}


def _joined_neighbours(texts: Iterable[Tokens]) -> Iterator[_SlangPair]:
    """For each two neighbouring words, the stem of the two as one word, and the two stems."""
    neighbours = set()
    for text in texts:
        for position, first in text.items():
            if first.stem not in STOP_STEMS and position + 1 in text:
                neighbours.add((first, text[position + 1]))
    for first, second in neighbours:
        joined = first.form + second.form
        long_enough = len(first.form) > 2 and len(second.form) > 1
        if long_enough and joined.isalpha() and second.stem not in STOP_STEMS:
            yield _SlangPair(stems(joined.lower())[0], f"{first.stem} {second.stem}")
