"""How well search ranks, beside stock whoosh and SQLite FTS5 on the same text.

    python -m benchmarks.ranking ../shared [--home FOLDER] [--misses]

"Success at 5" is the share of questions with a right hit among the first five. MRR, the mean
reciprocal rank, is the mean of 1 / the place of the first right hit, or 0 past the tenth.

There are three sets: players' real questions (see `real_questions`), the short ones of the tests,
and our own. The last two are model-labelled. The ranking is fitted and studied on our own and on
the even half (from 0) of the others. With --home the library is that of a home, imports and all.
"""

import argparse
import json
import tempfile
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import asl_ref
from benchmarks.peers import DEPTH, answer_of, fts5, stock_whoosh
from benchmarks.real_questions import SAMPLE, halves, real_questions, rulings_text

STUDY = Path(__file__).with_name("questions.jsonl")
SHORT = Path(__file__).parent.parent / "tests" / "search" / "questions.jsonl"


class Figures(NamedTuple):
    success_at_1: float
    success_at_5: float
    mrr: float


def read_questions(path):
    """A file's questions. Each has its `query`, and the ids that are `relevant` to it."""
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def our_search(library):
    """A function from a query to the answers of its first ten hits, as the peers give."""
    return lambda query: [answer_of(hit.entry) for hit in library.search(query, limit=DEPTH).hits]


def first_right_place(answers, question):
    """The place, from 1, of the first answer that is right. None if none is."""
    for place, answer in enumerate(answers, 1):
        if answer in question["relevant"]:
            return place
    return None


def figures_of(places):
    """The figures, given each question's `first_right_place`."""
    answered = [place for place in places if place]
    return Figures(
        success_at_1=answered.count(1) / len(places),
        success_at_5=sum(place <= 5 for place in answered) / len(places),
        mrr=sum(1 / place for place in answered) / len(places),
    )


def measure(search, questions):
    """The figures of a search function on some questions."""
    return figures_of(
        [first_right_place(search(question["query"]), question) for question in questions]
    )


def question_sets(shared):
    """The sets to fit and study on, and those that are held out, each by its name."""
    real_studied, real_held_out = halves(real_questions(Path(shared, SAMPLE)))
    short_studied, short_held_out = halves(read_questions(SHORT))
    studied = {"real": real_studied, "short": short_studied, "own": read_questions(STUDY)}
    return studied, {"real": real_held_out, "short": short_held_out}


def import_rulings(library, questions):
    """Import the rulings that answer some real questions, in their order."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rulings.txt")
        path.write_text(rulings_text(questions), "utf-8")
        return library.import_files([path], kind="qa")[0]


def print_row(name, search, sets):
    cells = ["{:.3f} {:.3f} {:.3f}      ".format(*measure(search, sets[label])) for label in sets]
    print(f"{name:24}" + "".join(cells))


def print_misses(search, questions):
    for question in questions:
        first_five = search(question["query"])[:5]
        if not first_right_place(first_five, question):
            print(f"  {question['query']!r} wants {question['relevant']}: {first_five}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", help="the folder that holds the samples")
    parser.add_argument("--home")
    parser.add_argument("--misses", action="store_true", help="list the misses of the study sets")
    options = parser.parse_args()
    studied, held_out = question_sets(options.shared)
    sets = {f"{name}, held out": questions for name, questions in held_out.items()}
    sets["short, all"] = studied["short"] + held_out["short"]
    all_sets = sets | {"real, studied": studied["real"], "own, studied": studied["own"]}
    with tempfile.TemporaryDirectory() as home, asl_ref.Library(options.home or home) as library:
        print(f"{len(library.entries())} entries; success at 1, success at 5, MRR at {DEPTH}")
        headings = [f"{label}: {len(questions)}" for label, questions in all_sets.items()]
        print(" " * 24 + "".join(heading.ljust(23) for heading in headings))
        search = our_search(library)
        print_row("stock whoosh", stock_whoosh(library), all_sets)
        print_row("FTS5", fts5(library), all_sets)
        print_row("asl-ref", search, all_sets)
        real = studied["real"] + held_out["real"]
        without_hits = [question for question in real if not search(question["query"])]
        print(f"Real questions without hits: {len(without_hits)}")
        if options.misses:
            print_misses(search, chain(*studied.values()))
        if not options.home:
            import_rulings(library, studied["real"])
            print_row("with studied rulings", search, sets)


if __name__ == "__main__":
    main()
