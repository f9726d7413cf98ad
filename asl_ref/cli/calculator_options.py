"""The options of `calc` and `run`. They are made from a calculator's inputs and throws."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from asl_ref.cli import completion
from asl_ref.errors import AslRefError
from asl_ref.tables.model import Calculator, Input, Modifier, Throw
from asl_ref.tables.words import to_option

# An option may be typed as the API spells it: --attacker_drm.
OPTION_SETTINGS = {
    "help_option_names": ["--help", "-h"],
    "token_normalize_func": lambda token: token.lower().replace("_", "-"),
}


def question_options(calculators: Sequence[Calculator]) -> list[click.Parameter]:
    """The options for the inputs, modifiers and rolls of some calculators."""
    inputs: dict[str, Input] = {}
    throws: dict[str, Throw] = {}
    modifiers: list[Modifier] = []
    for calculator in calculators:
        inputs |= {spec.name: spec for spec in calculator.inputs}
        throws |= {throw.name: throw for throw in calculator.throws}
        modifiers += usable_modifiers(calculator.modifiers)
    options: list[click.Parameter] = [_input_option(spec) for spec in inputs.values()]
    options.append(_with_option(modifiers))
    options += [_roll_option(throw) for throw in throws.values()]
    # Where these do not apply they are still accepted, so that the refusal can say why.
    if "roll" not in throws:
        options.append(click.Option(["--roll"], multiple=True, hidden=True))
    options += _dice_options(hidden=not any(calculator.dice for calculator in calculators))
    options.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."))
    return options


def vary_option(calculator: Calculator) -> click.Option:
    """The option that asks for a comparison."""
    return click.Option(
        ["--vary"],
        metavar="INPUT[=VALUES]",
        multiple=True,
        help="Compare the chances for several values of an input: drm=-2..2, or ammo=ap,apcr.",
        shell_complete=_completer([(spec.name, spec.label) for spec in calculator.inputs]),
    )


def given_options(parsed: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, as the keyword arguments of `Library.calculate`.

    click would let the last of a repeated option win in silence. So each is declared as `multiple`,
    and a repeat is refused here.
    """
    given = {}
    for name, value in parsed.items():
        if isinstance(value, tuple) and name != "modifiers":
            if len(value) > 1:
                raise AslRefError(
                    f"{to_option(name)} is given twice. Give it once; join what adds up with a +."
                )
            value = value[0] if value else None
        if value is not None:
            given[name] = value
    return given


def usable_modifiers(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """The modifiers without those that are listed only to be refused."""
    return [modifier for modifier in modifiers if modifier.effect != "barred"]


def _completer(words_with_help: Iterable[tuple[str, str]]) -> Any:
    return completion.completer(lambda *_: words_with_help)


def _input_option(spec: Input) -> click.Option:
    names = [spec.option, *map(to_option, spec.aliases), spec.name]
    settings: dict[str, Any] = {}
    if spec.remembered:
        # In a terminal, a setting is remembered by the environment.
        settings |= {"envvar": f"ASL_REF_{spec.name.upper()}", "show_envvar": True}
    if spec.kind == "flag":
        return click.Option(names, is_flag=True, default=None, help=f"{spec.label}.", **settings)
    if spec.bare:
        settings |= {"is_flag": False, "flag_value": spec.bare}
    words = [*spec.choices, *(named.name for named in usable_modifiers(spec.named))]
    description = spec.label
    if words:
        description += f": {', '.join(words)}"
    elif spec.example:
        description += f", as in {spec.example}"
    return click.Option(
        names,
        metavar="N|NAME" if words and spec.placeholder == "N" else spec.placeholder,
        multiple=True,
        help=f"{description}.",
        shell_complete=_completer([(word, "") for word in words]),
        **settings,
    )


def _with_option(modifiers: Sequence[Modifier]) -> click.Option:
    return click.Option(
        ["--with", "modifiers"],
        metavar="NAME[=N]",
        multiple=True,
        help="Apply a modifier by its name. Give it once for each.",
        shell_complete=_completer([(modifier.name, modifier.label) for modifier in modifiers]),
    )


def _roll_option(throw: Throw) -> click.Option:
    description = f"The Original {throw.label}"
    if throw.number > 1:
        description += f", or its dice: {','.join(throw.dice) or 'N,N'}"
    names = [to_option(throw.name), throw.name]
    return click.Option(names, metavar="N", multiple=True, help=f"{description}.")


def _dice_options(*, hidden: bool) -> list[click.Option]:
    in_order = "Several rolls, in order."
    repeatable = "Make --dice repeatable."
    return [
        click.Option(["--rolls"], metavar="N,N", multiple=True, help=in_order, hidden=hidden),
        click.Option(["--dice"], is_flag=True, help="Roll the dice.", hidden=hidden),
        click.Option(["--seed"], type=int, metavar="N", help=repeatable, hidden=hidden),
    ]
