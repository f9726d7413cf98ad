"""Apply a question's modifiers to its inputs, which gives the values that the stages start from."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil

from asl_ref.errors import either
from asl_ref.tables.interpreter.evaluator import Values
from asl_ref.tables.interpreter.functions import FUNCTIONS, as_number
from asl_ref.tables.interpreter.question import Question, Use, modifiers_by_name
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import Modifier, Step
from asl_ref.tables.program import TYPED, USES, Condition, Program, Record
from asl_ref.tables.words import Number, exact, shown, signed

# Factors come after sums, and what rounds comes last.
_ORDER = {"multiply": 1, "add-round-up": 2}


def default_values(program: Program) -> Values:
    """The value of each variable that nothing has set."""
    inputs = {each.name: () if each.kind == "list" else each.default for each in program.inputs}
    return {**program.start, **inputs}


def apply_modifiers(program: Program, question: Question) -> tuple[Values, list[Step]]:
    """The values, and the steps that led to them: 8 FP with `pinned` is 4, in one step."""
    uses = _merged(question.uses)
    present = _present(program, question, uses)
    _refuse_combinations(program, present)
    values = _given_values(program, question, uses)
    implied = list(_implied(program, question, values, uses, present))
    steps, rows, used = list(_typed_steps(program, question, uses)), set(), Record()
    for use in sorted(uses, key=lambda use: _ORDER.get(use.modifier.effect, 0)):
        modifier, before = use.modifier, values.get(use.modifier.changes) or 0
        if (modifier.changes, modifier.row) in rows and modifier.most == 1:
            steps.append(Step(f"{modifier.heading}: counted once already", modifier.rule))
        else:
            steps.append(_change(program, values, use))
        rows.add((modifier.changes, modifier.row))
        added = 0 if modifier.effect == "none" else (values.get(modifier.changes) or 0) - before
        used[modifier.name] = (use.number, exact(added))
    values[USES] = used
    sums = {name: exact(sum(terms)) for name, terms in question.terms.items() if terms}
    values[TYPED] = Record(question.values | sums)
    return values, steps + implied


def _merged(uses: list[Use]) -> list[Use]:
    """Each modifier once, with its counts added up."""
    merged: dict[tuple[str, str], Use] = {}
    for modifier, number in uses:
        key, name, rule = (modifier.changes, modifier.name), modifier.name, modifier.rule
        if modifier.effect == "barred":
            why = f"{modifier.label}. {modifier.note}".rstrip(". ")
            raise Refusal(f"`{name}` cannot be used: {why}", rule)
        if modifier.effect == "given" and key in merged:
            raise Refusal(f"Only one `{name}` counts", rule)
        total = number + (merged[key].number if key in merged else 0)
        if modifier.effect != "given" and total > modifier.most > 1:
            raise Refusal(f"`{name}` counts at most {modifier.most} times", rule)
        if total or modifier.effect == "given":
            merged[key] = Use(modifier, total)
    return list(merged.values())


def _present(program: Program, question: Question, uses: list[Use]) -> Counter[str]:
    """What conditions see: each modifier, each flag that is set, and each positive term."""
    present = Counter(use.modifier.name for use in uses)
    present.update(name for name, value in question.values.items() if value is True)
    present.update(name for name, terms in question.terms.items() for each in terms if each > 0)
    for each in program.inputs:
        named = (use for use in uses if use.modifier in each.named and use.modifier.amount > 0)
        present[each.name] += sum(use.number for use in named)
    return present


def _culprits(condition: Condition, present: Mapping[str, int]) -> list[str]:
    """The names that make a condition hold; none if it does not."""
    found = [name for name in condition.any for _ in range(present.get(name, 0))]
    others = [name for name in condition.beside if present.get(name)]
    if not found or (condition.beside and not others) or any(map(present.get, condition.without)):
        return []
    if condition.beside or condition.without or condition.brings or condition.sets:
        return [found[0], *others[:1]]
    return found[:2] if found[1:] else []


def _refuse_combinations(program: Program, present: Mapping[str, int]) -> None:
    for condition in program.refusals:
        if not (names := _culprits(condition, present)):
            continue
        if names[1:] and names[0] == names[1]:
            fault = f"Give only one `{names[0]}`"
        elif condition.without:
            fault = f"`{names[0]}` needs {either([f'`{each}`' for each in condition.without])}"
        else:
            fault = f"`{names[0]}` cannot go with `{names[1]}`"
        raise Refusal(f"{fault}: {condition.step.text}", condition.step.rule)


def _given_values(program: Program, question: Question, uses: list[Use]) -> Values:
    values = default_values(program) | question.values
    for each in program.inputs:
        if each.name in question.terms or any(use.modifier in each.named for use in uses):
            values[each.name] = exact(sum(question.terms.get(each.name, ())))
        elif each.required and each.name not in question.values:
            names = [*each.choices, *(modifier.name for modifier in each.named)]
            listed = f" ({either(names)})" if names else ""
            advice = f" That is: {each.label}{listed}. Run: {program.calculator().command}"
            raise Refusal(f"{program.name} needs `{each.name}`", hint=advice)
    return values


def _implied(
    program: Program, question: Question, values: Values, uses: list[Use], present: Counter[str]
) -> Iterator[Step]:
    """Add what the question's modifiers bring with them, unless the player has set it himself."""
    for condition in program.implications:
        if _culprits(condition, present) and not condition.sets.keys() & question.values.keys():
            values.update(condition.sets)
            more = [name for name in condition.brings if not present[name]]
            uses.extend(Use(modifiers_by_name(program)[name]) for name in more)
            present.update(more)
            yield condition.step


