"""`calc` and `run`. A table's options are made from its inputs, so a new table needs no code."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

import click

from asl_ref.api.library import Library
from asl_ref.cli import calculation_views, completion, console
from asl_ref.cli.common import finish, json_if_missing, json_option, open_library
from asl_ref.errors import AslRefError
from asl_ref.tables.model import Calculation, Calculator, Comparison, Input, Modifier, Throw

# An option may be typed as the API spells it: --attacker_drm.
_SETTINGS = {
    "help_option_names": ["--help", "-h"],
    "token_normalize_func": lambda token: token.lower().replace("_", "-"),
}


def _usable(modifiers: Iterable[Modifier]) -> list[Modifier]:
    return [each for each in modifiers if each.effect != "barred"]


def _offering(offers: Iterable[tuple[str, str]]) -> Any:
    return completion.completer(lambda *_: offers)


def _option(asked: Input) -> click.Option:
    names = [asked.option, *(f"--{x.replace('_', '-')}" for x in asked.aliases), asked.name]
    # In a terminal, a setting is remembered by the environment.
    how: dict[str, Any] = {"envvar": f"ASL_REF_{asked.name.upper()}", "show_envvar": True}
    how = how if asked.remembered else {}
    if asked.kind == "flag":
        return click.Option(names, is_flag=True, default=None, help=f"{asked.label}.", **how)
    words = [*asked.choices, *(each.name for each in _usable(asked.named))]
    listed = f": {', '.join(words)}" if words else asked.example and f", as in {asked.example}"
    how |= {"is_flag": False, "flag_value": asked.bare} if asked.bare else {}
    return click.Option(
        names,
        metavar="N|NAME" if words and asked.placeholder == "N" else asked.placeholder,
        multiple=True,
        help=f"{asked.label}{listed}.",
        shell_complete=_offering([(word, "") for word in words]),
        **how,
    )


def _roll_option(throw: Throw) -> click.Option:
    dice = f", or its dice: {','.join(throw.dice) or 'N,N'}" if throw.number > 1 else ""
    names = ["--" + throw.name.replace("_", "-"), throw.name]
    return click.Option(
        names, metavar="N", multiple=True, help=f"The Original {throw.label}{dice}."
    )


def _options(calculators: Sequence[Calculator]) -> list[click.Parameter]:
    """The inputs of some tables, and the three ways to ask."""
    inputs = {each.name: each for calculator in calculators for each in calculator.inputs}
    modifiers = _usable(each for calculator in calculators for each in calculator.modifiers)
    throws = {each.name: each for calculator in calculators for each in calculator.throws}
    rolling = {"hidden": not any(each.dice for each in calculators)}

    def option(*names: str, **how: Any) -> click.Option:
        return click.Option(names, **how)

    return [
        *map(_option, inputs.values()),
        option(
            "--with",
            "modifiers",
            metavar="NAME[=N]",
            multiple=True,
            help="Apply a modifier by its name. Give it once for each.",
            shell_complete=_offering([(each.name, each.label) for each in modifiers]),
        ),
        *map(_roll_option, throws.values()),
        *([] if "roll" in throws else [option("--roll", multiple=True, hidden=True)]),
        option("--rolls", metavar="N,N", multiple=True, help="Several rolls, in order.", **rolling),
        option("--dice", is_flag=True, help="Roll the dice.", **rolling),
        option("--seed", type=int, metavar="N", help="Make --dice repeatable.", **rolling),
        option("--json", "as_json", is_flag=True, help="Print JSON."),
    ]


def _vary_option(calculator: Calculator) -> click.Option:
    return click.Option(
        ["--vary"],
        metavar="INPUT[=VALUES]",
        multiple=True,
        help="Compare the chances for several values of an input: drm=-2..2, or ammo=ap,apcr.",
        shell_complete=_offering([(each.name, each.label) for each in calculator.inputs]),
    )


def _question(given: dict[str, Any]) -> dict[str, Any]:
    """The options that were given. click would let the last of a repeated one win in silence."""
    question = {}
    for name, value in given.items():
        if isinstance(value, tuple) and name != "modifiers":
            if value[1:]:
                option = "--" + name.replace("_", "-")
                raise AslRefError(
                    f"{option} is given twice. Give it once; join what adds up with a +."
                )
            value = value[0] if value else None
        if value is not None:
            question[name] = value
    return question


class _Table(click.Command):
    """`calc NAME`."""

    def __init__(self, library: Library, calculator: Calculator) -> None:
        about = f"{calculator.title} ({calculator.entry})."
        if calculator.dice:
            about += " With no roll it gives the exact odds of every outcome."
        super().__init__(
            calculator.name,
            dict(_SETTINGS),
            self._calculate,
            [*_options([calculator]), _vary_option(calculator)],
            about,
            short_help=calculator.title,
        )
        self._library, self._calculator = library, calculator

    def _calculate(self, as_json: bool, **given: Any) -> None:
        for warning in self._library.warnings:
            console.warn(warning)
        question, name = _question(given), self._calculator.name
        answer: Calculation | Comparison
        if (vary := question.pop("vary", None)) is None:
            answer = self._library.calculate(name, **question)
            rows = calculation_views.calculation_rows(answer, console.width())
        elif question.pop("dice", False) or "seed" in question:
            raise AslRefError("--vary compares chances, so it cannot roll. Leave out --dice.")
        else:
            answer = self._library.compare(name, vary, **question)
            rows = calculation_views.comparison_rows(answer, console.width())
        if as_json:
            console.print_json(answer.to_json())
        else:
            console.print_rows(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if modifiers := _usable(self._calculator.modifiers):
            with formatter.section("Modifiers, for --with"):
                formatter.write_dl(list(map(calculation_views.modifier_help, modifiers)), 24)
        with formatter.section("Example"):
            formatter.write(f"  {self._calculator.example or self._calculator.command}\n")


class _Tables(click.Group):
    """`calc`, whose subcommands are the library's tables."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        with Library() as library:
            return [each.name for each in library.calculators()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        try:
            if "library" not in ctx.meta:
                ctx.meta["library"] = ctx.with_resource(open_library(warn=False))
            return _Table(ctx.meta["library"], ctx.meta["library"].calculator(cmd_name))
        except AslRefError:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            raise

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        late = args[:1] == ["--json"]
        return super().parse_args(ctx, [*args[1:], args[0]] if late else args)


@click.group("calc", cls=_Tables, invoke_without_command=True, subcommand_metavar="TABLE [INPUTS]")
@json_option
@click.pass_context
def calc_command(ctx: click.Context, as_json: bool) -> None:
    """Work out a table: the column, each modifier with its rule, and the odds.

    With --roll it gives the outcome, and with --dice it rolls. Alone, it lists the tables.

    \b
    Examples:
      asl-ref calc cc --attack 7 --defense 4 --with vs-cx --with leadership=-1
      asl-ref calc ift --fp 8 --terrain woods --morale 7
      asl-ref calc cc --help
    """
    if ctx.invoked_subcommand:
        return
    with open_library() as library:
        calculators = library.calculators()
    if as_json:
        console.print_json(
            [{"table": x.name, "title": x.title, "rule": x.entry} for x in calculators]
        )
    else:
        console.print_rows(calculation_views.listing_rows(calculators))


@click.command("run", context_settings={"ignore_unknown_options": True})
@click.argument(
    "words", metavar="ID [INPUTS]", nargs=-1, required=True, shell_complete=completion.entry_id
)
@json_option
def run_command(words: tuple[str, ...], as_json: bool) -> None:
    """Work out the snippets of a rule. The options of `calc` override their inputs.

    \b
    Examples:
      asl-ref run A11.11
      asl-ref run D7.22 --with by-cx --roll 5
    """
    typed = list(takewhile(lambda word: not word.startswith("-"), words))
    if not typed:
        raise click.UsageError("Give the rule first, as in: asl-ref run A11.11 --attack 9")
    with open_library() as library, json_if_missing(as_json, []):
        options = _options(library.calculators(" ".join(typed)))
        parser = click.Command("run", dict(_SETTINGS), params=options)
        given = parser.make_context(f"asl-ref run {typed[0]}", list(words[len(typed) :])).params
        del given["as_json"]
        answers = library.run(" ".join(typed), **_question(given))
    if as_json:
        console.print_json([answer.to_json() for answer in answers])
    else:
        worked = (calculation_views.calculation_rows(each, console.width()) for each in answers)
        console.print_rows([row for rows in worked for row in (console.BLANK, *rows)][1:])
    finish(found=not any(answer.differences for answer in answers))
