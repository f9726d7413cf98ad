"""The search engines that asl-ref is compared with: stock whoosh and SQLite FTS5.

Each function indexes a library's text, and gives a function from a query to its first ten answers.
"""

import re
import sqlite3
import warnings
from typing import NamedTuple

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import whoosh.codec.whoosh3  # noqa: F401
    from whoosh import fields, qparser
    from whoosh.filedb.filestore import FileStorage, RamStorage

# So many hits of each question are looked at.
DEPTH = 10


class PeerDocument(NamedTuple):
    answer: str
    title: str
    text: str


def answer_of(entry):
    """An entry counts as its rule, or as its id. A ruling is never the answer to a question."""
    if entry.is_attached:
        return ""
    return entry.rule or entry.id


def documents_of(library):
    """The same text that asl-ref indexes, key points and the reasons of links included."""
    for entry in library.entries():
        reasons = [link.why for link in entry.links]
        text = "\n".join([entry.text, *entry.points, *entry.also, *reasons])
        yield PeerDocument(answer_of(entry), "" if entry.untitled else entry.title, text)


def plain_words(query):
    """A query's words, without the punctuation that a peer would take for syntax."""
    return re.findall(r"[a-z0-9]+", query.lower())


def stock_whoosh(library, folder=None):
    """The default analyzer and BM25F, with the words joined by OR. A folder's index is reused."""
    schema = fields.Schema(rule=fields.STORED, title=fields.TEXT, text=fields.TEXT)
    storage = FileStorage(str(folder)).create() if folder else RamStorage()
    if not storage.index_exists():
        with storage.create_index(schema).writer() as writer:
            for document in documents_of(library):
                writer.add_document(rule=document.answer, title=document.title, text=document.text)
    parser = qparser.MultifieldParser(["title", "text"], schema, group=qparser.OrGroup)
    searcher = storage.open_index().searcher()

    def search(query):
        parsed = parser.parse(" ".join(plain_words(query)))
        return [hit["rule"] for hit in searcher.search(parsed, limit=DEPTH)]

    return search


def fts5(library, database=None):
    """The Porter stemmer and BM25, with the words joined by OR."""
    database = database or sqlite3.connect(":memory:")
    with database:
        database.execute("DROP TABLE IF EXISTS t")
        database.execute(
            "CREATE VIRTUAL TABLE t USING fts5(rule UNINDEXED, title, text, tokenize=porter)"
        )
        database.executemany("INSERT INTO t VALUES (?, ?, ?)", documents_of(library))

    def search(query):
        select = f"SELECT rule FROM t WHERE t MATCH ? ORDER BY rank LIMIT {DEPTH}"
        return [rule for (rule,) in database.execute(select, [" OR ".join(plain_words(query))])]

    return search