def _typed_steps(program: Program, question: Question, uses: list[Use]) -> Iterator[Step]:
    """A typed number has a step of its own where modifiers add to it.

    The DRM always has one, since stages add to it too.
    """
    added_to = {use.modifier.changes for use in uses if use.modifier.effect in ("add", "given")}
    added_to.add("drm")
    for each in program.inputs:
        if each.name in added_to and (typed := sum(question.terms.get(each.name, ()))):
            written = signed(typed) if each.minimum < 0 else shown(typed)
            yield Step(f"As typed: {each.unit} {written}", program.entry)


def _change(program: Program, values: Values, use: Use) -> Step:
    """Change a number, and say how."""
    modifier, how = use.modifier, ""
    if modifier.effect != "none":
        count = use.number if modifier.effect == "given" else min(use.number, modifier.most)
        before = as_number(values[modifier.changes] or 0)
        after, how = _changed(modifier, before, count)
        values[modifier.changes] = exact(after)
        # What starts at 1 and is multiplied only gathers factors, for a number yet to come.
        if modifier.effect == "multiply" and program.start.get(modifier.changes) == 1:
            how = f": {modifier.unit} ×{shown(modifier.amount**count)}"
    if modifier.effect != "given" and use.number > modifier.most:
        how += f", once only, though it was given {use.number} times"
    return Step(modifier.heading + how + (modifier.note and f". {modifier.note}"), modifier.rule)


def _changed(modifier: Modifier, before: Number, count: int) -> tuple[Number, str]:
    amount, unit = modifier.amount, modifier.unit
    if modifier.effect == "multiply":
        after = FUNCTIONS["*"](before, amount**count)
        return after, f": {unit} {shown(before)} ×{shown(amount**count)} = {shown(after)}"
    if modifier.effect == "add-round-up":
        after = count * ceil(Fraction(before, count) + amount)
        return after, f": {unit} {shown(before)} {signed(amount)} each, rounded up = {after}"
    if modifier.effect == "given":
        return before + count, f": {unit} {signed(count)}"
    times = f" ({count} × {signed(amount)})" if count > 1 else ""
    percent = "%" if modifier.value.endswith("%") else ""
    return before + amount * count, f": {unit} {signed(amount * count)}{percent}{times}"
