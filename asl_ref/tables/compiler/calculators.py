"""Compile a whole declaration to a program."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from asl_ref.tables.compiler.declarations import Declaration
from asl_ref.tables.compiler.formulas import constant, variables_of
from asl_ref.tables.compiler.grids import NamedChart, compile_grid
from asl_ref.tables.compiler.liveness import with_merge_points
from asl_ref.tables.compiler.procedures import expand_procedure
from asl_ref.tables.compiler.signature import CalculatorSignature, FindProgram
from asl_ref.tables.compiler.stages import STAGE_KEYS, StageCompiler
from asl_ref.tables.model import Throw
from asl_ref.tables.program import (
    ANY_EFFECT,
    NO_EFFECT,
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
from asl_ref.tables.words import quoted, to_label, to_name

MAX_STAGES = 200
MAX_TABLES = 30
# The keys of a declaration. docs/writing-calculators.md explains each.
_KEYS = (
    *("calculator", "title", "short_title", "procedure", "helper", "shorthand"),
    *("inputs", "start", "borrow"),
    *("modifiers", "aliases", "refuse", "implies", "labels", "groups", "usual"),
    *("tables", "stage", "afterwards", "meanings", "notes"),
    *("outcomes", "report", "gives", "chances", "rolls", "success", "always_odds"),
)
# What every answer has in JSON.
_ANSWER_KEYS = {
    *("table", "title", "outcome", "label", "roll", "probabilities", "rolls", "needed", "needs"),
    *("next", "values", "steps", "snippet", "command", "differences", "inputs", "value", "success"),
}


class CompiledCalculator(NamedTuple):
    """A program, and its stages that offer another calculator, which `check` follows up."""

    program: Program
    offering_stages: list[Declaration]


class _AllStages(NamedTuple):
    main: list[Stage]
    afterwards: list[Stage]
    # The heading over the rolls that give each outcome, such as "Original DR".
    rolls_heading: str


class _AnswerSettings(NamedTuple):
    """What an answer holds besides its outcome. The fields are those of `Program`."""

    tallies: tuple[Tally, ...]
    report: tuple[str, ...]
    gives: tuple[str, ...]
    success: Success
    other_successes: tuple[Success, ...]

    def variables_read(self) -> set[str]:
        names = set(self.gives)
        for tally in self.tallies:
            names |= variables_of(tally.title)
        for success in self.other_successes:
            names |= variables_of(success.when) if success.when else set()
        return names


def declared_name(declaration: Declaration) -> str:
    """The name that a declaration gives its calculator."""
    name = declaration.get("calculator", str)
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", name):
        advice = "use up to 60 small letters, digits and hyphens"
        raise declaration.error(f"{quoted(name)} cannot name a calculator: {advice}", "calculator")
    return name


def compile_calculator(written: Declaration, find: FindProgram) -> CompiledCalculator:
    """Compile a declaration. `find` gives the programs of the calculators that it names.

    `calculator = "wound"` with `dice = "1d6"` gives a program that throws a die and reads the
    entry's first table.
    """
    name = declared_name(written)
    declaration, procedure_stages = expand_procedure(written, _KEYS)
    signature = CalculatorSignature(declaration, find)
    charts = _charts(declaration)
    compiler = StageCompiler(signature, charts, find)
    declared_outcomes = _labels_by_name(declaration, "outcomes")
    compiler.outcomes.labels |= declared_outcomes
    main, afterwards, rolls_heading = _all_stages(compiler, declaration, procedure_stages)
    answer = _answer_settings(compiler, declaration)
    read_at_end = {*answer.variables_read(), *signature.inputs, *signature.start}
    stages = with_merge_points([*main, *afterwards], len(main), read_at_end, compiler.calls)
    program = Program(
        name=name,
        title=declaration.get("title", str, name),
        entry=declaration.entry,
        inputs=tuple(signature.inputs.values()),
        modifiers=tuple(signature.modifiers.values()),
        spellings=signature.spellings(),
        refusals=tuple(signature.refusals),
        implications=tuple(signature.implications),
        start=signature.start,
        tables={key: compile_grid(named) for key, named in charts.items()},
        stages=tuple(stages[: len(main)]),
        afterwards=tuple(stages[len(main) :]),
        throws=tuple(compiler.throws.values()),
        labels=compiler.outcomes.labels,
        order=tuple(declared_outcomes),
        rolled=rolls_heading,
        always_odds=declaration.get("always_odds", bool, False),
        helper=declaration.get("helper", bool, False),
        calls=compiler.calls,
        **answer._asdict(),
    )
    return CompiledCalculator(program, compiler.offers)


def _charts(declaration: Declaration) -> dict[str, NamedChart]:
    """Each table under `tables`, by the name that formulas use."""
    tables = declaration.part("tables")
    if len(tables.data) > MAX_TABLES:
        raise tables.error(f"a calculator reads at most {MAX_TABLES} tables")
    charts = {}
    for name, written in tables.data.items():
        if isinstance(written, str):
            chart = NamedChart(tables.chart(name))
        else:
            part = tables.part(name, ("table", "columns"))
            column_kind = part.get("columns", str, "")
            if column_kind not in ("", "odds", "strengths"):
                raise part.error('`columns` is "odds" or "strengths"', "columns")
            chart = NamedChart(part.chart("table"), column_kind)
        charts[tables.checked_name(name, name)] = chart
    return charts


def _labels_by_name(part: Declaration, key: str) -> dict[str, str]:
    """Read a list of labels, or a table of each name's label."""
    if isinstance(part.data.get(key), dict):
        return {name: part.part(key).get(name, str) for name in part.data[key]}
    return {to_name(text): to_label(text) if text.islower() else text for text in part.texts(key)}


