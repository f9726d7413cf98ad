"""Read a question as a player puts it: inputs as typed, and modifiers by any of their names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from asl_ref.errors import AslRefError, either
from asl_ref.tables.binding import Bound
from asl_ref.tables.model import Given, GivenModifiers, Input, Modifier
from asl_ref.tables.words import did_you_mean, name_of, number, quoted, tidy

MAX_GIVEN = 20
_MOST_TERMS = 200
_SIDES = {"by": "by", "attacker": "by", "vs": "vs", "defender": "vs"}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Use(NamedTuple):
    """A modifier in a question, with its count, or with its value if that is the player's."""

    modifier: Modifier
    number: int = 1


class Question(NamedTuple):
    """What was given. A number has the terms of its sum, as in 4+4+1."""

    values: dict[str, Any]
    terms: dict[str, list[Fraction]]
    uses: list[Use]


def read_question(
    bound: Bound, inputs: Mapping[str, Given | None], modifiers: GivenModifiers
) -> Question:
    """Check every input and modifier by itself."""
    question, seen = Question({}, {}, []), set()
    for key, value in inputs.items():
        if value is None:
            continue
        asked = find_input(bound, key)
        if asked.name in seen:
            raise AslRefError(f"{asked.option} is given twice. Give it once.")
        seen.add(asked.name)
        if asked.kind in ("flag", "choice"):
            question.values[asked.name] = _word(asked, value)
        else:
            _read_number(bound, asked, value, question)
    question.uses.extend(_use(bound, each) for each in modifier_texts(modifiers))
    return question


def find_input(bound: Bound, key: str) -> Input:
    """The input that a key names, with `-` or `_` in it."""
    calculator, name = bound.calculator, key.replace("-", "_")
    for each in calculator.inputs:
        if name == each.name or name in each.aliases:
            return each
    names = [each.name for each in calculator.inputs]
    advice = did_you_mean(name, names) or f" It takes {either(names or ['only a roll'])}."
    raise AslRefError(f"{calculator.name} has no input {quoted(key)}.{advice}")


def _word(asked: Input, value: Given) -> bool | str:
    known: Mapping[str, bool | str] = {each: each for each in asked.choices} or _FLAGS
    if (word := name_of(str(value))) in known:
        return known[word]
    listed = either(asked.choices or ["true", "false"])
    advice = did_you_mean(word, asked.choices)
    raise AslRefError(f"{asked.option} cannot be {quoted(value)}.{advice} Use {listed}.")


def _read_number(bound: Bound, asked: Input, value: Given, question: Question) -> None:
    exact = [Fraction(value)] if isinstance(value, Fraction) else []
    text = "" if exact else tidy(str(value))
    # Only names are listed with commas: 2,5 may be meant as 2.5.
    separator = r"\+|,(?! ?[0-9])" if asked.named else r"\+"
    whole = asked.named and _named(asked.named, text)
    parts = [] if exact else [text] if whole else re.split(separator, text.removeprefix("+"))
    numbers, names = exact, []
    for part in parts[:_MOST_TERMS]:
        found = number(part.removesuffix("%") if "percent" in asked.label else part)
        if found is not None and not parts[_MOST_TERMS:]:
            numbers.append(found)
        elif modifier := _named(asked.named, part):
            names.append(modifier.name)
        else:
            raise _no_number(bound, asked, value, part)
    if numbers:
        _check_range(asked, sum(numbers, Fraction(0)))
    question.terms[asked.name] = numbers
    for name in bound.procedure.named(names):
        question.uses.append(Use(_named(asked.named, name) or bound.modifiers[name]))


def _no_number(bound: Bound, asked: Input, value: Given, part: str) -> AslRefError:
    wanted = "a whole number" if asked.kind == "integer" else "a number, such as 7, 2.5 or 4+4+1"
    if not asked.named:
        return AslRefError(f"{asked.option} must be {wanted}, not {quoted(value)}.")
    advice = did_you_mean(name_of(part), (each.name for each in asked.named))
    return AslRefError(
        f"{asked.option} cannot be {quoted(value)}.{advice} Give a number, or a name that "
        f"`asl-ref calc {bound.calculator.name} --help` lists."
    )


