"""The commands `calc` and `run`. Each calculator of the library is a subcommand of `calc`."""

from itertools import takewhile
from typing import Any

import click

from asl_ref.api.library import Library
from asl_ref.cli import calculation_views, completion, console
from asl_ref.cli.calculator_options import (
    OPTION_SETTINGS,
    given_options,
    question_options,
    usable_modifiers,
    vary_option,
)
from asl_ref.cli.common import finish, json_if_missing, json_option, open_library
from asl_ref.errors import AslRefError
from asl_ref.tables.model import Calculation, Calculator, Comparison


class _CalculatorCommand(click.Command):
    """`calc NAME`."""

    def __init__(self, library: Library, calculator: Calculator) -> None:
        about = f"{calculator.title} ({calculator.entry})."
        if calculator.dice:
            about += " With no roll it gives the exact odds of every outcome."
        super().__init__(
            calculator.name,
            dict(OPTION_SETTINGS),
            self._calculate,
            [*question_options([calculator]), vary_option(calculator)],
            about,
            short_help=calculator.title,
        )
        self._library = library
        self._calculator = calculator

    def _calculate(self, as_json: bool, **given: Any) -> None:
        for warning in self._library.warnings:
            console.warn(warning)
        question = given_options(given)
        name = self._calculator.name
        vary = question.pop("vary", None)
        answer: Calculation | Comparison
        if vary is None:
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
        if modifiers := usable_modifiers(self._calculator.modifiers):
            with formatter.section("Modifiers, for --with"):
                formatter.write_dl(list(map(calculation_views.modifier_help, modifiers)), 24)
        with formatter.section("Example"):
            formatter.write(f"  {self._calculator.example or self._calculator.command}\n")


class _CalculatorGroup(click.Group):
    """`calc`, whose subcommands are the library's tables."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        with Library() as library:
            return [calculator.name for calculator in library.calculators()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        try:
            if "library" not in ctx.meta:
                ctx.meta["library"] = ctx.with_resource(open_library(warn=False))
            return _CalculatorCommand(ctx.meta["library"], ctx.meta["library"].calculator(cmd_name))
        except AslRefError:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            raise

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # In `calc --json cc …`, the flag belongs to the subcommand.
        if args[:1] == ["--json"]:
            args = [*args[1:], "--json"]
        return super().parse_args(ctx, args)


@click.group(
    "calc", cls=_CalculatorGroup, invoke_without_command=True, subcommand_metavar="TABLE [INPUTS]"
)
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
            [
                {"table": table.name, "title": table.title, "rule": table.entry}
                for table in calculators
            ]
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
    id_words = list(takewhile(lambda word: not word.startswith("-"), words))
    if not id_words:
        raise click.UsageError("Give the rule first, as in: asl-ref run A11.11 --attack 9")
    with open_library() as library, json_if_missing(as_json, []):
        options = question_options(library.calculators(" ".join(id_words)))
        parser = click.Command("run", dict(OPTION_SETTINGS), params=options)
        given = parser.make_context(
            f"asl-ref run {id_words[0]}", list(words[len(id_words) :])
        ).params
        del given["as_json"]
        answers = library.run(" ".join(id_words), **given_options(given))
    if as_json:
        console.print_json([answer.to_json() for answer in answers])
    else:
        rows = []
        for answer in answers:
            rows += [console.BLANK, *calculation_views.calculation_rows(answer, console.width())]
        console.print_rows(rows[1:])
    finish(found=not any(answer.differences for answer in answers))
