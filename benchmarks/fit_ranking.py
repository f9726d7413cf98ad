"""Fit the weights of the ranking's features, and write them to `asl_ref/search/weights.json`.

    python -m benchmarks.fit_ranking ../shared [--check]

It needs the `fit` extra. The loss is softmax over each question's candidates, on the studied sets
of `benchmarks.ranking` and on the vocabulary's terms.
With --check it writes nothing, and gives the cross-validated figures
with and without each feature.
"""

import argparse
import json
import tempfile
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import asl_ref
from asl_ref.api.library import workspace_of
from asl_ref.search import spelling
from asl_ref.search.pattern import Pattern
from asl_ref.search.query import read_query
from asl_ref.search.ranking import WEIGHTS, WEIGHTS_FILE, is_ruling, rank
from asl_ref.search.retrieval import retrieve
from benchmarks import ranking

# No label says when another game's rule, a note or a ruling is wanted.
NOT_FITTED = "other_game ruling_under_a_hit partial_ruling_under_a_hit item obsolete".split()
VOTES = "votes_of_rulings"
# The penalty on large weights, in units of each feature's spread.
RIDGE = 8
FOLDS = 4


class Example(NamedTuple):
    """One question's candidates: a row of features each, their tiers, and which are right."""

    group: str
    features: np.ndarray
    tiers: np.ndarray
    right: np.ndarray


def example(library, group, question, own_ruling=None):
    """The candidates that search itself would rank. A question's own ruling has no vote."""
    index, snapshot = workspace_of(library).read(
        lambda now: (workspace_of(library).index(now), now)
    )
    query = read_query(question["query"])
    compounds, slips = spelling.mending(query, index)
    found = retrieve(
        Pattern(spelling.replaced(query.branches[0].text, compounds | slips), index), index
    )
    voters = {each for each in found.holding_some & index.items if is_ruling(each, index)}
    voters.discard(index.numbers.get(own_ruling))
    rules = found.holding_some - index.items
    ranked = rank(found, rules, voters, index, is_question=query.is_question)
    entries = [snapshot[index.documents.ids[number]] for number in ranked.features]
    rows = [[each[name] for name in WEIGHTS] for each in ranked.features.values()]
    return Example(
        group,
        np.array(rows, float).reshape(-1, len(WEIGHTS)),
        np.array([ranked.tiers.get(number, 0) for number in ranked.features]),
        np.array([ranking.answer_of(each) in question["relevant"] for each in entries], bool),
    )


def term_questions(library):
    """Every third abbreviation that has a rule, by turns spelled out. That rule is the answer."""
    vocabulary = workspace_of(library).read(lambda now: now.books["asl"].vocabulary)
    defined = [each for each in vocabulary if each.rule and each.term.isalpha() and each.term[1:]]
    return [
        {"query": each.expansion if n % 2 else each.term, "relevant": [each.rule]}
        for n, each in enumerate(defined[::3])
    ]


def fit(examples, weights, names):
    """The weights, with those of some features fitted anew."""
    examples = [each for each in examples if each.right.any()]
    free = np.array([name in names for name in WEIGHTS])
    rows = np.concatenate([each.features - each.features.mean(0) for each in examples])
    right = np.concatenate([each.right for each in examples])
    owner = np.repeat(range(len(examples)), [len(each.right) for each in examples])
    spread = np.maximum(rows[:, free].std(0), 0.05)
    fixed, scaled = rows[:, ~free] @ weights[~free], rows[:, free] / spread

    def loss(trial):
        odds = np.exp(np.clip(fixed + scaled @ trial, -200, 200))
        every, wanted = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = (odds / every[owner] - odds * right / wanted[owner]) @ scaled
        return np.log(every / wanted).sum() + RIDGE * trial @ trial, slope + 2 * RIDGE * trial

    fitted = weights.copy()
    fitted[free] = minimize(loss, np.zeros(free.sum()), jac=True, method="L-BFGS-B").x / spread
    return fitted


def place(each, weights):
    """The place of the first right candidate, or None if it is not in the first ten."""
    order = np.lexsort((-each.features @ weights, -each.tiers))[: ranking.DEPTH]
    return next((n for n, right in enumerate(each.right[order], 1) if right), None)


def cross_validated(examples, weights, names):
    """Success at 5 and MRR of each group, each question under weights that never saw it."""
    found = {each.group: [] for each in examples}
    for fold in range(FOLDS):
        fitted = fit([x for n, x in enumerate(examples) if n % FOLDS != fold], weights, names)
        for each in examples[fold::FOLDS]:
            found[each.group].append(place(each, fitted))
    return "  ".join(
        "{} {:.3f} {:.3f}".format(k, *ranking.figures(v)[1:]) for k, v in found.items()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", help="the folder of cases and samples")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    studied, _ = ranking.question_sets(options.shared)
    with tempfile.TemporaryDirectory() as home, asl_ref.Library(home) as library:
        studied["terms"] = term_questions(library)
        asked = [(group, each) for group, questions in studied.items() for each in questions]
        plain = [example(library, *each) for each in asked]
        own = ranking.import_rulings(library, studied["real"]).ids
        assert len(own) == len(studied["real"])
        voted = [
            example(library, *each, own[n] if n < len(own) else None)
            for n, each in enumerate(asked)
        ]
    start = np.array([WEIGHTS[name] * (name in NOT_FITTED) for name in WEIGHTS])
    names = [name for name in WEIGHTS if name not in (*NOT_FITTED, VOTES)]
    weights = fit(plain, start, names)
    print(f"{'cross-validated':34}{cross_validated(plain, start, names)}")
    print(f"{'with rulings':34}{cross_validated(voted, weights, [VOTES])}")
    for name in names if options.check else ():
        print(f"{'without ' + name:34}{cross_validated(plain, start, {*names} - {name})}")
    if not options.check:
        fitted = dict(zip(WEIGHTS, fit(voted, weights, [VOTES]).round(3).tolist(), strict=True))
        WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
