"""Fit the weights of the ranking's features, and write them to `asl_ref/search/weights.json`.

    python -m benchmarks.fit_ranking ../shared [--check]

It needs the `fit` extra. The loss is softmax over each question's candidates, on the studied sets
of `benchmarks.ranking` and on the vocabulary's terms. With --check it writes nothing, and gives the
cross-validated figures with and without each feature.
"""

import argparse
import json
import tempfile
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import asl_ref
from asl_ref.api.library import workspace_of
from asl_ref.search.expansion import Expander
from asl_ref.search.hits import find_hits
from asl_ref.search.query import parse_query
from asl_ref.search.ranking import WEIGHTS, WEIGHTS_FILE
from asl_ref.search.spelling import find_corrections
from benchmarks import ranking
from benchmarks.peers import DEPTH, answer_of

# No label says when another game's rule, a note or a ruling is wanted, so these keep their weights.
NOT_FITTED = "other_game ruling_under_a_hit partial_ruling_under_a_hit item obsolete".split()
# It is 0 in a library without rulings, so it is fitted last, in one that has them.
VOTES = "votes_of_rulings"
# The penalty on large weights, in units of each feature's spread.
RIDGE = 8
MIN_SPREAD = 0.05
FOLDS = 4


class LabelledCandidates(NamedTuple):
    """The candidates of one question. Each array has a row for each candidate."""

    question_set: str
    features: np.ndarray
    tiers: np.ndarray
    is_right: np.ndarray


def labelled_candidates(library, question_set, question, own_ruling=None):
    """The rules that search ranks for a question. The ruling that it was taken from has no vote."""
    workspace = workspace_of(library)
    index = workspace.read(workspace.index)
    expander = Expander(index)
    query = parse_query(question["query"])
    query = find_corrections(query, expander).apply(query)
    abstaining = {index.documents_by_id[own_ruling]} if own_ruling else set()
    hits = workspace.read(
        lambda snapshot: find_hits(query, snapshot, expander, abstaining=abstaining)
    )
    ranked = hits.rankings[0]
    features = []
    tiers = []
    is_right = []
    for document, values in ranked.features.items():
        if document not in index.items:
            features.append([values[name] for name in WEIGHTS])
            tiers.append(ranked.tiers.get(document, 0))
            entry = library.get(index.columns.ids[document])
            is_right.append(answer_of(entry) in question["relevant"])
    matrix = np.array(features, float).reshape(-1, len(WEIGHTS))
    return LabelledCandidates(question_set, matrix, np.array(tiers), np.array(is_right, bool))


def vocabulary_questions(library):
    """Every third abbreviation that has a rule, by turns spelled out. That rule is the answer."""
    vocabulary = workspace_of(library).read(lambda snapshot: snapshot.books["asl"].vocabulary)
    defined = [row for row in vocabulary if row.rule and row.term.isalpha() and len(row.term) > 1]
    return [
        {"query": row.expansion if number % 2 else row.term, "relevant": [row.rule]}
        for number, row in enumerate(defined[::3])
    ]


def fit(questions, weights, names):
    """The weights, with those of the features in `names` fitted anew."""
    questions = [question for question in questions if question.is_right.any()]
    is_free = np.array([name in names for name in WEIGHTS])
    rows = np.concatenate([question.features - question.features.mean(0) for question in questions])
    is_right = np.concatenate([question.is_right for question in questions])
    row_counts = [len(question.is_right) for question in questions]
    question_of_row = np.repeat(range(len(questions)), row_counts)
    spread = np.maximum(rows[:, is_free].std(0), MIN_SPREAD)
    fixed_scores = rows[:, ~is_free] @ weights[~is_free]
    free_rows = rows[:, is_free] / spread

    def loss_and_gradient(trial):
        odds = np.exp(np.clip(fixed_scores + free_rows @ trial, -200, 200))
        all_odds = np.bincount(question_of_row, odds)
        right_odds = np.bincount(question_of_row, odds * is_right)
        share_of_all = odds / all_odds[question_of_row]
        share_of_right = odds * is_right / right_odds[question_of_row]
        loss = np.log(all_odds / right_odds).sum() + RIDGE * trial @ trial
        gradient = (share_of_all - share_of_right) @ free_rows + 2 * RIDGE * trial
        return loss, gradient

    best = minimize(loss_and_gradient, np.zeros(is_free.sum()), jac=True, method="L-BFGS-B")
    fitted = weights.copy()
    fitted[is_free] = best.x / spread
    return fitted


def first_right_place(question, weights):
    """The place, from 1, of the first right candidate. None if it is not in the first ten."""
    order = np.lexsort((-question.features @ weights, -question.tiers))[:DEPTH]
    for place, is_right in enumerate(question.is_right[order], 1):
        if is_right:
            return place
    return None


def print_cross_validated(label, questions, weights, names):
    """Success at 5 and MRR of each set, each question under weights that never saw it."""
    places = {question.question_set: [] for question in questions}
    for fold in range(FOLDS):
        others = [question for number, question in enumerate(questions) if number % FOLDS != fold]
        fitted = fit(others, weights, names)
        for question in questions[fold::FOLDS]:
            places[question.question_set].append(first_right_place(question, fitted))
    cells = []
    for question_set, set_places in places.items():
        figures = ranking.figures_of(set_places)
        cells.append(f"{question_set} {figures.success_at_5:.3f} {figures.mrr:.3f}")
    print(label.ljust(34) + "  ".join(cells))


def training_data(shared):
    """Each studied question's candidates: in the bundled library, and with rulings imported."""
    studied, _ = ranking.question_sets(shared)
    with tempfile.TemporaryDirectory() as home, asl_ref.Library(home) as library:
        studied["terms"] = vocabulary_questions(library)
        without_rulings = []
        for name, questions in studied.items():
            without_rulings += [labelled_candidates(library, name, asked) for asked in questions]
        ruling_ids = ranking.import_rulings(library, studied["real"]).ids
        with_rulings = []
        for name, questions in studied.items():
            own_rulings = ruling_ids if name == "real" else [None] * len(questions)
            for question, own_ruling in zip(questions, own_rulings, strict=True):
                with_rulings.append(labelled_candidates(library, name, question, own_ruling))
    return without_rulings, with_rulings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", help="the folder that holds the samples")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    without_rulings, with_rulings = training_data(options.shared)
    start = np.array([WEIGHTS[name] if name in NOT_FITTED else 0.0 for name in WEIGHTS])
    names = set(WEIGHTS) - {*NOT_FITTED, VOTES}
    weights = fit(without_rulings, start, names)
    print_cross_validated("cross-validated", without_rulings, start, names)
    print_cross_validated("with rulings", with_rulings, weights, {VOTES})
    if options.check:
        for name in filter(names.__contains__, WEIGHTS):
            print_cross_validated(f"without {name}", without_rulings, start, names - {name})
    else:
        final = fit(with_rulings, weights, {VOTES}).round(3).tolist()
        text = json.dumps(dict(zip(WEIGHTS, final, strict=True)), indent=2)
        WEIGHTS_FILE.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
