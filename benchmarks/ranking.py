"""Success at 1, success at 5 and MRR, beside stock whoosh and SQLite FTS5 on the same entries.

    python -m benchmarks.ranking ../shared/cases/questions.jsonl [--home FOLDER] [--misses]

The formula was tuned on the even lines of that file (from 0) and on benchmarks/questions.jsonl.
The odd lines only decided which ideas to keep. All labels are model-labelled. With --home the
library is that of a home, imports and all.
"""

import argparse
import json
import re
import sqlite3
import tempfile
import warnings
from pathlib import Path

import asl_ref

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import whoosh.codec.whoosh3  # noqa: F401
    from whoosh import fields, qparser
    from whoosh.filedb.filestore import FileStorage, RamStorage

DEPTH = 10
STUDY = Path(__file__).with_name("questions.jsonl")


def read_questions(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def ours(library):
    """A hit counts by its rule. A ruling is never the answer, though it is on the right rule."""
    return lambda query: [
        None if hit.entry.is_attached else hit.entry.rule
        for hit in library.search(query, limit=DEPTH).hits
    ]


def _rows(library):
    for entry in library.entries():
        rule = "" if entry.is_attached else entry.rule or ""
        yield rule, "" if entry.untitled else entry.title, entry.text


def stock_whoosh(library, folder=None):
    """The default analyzer and BM25F, with the words joined by OR. A folder's index is reused."""
    schema = fields.Schema(rule=fields.STORED, title=fields.TEXT, text=fields.TEXT)
    storage = FileStorage(str(folder)).create() if folder else RamStorage()
    if not storage.index_exists():
        with storage.create_index(schema).writer() as writer:
            for rule, title, text in _rows(library):
                writer.add_document(rule=rule, title=title, text=text)
    index = storage.open_index()
    parser = qparser.MultifieldParser(["title", "text"], schema, group=qparser.OrGroup)
    searcher = index.searcher()
    return lambda query: [
        hit["rule"] for hit in searcher.search(parser.parse(_plain(query, " ")), limit=DEPTH)
    ]


def fts5(library, database=None):
    """The Porter stemmer and BM25, with the words joined by OR."""
    database = database or sqlite3.connect(":memory:")
    with database:
        database.execute("DROP TABLE IF EXISTS t")
        database.execute(
            "CREATE VIRTUAL TABLE t USING fts5(rule UNINDEXED, title, text, tokenize=porter)"
        )
        database.executemany("INSERT INTO t VALUES (?, ?, ?)", _rows(library))
    select = f"SELECT rule FROM t WHERE t MATCH ? ORDER BY rank LIMIT {DEPTH}"
    return lambda query: [rule for (rule,) in database.execute(select, [_plain(query, " OR ")])]


def _plain(query, between):
    return between.join(re.findall(r"[a-z0-9]+", query.lower()))


def places(search, questions):
    """The place of each question's first right hit, or None if it is not in the first ten."""
    return [
        next(
            (n for n, rule in enumerate(search(each["query"]), 1) if rule in each["relevant"]), None
        )
        for each in questions
    ]


def figures(found):
    """Success at 1, success at 5, and the mean reciprocal rank."""
    known = list(filter(None, found))
    sums = known.count(1), sum(place <= 5 for place in known), sum(1 / place for place in known)
    return tuple(each / len(found) for each in sums)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions")
    parser.add_argument("--home")
    parser.add_argument("--misses", action="store_true", help="list the misses of the study sets")
    options = parser.parse_args()
    given, study = read_questions(options.questions), read_questions(STUDY)
    sets = {"all": given, "even (studied)": given[::2], "odd (held out)": given[1::2], "own": study}
    with tempfile.TemporaryDirectory() as home, asl_ref.Library(options.home or home) as library:
        print(f"{len(library.entries())} entries; success at 1, success at 5, MRR at {DEPTH}")
        print(" " * 14 + "".join(f"{f'{name}: {len(each)}':22}" for name, each in sets.items()))
        for name, engine in (("stock whoosh", stock_whoosh), ("FTS5", fts5), ("asl-ref", ours)):
            search = engine(library)
            rows = (figures(places(search, each)) for each in sets.values())
            print(f"{name:14}" + "".join("{:.3f} {:.3f} {:.3f}     ".format(*row) for row in rows))
        for each in [*given[::2], *study] if options.misses else []:
            if (places(search, [each])[0] or 99) > 5:
                print(f"  {each['query']!r} wants {each['relevant']}: {search(each['query'])[:5]}")


if __name__ == "__main__":
    main()
