"""Find the variables that tell paths apart after each stage, so that equal paths can merge."""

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
    match action := stage.action:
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
    match action := stage.action:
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
    guard, rest = stage.when, None
    while guard and variables_of(guard) & varying:
        if guard[0] != "and":
            return stage
        guard, rest = guard[1], ("and", guard[2], rest) if rest else guard[2]
    return stage._replace(guard=guard, when=rest)


def with_distinct(
    stages: Sequence[Stage], ending: int, wanted: set[str], calls: Mapping[str, Program]
) -> list[Stage]:
    """Give each stage its `distinct` and `guard`. A path that ends goes on at stage `ending`.

    A variable tells paths apart if a later stage, or the answer (`wanted`), may read it, and if
    it was set after the paths first parted.
    """
    sets = [_variables_set(stage, calls) for stage in stages]
    live, live_at_ending, live_after = set(wanted), set(wanted), []
    for place, stage in reversed(list(enumerate(stages))):
        live_after.append(live)
        overwritten = set() if stage.when else sets[place]
        live = (live | live_at_ending if stage.ends else live) - overwritten | variables_read(stage)
        live_at_ending = live if place == ending else live_at_ending
    return list(_annotated(stages, sets, live_after[::-1], ending))


def _branches(stage: Stage) -> bool:
    return isinstance(stage.action, ThrowDice | CallCalculator | SelectHighest)


def _annotated(
    stages: Sequence[Stage], sets: list[set[str]], live_after: list[set[str]], ending: int
) -> Iterator[Stage]:
    varying: set[str] = set()
    before: set[str] = set()
    for place, written in enumerate(stages):
        stage = _with_guard(written, varying)
        if isinstance(call := stage.action, CallCalculator):
            names = tuple(name for name, x in call.inputs.items() if variables_of(x) & varying)
            stage = stage._replace(action=call._replace(varying=names))
        if varying or _branches(stage):
            varying |= sets[place]
        after = varying & live_after[place]
        # Paths come to agree only where a variable that told them apart is dropped or set anew.
        merges = before - after or before & sets[place] or _branches(stage) or place == ending
        yield stage._replace(distinct=tuple(sorted(after)) if merges else None)
        before = after