def _all_stages(
    compiler: StageCompiler, declaration: Declaration, procedure: Sequence[Mapping[str, Any]]
) -> _AllStages:
    """The procedure's stages and the declared ones, and those that other keys stand for."""
    parts = [replace(declaration, data=stage) for stage in procedure]
    parts += declaration.parts("stage", STAGE_KEYS)
    main = _compile_stages(compiler, declaration, parts)
    rolls_heading, roll_summary = _roll_summary(compiler, declaration, main)
    afterwards = [roll_summary, *_meanings(compiler, declaration), *_notes(declaration, main)]
    parts = list(declaration.parts("afterwards", STAGE_KEYS - {"outcome"}))
    afterwards += _compile_stages(compiler, declaration, parts)
    return _AllStages(main, afterwards, rolls_heading)


def _compile_stages(
    compiler: StageCompiler, declaration: Declaration, parts: Sequence[Declaration]
) -> list[Stage]:
    if len(parts) > MAX_STAGES:
        raise declaration.error(f"a calculator has at most {MAX_STAGES} stages", "stage")
    return [compiler.stage(part) for part in parts]


def _player_throws(stages: Sequence[Stage]) -> list[Throw]:
    """The throws of these stages whose rolls the player can give."""
    throws = {}
    for stage in stages:
        if isinstance(stage.action, ThrowDice) and not stage.action.chances_only:
            throws[stage.action.throw.name] = stage.action.throw
    return list(throws.values())


def _roll_summary(
    compiler: StageCompiler, declaration: Declaration, stages: Sequence[Stage]
) -> tuple[str, Stage]:
    """The heading over each outcome's rolls, and the stage that sets the variable `ROLLS`."""
    nothing = constant(None)
    if declaration.data.get("rolls") is False:
        return "", Stage(let=((ROLLS, nothing),))
    if "rolls" in declaration.data:
        part = declaration.part("rolls", ("of", "label"))
        summary: Formula = ("list", compiler.formula(part, "of"), constant(False), nothing)
        return part.get("label", str), Stage(let=((ROLLS, summary),), line=part.line)
    throws = _player_throws(stages)
    if not throws:
        # It takes over the rolls of the first calculator whose outcome it takes over.
        for stage in stages:
            if isinstance(stage.action, CallCalculator) and not stage.action.into:
                return compiler.calls[stage.action.calculator].rolled, Stage()
        return "", Stage()
    dice = [("get", name) for name in throws[0].dice]
    is_doubles = ("==", *dice) if len(dice) == 2 else constant(False)
    second_total = ("get", throws[1].name) if len(throws) > 1 else nothing
    summary = ("list", ("get", throws[0].name), is_doubles, second_total)
    return f"Original {throws[0].label}", Stage(let=((ROLLS, summary),))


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
        throws = _player_throws(stages)
        if not throws:
            raise part.error("`notes` needs a throw", "notes")
        when = ("==", ("get", throws[0].name), constant(part.get("original", int)))
        yield Stage(when, say=constant(part.get("text", str)), rule=constant(part.rule()))


def _answer_settings(compiler: StageCompiler, declaration: Declaration) -> _AnswerSettings:
    tallies = tuple(_tallies(compiler, declaration))
    report = _variables(compiler, declaration, "report")
    gives = ["outcome", "label", ROLLS, *report]
    gives += [tally.variable for tally in tallies]
    gives += _variables(compiler, declaration, "gives")
    *others, success = _successes(compiler, declaration)
    return _AnswerSettings(tallies, report, tuple(dict.fromkeys(gives)), success, tuple(others))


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
        title = compiler.sentence(part, "title", constant(to_label(name)))
        yield Tally(name, part.data["of"], title, tuple(_labels_by_name(part, "outcomes").items()))


def _successes(compiler: StageCompiler, declaration: Declaration) -> Iterator[Success]:
    """Those that have a condition, and last the usual one."""
    for part in declaration.parts("success", ("when", "label", "outcomes", "except")):
        key = "except" if "except" in part.data else "outcomes"
        outcomes = tuple(map(to_name, part.texts(key)))
        for name in outcomes:
            if name not in compiler.outcomes.labels:
                raise part.error(f"{quoted(name)} is no outcome: list it under `outcomes`", key)
        when = compiler.formula(part, "when") if "when" in part.data else None
        yield Success(part.get("label", str), outcomes, key == "except", when)
        if when is None:
            return
    yield Success(ANY_EFFECT, (NO_EFFECT,), inverted=True)
