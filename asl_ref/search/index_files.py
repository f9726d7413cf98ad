"""The files of an index, which `index_builder` writes and `index` reads."""

from dataclasses import dataclass, field
from typing import NamedTuple

WHOOSH_FOLDER = "whoosh"
COLUMNS_FILE = "columns.json"
THESAURUS_FILE = "thesaurus.json"
WORD_CLASSES_FILE = "word-classes.json"
SPELLINGS_FILE = "spellings.json"
ROW_NAMES_FILE = "row-names.json"

# The term whose positions are those at which sentences start.
SENTENCE_START = "."
# It stands in place of a document's number where there is none, as for the parent of a chapter.
NO_DOCUMENT = -1
# The kinds of entry that are no rule, but lead a player through rules.
PLAY_AID_KINDS = ("checklist", "chart")
RULING_KINDS = ("qa", "errata")


class Flag:
    """The bits of `DocumentColumns.flags`. Packs hold them, so their values must not change."""

    NO_TEXT = 1
    # It is a bundled rule of another game than the main one.
    OTHER_GAME = 2
    # It stands in a chapter or section that only some games use.
    SPECIAL = 4
    # It is a ruling that was withdrawn.
    OBSOLETE = 8
    # The vocabulary names it as the rule that defines a term.
    DEFINES_TERM = 16


@dataclass
class DocumentColumns:
    """What ranking and filtering need to know of the entries: `kinds[7]` is document 7's kind.

    Columns load several times faster than a record for each entry.
    """

    # The id and the kind of a document that was removed are "".
    ids: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    chapters: list[str] = field(default_factory=list)
    # The entry's place in the library's order. After an update it differs from the document.
    places: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    sections: list[int] = field(default_factory=list)
    # The names in its title and the terms that it defines, as stems: "movement factor|mf".
    names: list[str] = field(default_factory=list)
    # The documents that it links to. For an item, those of its rules.
    links: list[list[int]] = field(default_factory=list)
    point_counts: list[int] = field(default_factory=list)
    flags: list[int] = field(default_factory=list)


class RowAddress(NamedTuple):
    """Where a table's row is: `entry.blocks[block].rows[row]`."""

    entry_id: str
    block: int
    row: int


class WordClasses(NamedTuple):
    """The stems that the bundled corpus shows to be more than plain words."""

    # Written with a capital, as the book writes its terms.
    game_terms: list[str]
    # The subject of special rules, and seldom found elsewhere: "night", "Finnish".
    special_terms: list[str]
