"""Read a question as a player puts it: inputs as typed, and modifiers by any of their names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from asl_ref.errors import either
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import Given, GivenModifiers, Input, Modifier
from asl_ref.tables.program import Program, Record
from asl_ref.tables.words import Number, did_you_mean, exact, name_of, number, quoted, signed, tidy

MAX_TYPED, MAX_LISTED = 2000, 40
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Use(NamedTuple):
    """A modifier in a question, with its count, or with its value if that is the player's."""

    modifier: Modifier
    number: int = 1


class Question(NamedTuple):
    """What was given. A number has the terms of its sum, as in 4+4+1."""

    values: dict[str, Any]
    terms: dict[str, list[Number]]
    uses: list[Use]


def as_typed(value: Given) -> str:
    """A value of any type as the text that a player would type."""
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def read_question(
    program: Program, inputs: Mapping[str, Given], modifiers: GivenModifiers
) -> Question:
    """Check every input and modifier by itself: `{"attack": "4+2½"}` has the terms 4 and 5/2."""
    question, seen = Question({}, {}, []), set()
    for key, value in inputs.items():
        asked, typed = find_input(program, key), as_typed(value)
        if asked.name in seen:
            raise Refusal(f"`{asked.name}` is given twice. Give it once")
        if len(typed) > MAX_TYPED:
            raise Refusal(f"`{asked.name}` has over {MAX_TYPED} characters")
        seen.add(asked.name)
        if asked.kind in _READERS:
            question.values[asked.name] = _READERS[asked.kind](asked, typed)
        elif name_of(typed) in asked.choices:
            question.values[asked.name] = name_of(typed)
        elif isinstance(value, Fraction):
            question.terms[asked.name] = _in_range(asked, [exact(value)])
        else:
            _read_sum(program, asked, typed, question)
    question.uses.extend(_read_use(program, each) for each in modifier_texts(modifiers))
    return question


def find_input(program: Program, key: str) -> Input:
    """The input that a key names, with `-` or `_` in it."""
    name = key.replace("-", "_")
    for each in program.inputs:
        if name == each.name or name in each.aliases:
            return each
    names = [each.name for each in program.inputs]
    advice = did_you_mean(name, names) or f" It takes {either(names or ['only a roll'])}."
    raise Refusal(f"{program.name} has no input {quoted(key)}", hint=advice)


def _cannot_be(asked: Input, typed: str, wanted: str, names: Sequence[str] = ()) -> Refusal:
    reason = f"`{asked.name}` cannot be {quoted(typed)}. {wanted}"
    return Refusal(reason, asked.rule, did_you_mean(name_of(typed), names))


def _read_flag(asked: Input, typed: str) -> bool:
    if name_of(typed) not in _FLAGS:
        raise _cannot_be(asked, typed, "Use true or false")
    return _FLAGS[name_of(typed)]


def _read_choice(asked: Input, typed: str) -> Any:
    word = name_of(typed)
    if word in asked.choices:
        return word
    if asked.bare and word in _FLAGS:
        return asked.bare if _FLAGS[word] else asked.default
    raise _cannot_be(asked, typed, f"Use {either(asked.choices)}", asked.choices)


def _read_counter(asked: Input, typed: str) -> Record:
    """`4-6-7` is a record of its kind, its text and its fields."""
    plain = tidy(typed).replace(" ", "")
    for form in asked.forms:
        if match := re.fullmatch(form.pattern, plain):
            counter = Record(kind=form.kind, text=plain.upper())
            for (name, low, high), written in zip(form.fields, match.groups(), strict=True):
                counter[name] = number(written)
                if not low <= counter[name] <= high:
                    raise _cannot_be(asked, typed, f"Its {name} must be {low} to {high}")
            return counter
    wanted = asked.example or either([form.written for form in asked.forms])
    raise _cannot_be(asked, typed, f"Write it like {wanted}")


def _read_list(asked: Input, typed: str) -> tuple[Any, ...]:
    """Counters may be parted by spaces as well as by commas."""
    parts = re.split("[,; ]" if asked.forms else "[,;]", tidy(typed))
    items = [each.strip() for each in parts if each.strip()]
    if len(items) > MAX_LISTED or (asked.required and not items):
        raise Refusal(f"`{asked.name}` must list 1 to {MAX_LISTED} items")
    read = _read_counter if asked.forms else _read_choice
    if asked.joined_by:
        return tuple(tuple(read(asked, x) for x in each.split(asked.joined_by)) for each in items)
    return tuple(read(asked, each) for each in items)


_READERS = {
    "flag": _read_flag,
    "choice": _read_choice,
    "counter": _read_counter,
    "list": _read_list,
}


