"""The questions that search is measured on, and Python's answers, worked out once for all tests.

The tests of the ranking and those that compare the page with Python need the same answers, and
working them out is most of their time. Import the fixtures where they are needed.
"""

import json
import shutil

import pytest

import asl_ref
from benchmarks import ranking
from benchmarks.peers import DEPTH, answer_of
from benchmarks.real_questions import SAMPLE, halves, real_questions

# So many hits of an answer have their passages and rulings compared.
DESCRIBED_HITS = 4
ERRATUM = 'A7.9: In line 2, delete "kumquat".\n'


def passages_of(hit):
    """A hit's passages with their highlights. The page shows a Q&A item as a ruling instead."""
    if hit.entry.kind == "qa":
        return []
    passages = [asl_ref.Passage(hit.snippet, hit.origin, hit.highlights, hit.part), *hit.more]
    return [
        {"text": passage.text, "highlights": [list(span) for span in passage.highlights]}
        for passage in passages
        if passage.text
    ]


def rulings_of(hit):
    return [{"id": ruling.id, "answer": ruling.answer} for ruling in hit.rulings + hit.errata]


def comparable(result):
    """What the page must agree with, in the form that tests/site/search_answers.js gives."""
    described = result.hits[:DESCRIBED_HITS]
    return {
        "ids": [hit.entry.id for hit in result.hits],
        "rows": [{"name": row.cells[0], "columns": list(row.columns)} for row in result.rows],
        "passages": [passages_of(hit) for hit in described],
        "rulings": [rulings_of(hit) for hit in described],
        "loosened": result.loosened,
    }


def answered(library, questions):
    """The questions, each with its `result` and the `place` of its first right hit."""
    answered_questions = []
    for question in questions:
        result = library.search(question["query"], limit=DEPTH)
        place = ranking.first_right_place([answer_of(hit.entry) for hit in result.hits], question)
        answered_questions.append({**question, "result": comparable(result), "place": place})
    return answered_questions


def figures_of(answered_questions):
    return ranking.figures_of([question["place"] for question in answered_questions])


def stored_once(built_once, name, make):
    """The JSON value that `make(folder)` gives, made once for all workers."""

    def build(folder):
        (folder / "value.json").write_text(json.dumps(make(folder)), "utf-8")

    return json.loads((built_once(name, build) / "value.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def written_answers(library, built_once):
    """The questions that were written for this project, answered: the "short" and the "study"."""

    def make(folder):
        return {
            "short": answered(library, ranking.read_questions(ranking.SHORT)),
            "study": answered(library, ranking.read_questions(ranking.STUDY)),
        }

    return stored_once(built_once, "written-answers", make)


@pytest.fixture(scope="session")
def real_answers(shared, library, with_caches, built_once):
    """The questions of the Perry Sez sample, which no file of the project holds, answered."""

    def make(folder):
        return answered(library, real_questions(shared / SAMPLE, with_caches(folder / "home")))

    return stored_once(built_once, "real-answers", make)


@pytest.fixture(scope="session")
def library_with_rulings(real_answers, with_caches, built_once, tmp_path_factory):
    """The bundled library with the rulings of the studied real questions, and one erratum."""

    def build(home):
        studied, _ = halves(real_answers)
        (home / "errata.txt").write_text(ERRATUM, "utf-8")
        with asl_ref.Library(with_caches(home)) as library:
            ranking.import_rulings(library, studied)
            library.import_files([home / "errata.txt"])

    home = tmp_path_factory.mktemp("rulings") / "home"
    shutil.copytree(built_once("library-with-rulings", build), home)
    with asl_ref.Library(home) as library:
        yield library


@pytest.fixture(scope="session")
def held_out_answers_with_rulings(real_answers, library_with_rulings, built_once):
    """The other half of the real questions, answered by that library."""
    _, held_out = halves(real_answers)
    return stored_once(
        built_once, "answers-with-rulings", lambda folder: answered(library_with_rulings, held_out)
    )
