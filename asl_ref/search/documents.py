"""Turn an entry into what the index holds of it: each term's frequency and its positions.

An entry's text is divided into *zones*, such as its title and its key points, in which a word
counts for more or less (BM25F). The high bits of a position tell the zone, so one look-up of a term
serves them all, and no phrase runs from one zone into the next.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from asl_ref.citations.ids import DEFAULT_BOOK, split_book
from asl_ref.library.entries import BUNDLED, Block, Table, plain_text, prose
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link
from asl_ref.search.index_files import SENTENCE_START
from asl_ref.search.passages import CALCULATOR_MARK
from asl_ref.search.postings import DocumentTerms
from asl_ref.search.thesaurus import Thesaurus
from asl_ref.search.tokenizer import Token, tokens_by_position
from asl_ref.search.tuning import TUNING, ZONE_WEIGHTS

# These hold the words of other entries. They add to a score, but have no positions and make no hit.
_CONTEXT_ZONES = ("titles_above", "parent", "backlink_reasons")
# In these a term counts once, however often it stands there.
_COUNTED_ONCE_ZONES = ("titles_above", "parent")
# These two groups say the same in other words. Only the one in which a term counts more is taken,
# so that an imported text does not add up with our summary of it.
_SUMMARY_ZONES = ("summary", "points", "topics")
_FULL_TEXT_ZONES = ("tables", "imported")
_POSITION_BITS = 24
# So many characters of a parent's summary say what it is about.
_PARENT_SUMMARY_LENGTH = 250
# A title counts as at most so many words long, since a checklist's includes a whole question.
_MAX_TITLE_LENGTH = 4


def title_text(entry: LinkedEntry) -> str:
    """An entry's own title. A checklist also goes by its subject alone, and by its question."""
    if entry.untitled:
        return ""
    if entry.kind != "checklist":
        return entry.title
    up_to_question_mark = entry.text[: entry.text.find("?") + 1]
    question = up_to_question_mark.rpartition("\n")[2]
    subject = entry.title.removesuffix("Checklist")
    return f"{subject}(checklist)\n\n{question}"


def searchable_prose(blocks: Iterable[Block]) -> str:
    """The text of the paragraphs, without the marks that name calculators, such as `cc`."""
    return CALCULATOR_MARK.sub("", prose(blocks))


def zone_texts(entry: LinkedEntry, parent: LinkedEntry | None) -> dict[str, str]:
    """The text of each zone that is not empty, as in {"title": "Cowering", "ids": "A7.9"}."""
    paragraphs = searchable_prose(entry.blocks)
    is_bundled = entry.origin == BUNDLED
    imported_texts = [] if is_bundled else [paragraphs]
    imported_texts += [figure.words for figure in entry.figures]
    imported_zone = "item" if entry.is_attached else "imported"
    parent_summary = parent.summary if parent and parent.kind == "rule" else ""
    parts_of_zones = {
        "title": [title_text(entry)],
        "summary": [paragraphs if is_bundled else entry.summary],
        "points": entry.points,
        "topics": entry.also,
        "reasons": _reasons(entry.links),
        "tables": [plain_text(block for block in entry.blocks if isinstance(block, Table))],
        imported_zone: imported_texts,
        "ids": _searchable_ids(entry),
        "titles_above": _titles_above(entry),
        "parent": [parent_summary[:_PARENT_SUMMARY_LENGTH]],
        "backlink_reasons": _reasons(entry.backlinks),
    }
    return {
        zone: "\n\n".join(filter(None, parts))
        for zone, parts in parts_of_zones.items()
        if any(parts)
    }


def _reasons(links: Iterable[Link]) -> list[str]:
    """Each reason once. A quoted one is part of a text that is indexed already."""
    return list(dict.fromkeys(link.why for link in links if not link.quoted))


def _searchable_ids(entry: LinkedEntry) -> list[str]:
    """Its id and those that it cites. A chapter's letter or a name would pass for a word."""
    local_ids = [split_book(entry_id)[1] for entry_id in (entry.id, *entry.cites)]
    return [local_id for local_id in local_ids if "." in local_id or local_id[1:].isdigit()]


def _titles_above(entry: LinkedEntry) -> list[str]:
    """The titles above an entry, but for its chapter's, and the name of a further book."""
    titles = list(entry.breadcrumb[1:] if entry.chapter else entry.breadcrumb)
    return titles if entry.book == DEFAULT_BOOK else [entry.book, *titles]