def _read_sum(program: Program, asked: Input, typed: str, question: Question) -> None:
    """Numbers and names, such as `4+4+1` or `woods+1`."""
    plain = tidy(typed)
    # Only names are listed with commas: 2,5 may be meant as 2.5.
    separator = r"\+|,(?! ?[0-9])" if asked.named else r"\+"
    whole = _named(asked.named, plain)
    numbers, named = [], []
    for part in [plain] if whole else re.split(separator, plain.removeprefix("+")):
        found = number(part.removesuffix("%") if "percent" in asked.label else part)
        if found is not None:
            numbers.append(found)
        elif modifier := _named(asked.named, part):
            named.append(modifier)
        else:
            raise _no_number(asked, typed)
    question.terms[asked.name] = _in_range(asked, numbers)
    question.uses.extend(map(Use, _with_second(program, asked, named)))


def _with_second(program: Program, asked: Input, named: list[Modifier]) -> list[Modifier]:
    """Of two names, one that only joins the other stands for a modifier."""
    names = [each.name for each in named]
    second = next((name for name in asked.second_names if name in names), None)
    stand_in = [each for each in program.modifiers if each.name == asked.second_counts_as]
    if len(named) != 2 or not second or not stand_in:
        return named
    return [named[1 - names.index(second)], *stand_in]


def _no_number(asked: Input, typed: str) -> Refusal:
    if asked.named:
        names = [each.name for each in asked.named]
        return _cannot_be(asked, typed, "Give a number, or one of its names", names)
    wanted = "a whole number" if asked.kind == "integer" else "a number, such as 7, 2.5 or 4+4+1"
    return Refusal(
        f"`{asked.name}` must be {either([wanted, *asked.choices])}, not {quoted(typed)}"
    )


def _in_range(asked: Input, terms: list[Number]) -> list[Number]:
    total = sum(terms)
    if asked.kind == "integer" and total.denominator != 1:
        raise Refusal(f"`{asked.name}` must be a whole number")
    too_low = total <= asked.minimum if asked.above_minimum else total < asked.minimum
    if terms and (too_low or total > asked.maximum):
        low = f"above {asked.minimum} and at most" if asked.above_minimum else f"{asked.minimum} to"
        raise Refusal(f"`{asked.name}` must be {low} {asked.maximum}", asked.rule)
    return terms


def _stems(name: str) -> list[str]:
    return sorted(word.removesuffix("s") for word in name.split("-"))


def _named(modifiers: Sequence[Modifier], typed: str) -> Modifier | None:
    """`dry stream` finds stream-dry, and `shellhole` shellholes."""
    name = name_of(typed)
    same = (each for each in modifiers if each.name == name)
    alike = (each for each in modifiers if _stems(each.name) == _stems(name))
    return next(same, None) or next(alike, None)


def modifier_texts(modifiers: GivenModifiers) -> Iterator[str]:
    """Each modifier as `name` or `name=N`. One text may list several, with commas."""
    if isinstance(modifiers, Mapping):
        pairs = [(name, value) for name, value in modifiers.items() if value is not False]
        modifiers = [name if value is True else f"{name}={value}" for name, value in pairs]
    for text in [modifiers] if isinstance(modifiers, str) else modifiers:
        yield from filter(tidy, str(text).split(","))


def modifiers_by_name(program: Program) -> dict[str, Modifier]:
    """The modifiers, and the names that stand for an input's number."""
    named = [modifier for each in program.inputs for modifier in each.named]
    return {each.name: each for each in (*named, *program.modifiers)}


def find_modifier(program: Program, typed: str) -> Modifier:
    """A modifier by its name or an alias. `by-` or `vs-` may be left out if it has one side."""
    name, known = name_of(typed), modifiers_by_name(program)
    meant = program.spellings.get(name, ())
    if meant[1:]:
        raise Refusal(f"Say whose state {name} is: use {either(meant)}")
    if meant:
        return known[meant[0]]
    if found := _named([each for each in known.values() if each.name in program.spellings], name):
        return found
    options = [each.option for each in program.inputs if each.option == f"--{name}"]
    advice = did_you_mean(name, options or known) or did_you_mean(name.partition("-")[2], known)
    advice += f" `asl-ref calc {program.name} --help` lists them."
    raise Refusal(f"{program.name} has no modifier {quoted(tidy(typed))}", hint=advice)


def _read_use(program: Program, text: str) -> Use:
    typed, equals, written = text.partition("=")
    modifier = find_modifier(program, typed)
    name, rule = modifier.name, modifier.rule
    if modifier.effect == "given":
        # A counter may be typed whole: 8-1 gives -1.
        value = number(re.sub(r"^(?:[6-9]|10)(?=[+-][0-9]$)", "", tidy(written)))
        low, high = modifier.limits
        if not isinstance(value, int) or not low <= value <= high:
            reason = (
                f"`{name}` needs its value, a whole number from {signed(low)} to {signed(high)}"
            )
            raise Refusal(reason, rule, f" For example: --with {name}={min(max(-1, low), high)}")
        return Use(modifier, value)
    count = number(written) if equals else 1
    if not isinstance(count, int) or not 0 <= count <= modifier.most:
        times = f"give how many times it counts, 0 to {modifier.most}"
        wanted = "it counts once, and takes no number" if modifier.most == 1 else times
        raise Refusal(f"`{name}` is {modifier.value}: {wanted}", rule)
    return Use(modifier, count)
