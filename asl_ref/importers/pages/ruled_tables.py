"""Find tables by their level rules, which many have without a frame or upright rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from asl_ref.importers.boxes import Box, around
from asl_ref.importers.pages.model import Drawing
from asl_ref.importers.pages.rows import Run, rows_of

_THICKEST, _SHORTEST = 2.5, 80
_MOST_RULES = 400


def ruled_tables(
    drawings: Sequence[Drawing], runs: Sequence[Run]
) -> Iterator[tuple[Box, list[Run]]]:
    """The box and the runs of each stack of equal rules that have rows of cells between them."""
    stacks = defaultdict(list)
    for rule in _level_rules(drawings)[:_MOST_RULES]:
        stacks[round(rule.left / 4), round(rule.right / 4)].append(rule)
    for rules in (each for each in stacks.values() if each[2:]):
        bands: list[tuple[Box, list[Run]]] = []
        for upper, lower in pairwise(rules):
            box = around((upper, lower))
            held = [run for run in runs if box.grown(1).covers(run.box)]
            if _is_tabular(held, box):
                bands.append((box, held))
            else:
                yield from _table(bands)
                bands = []
        yield from _table(bands)


def _level_rules(drawings: Sequence[Drawing]) -> list[Box]:
    """From the top. A word processor draws a rule cell by cell."""
    pieces = (x.box for x in drawings if x.plain and x.box.height <= _THICKEST < x.box.width)
    rules: list[Box] = []
    for box in sorted(pieces, key=lambda box: (round(box.top), box.left)):
        if rules and abs(rules[-1].top - box.top) < 1 and rules[-1].is_near(box, 2):
            rules[-1] = around((rules[-1], box))
        else:
            rules.append(box)
    return [rule for rule in rules if rule.width >= _SHORTEST]


def _is_tabular(runs: Sequence[Run], box: Box) -> bool:
    rows = rows_of(runs)
    if not rows:
        return box.height < 15
    # Two columns of text between a rule at the head of the page and one at its foot are no table.
    prose = sum(sum(run.length > 30 for run in row) > 1 for row in rows) > len(rows) / 3
    return len(rows[0]) > 1 and not (prose and rows[5:]) and box.height < 30 * len(rows)


def _table(bands: Sequence[tuple[Box, list[Run]]]) -> Iterator[tuple[Box, list[Run]]]:
    filled = [(box, runs) for box, runs in bands if runs]
    rows = [row for _, runs in filled for row in rows_of(runs)]
    if bands[1:] and sum(len(row) > 1 for row in rows) > 1:
        yield (
            around(box for box, _ in filled),
            [*dict.fromkeys(x for _, runs in filled for x in runs)],
        )
