"""What the index holds of an entry: for each term, how much it weighs there, and where it stands.

An entry's text is in zones, such as its title and its key points. The high bits of a position tell
the zone, so one look-up per term serves them all, and no phrase runs from one into the next.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from asl_ref.citations.ids import DEFAULT_BOOK, split_book
from asl_ref.library.entries import BUNDLED, Block, Paragraph, Table, plain_text
from asl_ref.library.linked import LinkedEntry
from asl_ref.library.links import Link
from asl_ref.search.passages import CALCULATOR_MARK
from asl_ref.search.postings import Posting
from asl_ref.search.thesaurus import Thesaurus
from asl_ref.search.tokenizer import Word, words
from asl_ref.search.tuning import TUNING, ZONE_WEIGHTS

# The term whose positions are those at which sentences start.
SENTENCE_START = "."
# Words of these zones add to a score, but have no positions and make no hit.
HINT_ZONES = ("titles_above", "parent", "reasons_to")
# These say the same in other words. The best counts, so that an import does not add up with them.
_BUNDLED_ZONES, _OTHER_WORDINGS = ("summary", "points", "topics"), ("tables", "imported")
_ZONE_BITS = 24
# So much of a parent's summary says what it is about.
_PARENT_LENGTH = 250
# A checklist's question is part of its title, and must not thin it out.
_LONGEST_TITLE = 4


def own_title(entry: LinkedEntry) -> str:
    """The entry's names, a line each. A checklist also goes by its subject, and by its question."""
    if entry.untitled or (entry.is_attached and entry.kind != "index"):
        return ""
    if entry.kind != "checklist":
        return entry.title
    question = entry.text[: entry.text.find("?") + 1].rpartition("\n")[2]
    subject = entry.title.removesuffix(entry.kind.title())
    return f"{subject}({entry.kind})\n\n{question}"


def prose_of(blocks: Iterable[Block]) -> str:
    """The paragraphs' words. Tables and marks also have names to type, such as `cc`."""
    paragraphs = (block for block in blocks if isinstance(block, Paragraph))
    return CALCULATOR_MARK.sub("", plain_text(paragraphs))


def zone_texts(entry: LinkedEntry, parent: LinkedEntry | None) -> dict[str, str]:
    """The text of each zone that is not empty."""
    prose = prose_of(entry.blocks)
    ids = [split_book(each)[1] for each in (entry.id, *entry.cites)]
    above = entry.breadcrumb[1:] if entry.chapter else entry.breadcrumb
    texts = {
        "title": [own_title(entry) or ("" if entry.untitled else entry.title)],
        "summary": [prose if entry.origin == BUNDLED else entry.summary],
        "points": entry.points,
        "topics": entry.also,
        "reasons": _reasons(entry.links),
        "tables": [plain_text(block for block in entry.blocks if isinstance(block, Table))],
        "item" if entry.is_attached else "imported": [
            "" if entry.origin == BUNDLED else prose,
            *(figure.words for figure in entry.figures),
        ],
        # A chapter's letter, or a word of a named entry's id, would pass for a word of text.
        "ids": [each for each in ids if "." in each or each[1:].isdigit()],
        "titles_above": [*([] if entry.book == DEFAULT_BOOK else [entry.book]), *above],
        "parent": [parent.summary[:_PARENT_LENGTH] if parent and parent.kind == "rule" else ""],
        "reasons_to": _reasons(entry.backlinks),
    }
    joined = {zone: "\n\n".join(filter(None, parts)) for zone, parts in texts.items()}
    return {zone: text for zone, text in joined.items() if text}


def _reasons(links: Iterable[Link]) -> list[str]:
    """A quoted reason is a part of a text that is indexed already."""
    return list(dict.fromkeys(link.why for link in links if not link.quoted))


def zone_words(texts: Mapping[str, str]) -> dict[str, list[Word]]:
    """The words of each zone."""
    return {zone: list(words(text)) for zone, text in texts.items()}


def document_of(zones: Mapping[str, list[Word]], thesaurus: Thesaurus) -> dict[str, Posting]:
    """Each term of an entry, with its BM25F frequency and its positions."""
    positions: dict[str, list[int]] = defaultdict(list)
    bundled: dict[str, float] = defaultdict(float)
    other: dict[str, float] = defaultdict(float)
    rest: dict[str, float] = defaultdict(float)
    for number, (zone, found) in enumerate(zones.items()):
        places = thesaurus.places(found)
        if zone not in HINT_ZONES:
            base = number << _ZONE_BITS
            for term, at in (places | {SENTENCE_START: _sentence_starts(found)}).items():
                positions[term] += [base + each for each in at]
        weight = _weight(zone, len(found))
        sums = bundled if zone in _BUNDLED_ZONES else other if zone in _OTHER_WORDINGS else rest
        for term, count in _counts(zone, places, thesaurus).items():
            sums[term] += weight * count
    return {
        term: Posting(
            round(TUNING.parts * (max(bundled[term], other[term]) + rest[term])) or 1,
            positions[term],
        )
        for term in {*bundled, *other, *rest, SENTENCE_START}
    }


def _sentence_starts(found: list[Word]) -> list[int]:
    later = (b.position for a, b in pairwise(found) if b.position > a.position + 1)
    return [0, *later]


def _counts(zone: str, places: Mapping[str, list[int]], thesaurus: Thesaurus) -> dict[str, float]:
    """How often a zone has each term. An abbreviation also counts a little for its words."""
    once = zone in ("titles_above", "parent")
    counts: dict[str, float] = {term: 1 if once else len(at) for term, at in places.items()}
    for term in sorted(places.keys() & thesaurus.expansions.keys()):
        for word in thesaurus.expansions[term]:
            counts[word] = counts.get(word, 0) + TUNING.expansion * counts[term]
    return counts


def _weight(zone: str, length: int) -> float:
    """What one occurrence counts in a zone of so many words."""
    weight, usual, thinning = ZONE_WEIGHTS[zone]
    length = min(length, _LONGEST_TITLE) if zone == "title" else length
    return weight / (1 - thinning + thinning * length / usual)
