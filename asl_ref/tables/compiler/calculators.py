"""Compile a whole declaration to a program."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from asl_ref.tables.compiler.declarations import Chart, Declaration
from asl_ref.tables.compiler.formulas import constant, variables_of
from asl_ref.tables.compiler.grids import compile_grid
from asl_ref.tables.compiler.interface import FindProgram, Interface
from asl_ref.tables.compiler.liveness import with_distinct
from asl_ref.tables.compiler.procedures import written_out
from asl_ref.tables.compiler.results import NO_EFFECT
from asl_ref.tables.compiler.stages import STAGE_KEYS, StageCompiler
from asl_ref.tables.program import (
    ROLLS,
    CallCalculator,
    Formula,
    Program,
    Record,
    Stage,
    Success,
    Tally,
    ThrowDice,
)
from asl_ref.tables.words import name_of, quoted, spoken

MAX_STAGES, MAX_TABLES = 200, 30
_KEYS = (
    *(
        "calculator",
        "title",
        "procedure",
        "helper",
        "shorthand",
        "short_title",
        "inputs",
        "start",
        "borrow",
    ),
    *("modifiers", "aliases", "refuse", "implies", "labels", "groups", "usual"),
    *("tables", "stage", "afterwards", "meanings", "notes"),
    *("outcomes", "report", "gives", "chances", "rolls", "success", "always_odds"),
)
# What every answer has in JSON.
_ANSWER_KEYS = {
    *("table", "title", "outcome", "label", "roll", "probabilities", "rolls", "needed", "needs"),
    *("next", "values", "steps", "snippet", "command", "differences", "inputs", "value", "success"),
}


def declared_name(declaration: Declaration) -> str:
    """The name that a declaration gives its calculator."""
    name = declaration.get("calculator", str)
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", name):
        advice = "use up to 60 small letters, digits and hyphens"
        raise declaration.error(f"{quoted(name)} cannot name a calculator: {advice}", "calculator")
    return name


def compile_calculator(
    written: Declaration, find: FindProgram
) -> tuple[Program, list[Declaration]]:
    """A declaration's program, and its stages that offer other calculators.

    `calculator = "wound"` with `dice = "1d6"` gives a program that throws a die and reads the
    entry's first table.
    """
    name = declared_name(written)
    declaration, given_stages = written_out(written, _KEYS)
    interface, charts = Interface(declaration, find), _charts(declaration)
    compiler = StageCompiler(interface, charts, find)
    order = _labelled(declaration, "outcomes")
    compiler.outcomes.labels |= order
    stages, closing, rolled = _all_stages(compiler, declaration, given_stages)
    tallies = tuple(_tallies(compiler, declaration))
    report = _variables(compiler, declaration, "report")
    gives = ("outcome", "label", ROLLS, *report, *(each.variable for each in tallies))
    gives = tuple(dict.fromkeys([*gives, *_variables(compiler, declaration, "gives")]))
    wanted = {*gives, *interface.inputs, *interface.start}
    wanted.update(name for each in tallies for name in variables_of(each.title))
    *other_successes, success = _successes(compiler, declaration)
    wanted.update(name for x in other_successes if x.when for name in variables_of(x.when))
    every = with_distinct([*stages, *closing], len(stages), wanted, compiler.calls)
    program = Program(
        name=name,
        title=declaration.get("title", str, name),
        entry=declaration.entry,
        inputs=tuple(interface.inputs.values()),
        modifiers=tuple(interface.modifiers.values()),
        spellings=interface.spellings(),
        refusals=tuple(interface.refusals),
        implications=tuple(interface.implications),
        start=interface.start,
        tables={key: compile_grid(*each) for key, each in charts.items()},
        stages=tuple(every[: len(stages)]),
        afterwards=tuple(every[len(stages) :]),
        throws=tuple(compiler.throws.values()),
        labels=compiler.outcomes.labels,
        order=tuple(order),
        report=report,
        gives=gives,
        tallies=tallies,
        rolled=rolled,
        success=success,
        other_successes=tuple(other_successes),
        always_odds=declaration.get("always_odds", bool, False),
        helper=declaration.get("helper", bool, False),
        calls=compiler.calls,
    )
    return program, compiler.offers


def _all_stages(
    compiler: StageCompiler, declaration: Declaration, given: Sequence[Mapping[str, Any]]
) -> tuple[list[Stage], list[Stage], str]:
    """The stages, those that come afterwards, and the heading over each outcome's rolls."""
    parts = [replace(declaration, data=each) for each in given]
    stages = _stages(compiler, declaration, [*parts, *declaration.parts("stage", STAGE_KEYS)])
    rolled, noting_rolls = _rolls(compiler, declaration, stages)
    closing = [noting_rolls, *_meanings(compiler, declaration), *_notes(declaration, stages)]
    afterwards = list(declaration.parts("afterwards", STAGE_KEYS - {"outcome"}))
    return stages, closing + _stages(compiler, declaration, afterwards), rolled


def _charts(declaration: Declaration) -> dict[str, tuple[Chart, str]]:
    """Each table under `tables`, with the kind of its columns."""
    tables, found = declaration.part("tables"), {}
    if len(tables.data) > MAX_TABLES:
        raise tables.error(f"a calculator reads at most {MAX_TABLES} tables")
    for name, written in tables.data.items():
        if isinstance(written, str):
            found[tables.checked_name(name, name)] = tables.chart(name), ""
            continue
        part = tables.part(name, ("table", "columns"))
        if (kind := part.get("columns", str, "")) not in ("", "odds", "strengths"):
            raise part.error('`columns` is "odds" or "strengths"', "columns")
        found[tables.checked_name(name, name)] = part.chart("table"), kind
    return found


