"""Success at 1, success at 5 and MRR, beside stock whoosh and SQLite FTS5 on the same text.

    python -m benchmarks.ranking ../shared [--home FOLDER] [--misses]

There are three sets: players' real questions (see `real_questions`), the short ones of the cases,
and our own. The last two are model-labelled. The ranking is fitted and studied on our own and on
the even half (from 0) of the others. With --home the library is that of a home, imports and all.
"""

import argparse
import json
import re
import sqlite3
import tempfile
import warnings
from itertools import chain
from pathlib import Path

import asl_ref
from benchmarks.real_questions import SAMPLE, halves, real_questions, rulings_text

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
    """A hit counts by its rule, or by its id. A ruling is never the answer, though on the rule."""
    return lambda query: [
        None if hit.entry.is_attached else answer_of(hit.entry)
        for hit in library.search(query, limit=DEPTH).hits
    ]


def answer_of(entry):
    return entry.rule or entry.id


def _rows(library):
    for entry in library.entries():
        text = "\n".join([entry.text, *entry.points, *entry.also, *(x.why for x in entry.links)])
        answer = "" if entry.is_attached else answer_of(entry)
        yield answer, "" if entry.untitled else entry.title, text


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


def question_sets(shared):
    """The sets to fit and study on, and those that are only measured."""
    real = halves(real_questions(Path(shared, SAMPLE)))
    short = halves(read_questions(Path(shared, "cases", "questions.jsonl")))
    studied = {"real": real[0], "short": short[0], "own": read_questions(STUDY)}
    return studied, {"real": real[1], "short": short[1]}


def import_rulings(library, questions):
    """Import the rulings that answer some real questions, in their order."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rulings.txt")
        path.write_text(rulings_text(questions), "utf-8")
        return library.import_files([path], kind="qa")[0]


def report(name, search, sets):
    rows = (figures(places(search, each)) for each in sets.values())
    print(f"{name:24}" + "".join("{:.3f} {:.3f} {:.3f}      ".format(*row) for row in rows))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", help="the folder of cases and samples")
    parser.add_argument("--home")
    parser.add_argument("--misses", action="store_true", help="list the misses of the study sets")
    options = parser.parse_args()
    studied, held_out = question_sets(options.shared)
    sets = {f"{name}, held out": each for name, each in held_out.items()}
    sets |= {"short, all": studied["short"] + held_out["short"]}
    sets |= {f"{name}, studied": studied[name] for name in ("real", "own")}
    with tempfile.TemporaryDirectory() as home, asl_ref.Library(options.home or home) as library:
        print(f"{len(library.entries())} entries; success at 1, success at 5, MRR at {DEPTH}")
        print(" " * 24 + "".join(f"{f'{name}: {len(each)}':23}" for name, each in sets.items()))
        for name, engine in (("stock whoosh", stock_whoosh), ("FTS5", fts5), ("asl-ref", ours)):
            report(name, engine(library), sets)
        search = ours(library)
        empty = sum(not search(each["query"]) for each in studied["real"] + held_out["real"])
        print(f"Real questions without hits: {empty}")
        for each in chain(*studied.values()) if options.misses else []:
            if (places(search, [each])[0] or 99) > 5:
                print(f"  {each['query']!r} wants {each['relevant']}: {search(each['query'])[:5]}")
        if not options.home:
            import_rulings(library, studied["real"])
            del sets["real, studied"], sets["own, studied"]
            report("with studied rulings", search, sets)


if __name__ == "__main__":
    main()