def _check_range(asked: Input, total: Fraction) -> None:
    if asked.kind == "integer" and total.denominator != 1:
        raise AslRefError(f"{asked.option} must be a whole number.")
    too_low = total <= asked.minimum if asked.above_minimum else total < asked.minimum
    if too_low or total > asked.maximum:
        low = f"above {asked.minimum} and at most" if asked.above_minimum else f"{asked.minimum} to"
        raise AslRefError(f"{asked.option} must be {low} {asked.maximum:,} ({asked.label}).")


def _words(name: str) -> list[str]:
    return sorted(word.removesuffix("s") for word in name.split("-"))


def _named(modifiers: Sequence[Modifier], typed: str) -> Modifier | None:
    """`dry stream` finds stream-dry, and `shellhole` shellholes."""
    name = name_of(typed[:100])
    exact = (each for each in modifiers if each.name == name)
    loose = (each for each in modifiers if _words(each.name) == _words(name))
    return next(exact, None) or next(loose, None)


def modifier_texts(modifiers: GivenModifiers) -> Iterator[str]:
    """Each modifier as `name` or `name=N`. One text may list several, with commas."""
    if isinstance(modifiers, Mapping):
        pairs = [(name, value) for name, value in modifiers.items() if value is not False]
        modifiers = [name if value is True else f"{name}={value}" for name, value in pairs]
    for text in [modifiers] if isinstance(modifiers, str) else modifiers:
        yield from filter(str.strip, str(text).split(","))


def _side(name: str, label: str = "") -> tuple[str, str]:
    """Whose state a name is about, and the rest of the name."""
    prefix, _, stem = name.partition("-")
    if prefix in _SIDES and stem:
        return _SIDES[prefix], stem
    return _SIDES.get(label.partition(" ")[0], ""), name


def find_modifier(bound: Bound, typed: str) -> Modifier:
    """A modifier by its name or alias. `by-` or `vs-` may be left out if it has one side only."""
    name, table = name_of(typed[:100]), bound.calculator.name
    known = {alias: bound.modifiers[meant] for alias, meant in bound.aliases.items()}
    known |= bound.modifiers
    if name in known:
        return known[name]
    side, stem = _side(name)
    fitting = {
        modifier.name: modifier
        for each, modifier in known.items()
        if _side(each, modifier.label) in ((side or other, stem) for other in ("by", "vs"))
    }
    usable = [each for each in fitting.values() if each.effect != "barred"] or [*fitting.values()]
    if usable[1:]:
        names = either([each.name for each in usable])
        raise AslRefError(f"Say whose state {name} is: use {names}.")
    if found := usable[0] if usable else _named(list(bound.modifiers.values()), name):
        return found
    options = [each.option for each in bound.calculator.inputs if each.option == f"--{name}"]
    advice = did_you_mean(name, options or known) or did_you_mean(stem, known)
    raise AslRefError(
        f"{table} has no modifier {quoted(typed.strip())}.{advice} "
        f"`asl-ref calc {table} --help` lists them."
    )


def _use(bound: Bound, text: str) -> Use:
    typed, equals, written = text.partition("=")
    modifier = find_modifier(bound, typed)
    name, rule = modifier.name, modifier.rule
    if modifier.effect == "given":
        # A leader's counter may be typed whole: 8-1.
        value = number(re.sub(r"^(?:[6-9]|10)(?=[+-][0-9]$)", "", tidy(written)))
        if value is None or value.denominator != 1 or abs(value) > MAX_GIVEN:
            raise AslRefError(
                f"{name} needs its value, a whole number from -{MAX_GIVEN} to {MAX_GIVEN} "
                f"({rule}), as in --with {name}=-1."
            )
        return Use(modifier, int(value))
    count = number(written) if equals else Fraction(1)
    if count is None or count.denominator != 1 or not 0 <= count <= modifier.most:
        if modifier.most == 1:
            advice = f"it counts once ({rule}), and takes no number: use --with {name}"
        else:
            advice = f"give how many times it counts ({rule}), 0 to {modifier.most}: {name}=2"
        raise AslRefError(f"{name} is {modifier.value}; {advice}.")
    return Use(modifier, int(count))