def _stages(
    compiler: StageCompiler, declaration: Declaration, parts: Sequence[Declaration]
) -> list[Stage]:
    if len(parts) > MAX_STAGES:
        raise declaration.error(f"a calculator has at most {MAX_STAGES} stages", "stage")
    return list(map(compiler.stage, parts))


def _labelled(part: Declaration, key: str) -> dict[str, str]:
    """A list of labels, or a table of each name's label."""
    if isinstance(part.data.get(key), dict):
        return {name: part.part(key).get(name, str) for name in part.data[key]}
    return {name_of(x): spoken(x) if x.islower() else x for x in part.texts(key)}


def _own_throws(stages: Sequence[Stage]) -> list[ThrowDice]:
    actions = (stage.action for stage in stages)
    return [each for each in actions if isinstance(each, ThrowDice) and not each.chances_only]


def _rolls(
    compiler: StageCompiler, declaration: Declaration, stages: Sequence[Stage]
) -> tuple[str, Stage]:
    """The heading over each outcome's rolls, and the stage that notes how a path's dice fell."""
    throws = list({each.throw.name: each.throw for each in _own_throws(stages)}.values())
    nothing: Formula = constant(None)
    if declaration.data.get("rolls") is False:
        return "", Stage(let=((ROLLS, nothing),))
    if "rolls" in declaration.data:
        part = declaration.part("rolls", ("of", "label"))
        fall: Formula = ("list", compiler.formula(part, "of"), constant(False), nothing)
        return part.get("label", str), Stage(let=((ROLLS, fall),), line=part.line)
    if not throws:
        calls = (x.action for x in stages if isinstance(x.action, CallCalculator))
        adopted = [compiler.calls[each.calculator].rolled for each in calls if not each.into]
        return next(iter(adopted), ""), Stage()
    first, dice = throws[0], [("get", name) for name in throws[0].dice]
    doubles = ("==", *dice) if len(dice) == 2 else constant(False)
    fall = (
        "list",
        ("get", first.name),
        doubles,
        ("get", throws[1].name) if throws[1:] else nothing,
    )
    return f"Original {first.label}", Stage(let=((ROLLS, fall),))


def _meanings(compiler: StageCompiler, declaration: Declaration) -> Iterator[Stage]:
    """The stage that says what the outcome means, once it is final."""
    if "meanings" not in declaration.data:
        return
    steps = compiler.outcomes.meanings(declaration.chart("meanings"))
    name = ("if", ("get", "label"), ("name", ("get", "label")), ("text", ("get", "outcome")))
    texts = constant(Record({outcome: step.text for outcome, step in steps.items()}))
    rules = constant(Record({outcome: step.rule for outcome, step in steps.items()}))
    yield Stage(say=("field", texts, name), rule=("field", rules, name))


def _notes(declaration: Declaration, stages: Sequence[Stage]) -> Iterator[Stage]:
    """A stage for each thing that an Original roll of the first throw does besides."""
    for part in declaration.parts("notes", ("original", "text", "rule")):
        if not (throws := _own_throws(stages)):
            raise part.error("`notes` needs a throw", "notes")
        when = ("==", ("get", throws[0].throw.name), constant(part.get("original", int)))
        yield Stage(when, say=constant(part.get("text", str)), rule=constant(part.rule()))


def _variables(compiler: StageCompiler, declaration: Declaration, key: str) -> tuple[str, ...]:
    for name in declaration.texts(key):
        if name not in compiler.variables:
            raise declaration.error(f"`{key}` names {quoted(name)}, which no stage sets", key)
        if key == "report" and name in _ANSWER_KEYS:
            raise declaration.error(f"every answer has a key {quoted(name)}: rename it", key)
    return declaration.texts(key)


def _tallies(compiler: StageCompiler, declaration: Declaration) -> Iterator[Tally]:
    chances = declaration.part("chances")
    for name in chances.data:
        if chances.checked_name(name, name) in {*_ANSWER_KEYS, "column"}:
            raise chances.error(f"every answer has a key {quoted(name)}: rename it", name)
        part = chances.part(name, ("of", "title", "outcomes"))
        if part.get("of", str) not in compiler.variables:
            raise part.error(f"`of` names {quoted(part.data['of'])}, which no stage sets", "of")
        title = compiler.sentence(part, "title", constant(spoken(name)))
        yield Tally(name, part.data["of"], title, tuple(_labelled(part, "outcomes").items()))


def _successes(compiler: StageCompiler, declaration: Declaration) -> Iterator[Success]:
    """Those that have a condition, and last the usual one."""
    for part in declaration.parts("success", ("when", "label", "outcomes", "except")):
        key = "except" if "except" in part.data else "outcomes"
        outcomes = tuple(map(name_of, part.texts(key)))
        for name in (name for name in outcomes if name not in compiler.outcomes.labels):
            raise part.error(f"{quoted(name)} is no outcome: list it under `outcomes`", key)
        when = compiler.formula(part, "when") if "when" in part.data else None
        yield Success(part.get("label", str), outcomes, key == "except", when)
        if when is None:
            return
    yield Success("Any effect", (NO_EFFECT,), inverted=True)
