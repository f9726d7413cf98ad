"""The files of an index besides whoosh's, which `indexing` writes and `index` reads."""

from typing import NamedTuple

WHOOSH = "whoosh"
DOCUMENTS, THESAURUS, WORD_CLASSES = "documents.json", "thesaurus.json", "word-classes.json"
SPELLINGS, ROWS = "spellings.json", "rows.json"
# For each word of a table row's name: the entry, the number of its block, and that of the row.
RowNames = dict[str, list[tuple[str, int, int]]]
# In place of a document's number, where there is none.
NO_DOCUMENT = -1


class Documents(NamedTuple):
    """What ranking and filtering need of the entries, by the number of the document.

    It is kept in columns, which load several times faster than a record per entry.
    """

    # "" for a document that was removed.
    ids: list[str]
    kinds: list[str]
    chapters: list[str]
    # The entry's place in the library.
    orders: list[int]
    parents: list[int]
    sections: list[int]
    # Its title's names and the abbreviations that it defines, as stems: "movement factor|mf".
    names: list[str]
    # The documents that it links to. For a ruling or a note, those of its rules.
    links: list[list[int]]
    # The number of its key points.
    points: list[int]
    # A sum of the flags below.
    flags: list[int]


# It has no text; it is a bundled rule of another game; only some games use it; it was withdrawn;
# the vocabulary names it as the rule of a term.
NO_TEXT, OTHER_GAME, SPECIAL, OBSOLETE, DEFINES = 1, 2, 4, 8, 16
# The kinds that are no rule, and lead through rules.
AIDS = ("checklist", "chart")


class WordClasses(NamedTuple):
    """The stems that the bundled corpus shows to be more than plain words."""

    # Written with a capital, as the book writes its terms.
    game_terms: list[str]
    # The subject of special rules, and seldom found elsewhere: "night", "Finnish".
    special_terms: list[str]