class _ZoneTerms(NamedTuple):
    """The terms of one zone's text."""

    # What the zone adds to each term's frequency.
    frequencies: dict[str, float]
    # Positions within the zone.
    positions: dict[str, list[int]]


class Analyzer:
    """Turns the zones of entries into terms, and collects the words that it meets."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._tokens_seen: set[Token] = set()
        # The sub-rules of a rule follow each other, and have the same titles above and parent.
        self._zone_terms = lru_cache(maxsize=64)(self._analyze_zone)

    @property
    def spellings(self) -> set[str]:
        """Each word of the entries' own texts so far, as it is spelled, in lower case."""
        return {token.form.lower() for token in self._tokens_seen}

    def analyze(self, zones: Mapping[str, str]) -> DocumentTerms:
        """The terms of an entry, given its `zone_texts`.

        >>> terms = Analyzer(Thesaurus([], {}, {}, {})).analyze({"title": "Snap Shot"})
        >>> terms.frequencies["shot"], terms.positions["shot"]
        (210, [1])
        """
        positions: dict[str, list[int]] = defaultdict(list)
        in_summary: dict[str, float] = {}
        in_full_text: dict[str, float] = {}
        elsewhere: dict[str, float] = {}
        for zone_number, (zone, text) in enumerate(zones.items()):
            zone_terms = self._zone_terms(zone, text)
            zone_start = zone_number << _POSITION_BITS
            for term, zone_positions in zone_terms.positions.items():
                for position in zone_positions:
                    positions[term].append(zone_start + position)
            if zone in _SUMMARY_ZONES:
                _add_frequencies(in_summary, zone_terms.frequencies)
            elif zone in _FULL_TEXT_ZONES:
                _add_frequencies(in_full_text, zone_terms.frequencies)
            else:
                _add_frequencies(elsewhere, zone_terms.frequencies)
        totals = in_summary | in_full_text
        for term in in_summary.keys() & in_full_text.keys():
            totals[term] = max(in_summary[term], in_full_text[term])
        _add_frequencies(totals, elsewhere)
        scale = TUNING.frequency_scale
        frequencies = {term: round(scale * total) or 1 for term, total in totals.items()}
        frequencies[SENTENCE_START] = 1
        return DocumentTerms(frequencies, positions)

    def _analyze_zone(self, zone: str, text: str) -> _ZoneTerms:
        tokens = tokens_by_position(text)
        positions = self._thesaurus.term_positions(tokens)
        weight = _occurrence_weight(zone, len(tokens))
        counts = self._counts(positions, once=zone in _COUNTED_ONCE_ZONES)
        frequencies = {term: weight * count for term, count in counts.items()}
        if zone in _CONTEXT_ZONES:
            return _ZoneTerms(frequencies, positions={})
        if zone != "ids":
            self._tokens_seen.update(tokens.values())
        first_words = [position for position in tokens if position - 1 not in tokens]
        positions[SENTENCE_START] = [0, *first_words[1:]]
        return _ZoneTerms(frequencies, positions)

    def _counts(self, positions: Mapping[str, list[int]], *, once: bool) -> dict[str, float]:
        """How often a zone has each term. An abbreviation also counts a little for its words."""
        counts: dict[str, float] = {
            term: 1 if once else len(term_positions) for term, term_positions in positions.items()
        }
        expansions = self._thesaurus.expansions
        for abbreviation in sorted(positions.keys() & expansions.keys()):
            for stem in expansions[abbreviation]:
                counts[stem] = counts.get(stem, 0) + TUNING.expansion_weight * counts[abbreviation]
        return counts


def _add_frequencies(totals: dict[str, float], frequencies: Mapping[str, float]) -> None:
    for term, frequency in frequencies.items():
        totals[term] = totals.get(term, 0) + frequency


def _occurrence_weight(zone: str, word_count: int) -> float:
    """What one occurrence of a word counts in a zone of so many words."""
    weight, usual_length, length_penalty = ZONE_WEIGHTS[zone]
    if zone == "title":
        word_count = min(word_count, _MAX_TITLE_LENGTH)
    return weight / (1 - length_penalty + length_penalty * word_count / usual_length)
