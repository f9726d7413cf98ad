"""Find the variables that tell paths apart after each stage, so that equal paths can merge.

This is a compiler's liveness analysis: a variable is live while a later stage may read it.

A *path* is one way in which the dice can fall, with the variables that it has set so far. To give
the odds, the interpreter follows every path, so the fewer there are, the quicker it is. This module
fills in two fields of each stage for that:

- `distinct` names the variables that still matter after it. Paths that agree in those are merged.
- `guard` is the part of its condition that is the same on every path, and so is tested only once.
"""

from collections.abc import Iterator, Mapping, Sequence

from asl_ref.tables.compiler.formulas import variables_of
from asl_ref.tables.program import (
    CallCalculator,
    Formula,
    OfferRoll,
    Program,
    ReadTable,
    SelectHighest,
    Stage,
    ThrowDice,
)


def _formulas(stage: Stage) -> Iterator[Formula | None]:
    yield from (stage.when, stage.refuse, stage.say, stage.rule)
    yield from (formula for _, formula in stage.let)
    action = stage.action
    match action:
        case ThrowDice():
            yield from (action.drm, action.unrolled)
        case ReadTable():
            yield from (action.roll, action.original, action.column)
            yield from (row.when for row in action.rows)
        case CallCalculator():
            yield from action.inputs.values()
        case SelectHighest():
            yield action.among
        case OfferRoll():
            yield from (action.label, *action.inputs.values(), *action.modifiers.values())


def variables_read(stage: Stage) -> set[str]:
    """The variables that a stage may read."""
    return {name for formula in _formulas(stage) if formula for name in variables_of(formula)}


def _variables_set(stage: Stage, calls: Mapping[str, Program]) -> set[str]:
    names = {name for name, _ in stage.let}
    action = stage.action
    match action:
        case ThrowDice():
            names |= {action.throw.name, *action.throw.dice, action.into}
        case ReadTable():
            names |= {action.into} if action.into else {"outcome", "label"}
        case CallCalculator():
            names |= {action.into} if action.into else set(calls[action.calculator].gives)
        case SelectHighest():
            names.add(action.into)
    return names


def _with_guard(stage: Stage, varying: set[str]) -> Stage:
    """Of `when = "a and b"`, the opening `a` becomes the guard if no path can change it."""
    guard = stage.when
    rest = None
    while guard and variables_of(guard) & varying:
        # A formula is a tuple of its operator and its operands.
        operator = guard[0]
        if operator != "and":
            return stage
        _, left, right = guard
        guard = left
        rest = ("and", right, rest) if rest else right
    return stage._replace(guard=guard, when=rest)


def with_merge_points(
    stages: Sequence[Stage], ending: int, read_at_end: set[str], calls: Mapping[str, Program]
) -> list[Stage]:
    """Give each stage its `distinct` and `guard`. A path that ends goes on at stage `ending`.

    A variable tells paths apart if it is live, and if it was set after the paths first parted. So
    after `final = colored + white` and no later use of the dice, 36 paths become 11.
    """
    assigned = [_variables_set(stage, calls) for stage in stages]
    live_after = _live_after(stages, assigned, ending, read_at_end)
    varying: set[str] = set()
    distinct_before: set[str] = set()
    annotated = []
    for place, written in enumerate(stages):
        stage = _with_varying_inputs(_with_guard(written, varying), varying)
        splits_paths = isinstance(stage.action, ThrowDice | CallCalculator | SelectHighest)
        if varying or splits_paths:
            varying |= assigned[place]
        distinct = varying & live_after[place]
        # Paths come to agree only where a variable that told them apart is dropped or set anew.
        dropped = distinct_before - distinct
        set_anew = distinct_before & assigned[place]
        can_merge = dropped or set_anew or splits_paths or place == ending
        annotated.append(stage._replace(distinct=tuple(sorted(distinct)) if can_merge else None))
        distinct_before = distinct
    return annotated


def _live_after(
    stages: Sequence[Stage], assigned: list[set[str]], ending: int, read_at_end: set[str]
) -> list[set[str]]:
    """For each stage, the variables that may be read after it. It works from the last one back."""
    live = read_at_end
    live_at_ending = read_at_end
    live_after = []
    for place, stage in reversed(list(enumerate(stages))):
        live_after.append(live)
        if stage.ends:
            live = live | live_at_ending
        if not stage.when:
            live = live - assigned[place]
        live = live | variables_read(stage)
        if place == ending:
            live_at_ending = live
    return live_after[::-1]


def _with_varying_inputs(stage: Stage, varying: set[str]) -> Stage:
    """Note which inputs of a call can differ from path to path."""
    call = stage.action
    if not isinstance(call, CallCalculator):
        return stage
    names = tuple(name for name, formula in call.inputs.items() if variables_of(formula) & varying)
    return stage._replace(action=call._replace(varying=names))
