"""Apply a question's modifiers to its inputs. That gives the values that the stages start from."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from asl_ref.errors import either
from asl_ref.tables.interpreter.evaluator import Variables
from asl_ref.tables.interpreter.functions import FUNCTIONS, as_number
from asl_ref.tables.interpreter.question import CalculatorQuestion, ModifierUse
from asl_ref.tables.interpreter.refusals import Refusal
from asl_ref.tables.model import Input, Modifier, Step
from asl_ref.tables.program import TYPED, USES, Condition, Program, Record
from asl_ref.tables.remedies import RunFilledIn
from asl_ref.tables.words import Number, format_number, format_signed, simplify

# Sums come first, then factors, and what rounds comes last.
_ORDER = {"multiply": 1, "add-round-up": 2}


def default_values(program: Program) -> Variables:
    """The value of each variable that nothing has set."""
    defaults = {spec.name: () if spec.kind == "list" else spec.default for spec in program.inputs}
    return {**program.start, **defaults}


def apply_modifiers(program: Program, question: CalculatorQuestion) -> tuple[Variables, list[Step]]:
    """The variables that the stages start from, and the steps that led to them.

    8 FP with the modifier `pinned` gives `fp` 4, and the step `Pinned: FP 8 ×½ = 4`.
    """
    uses = _combine_repeats(question.uses)
    present = _count_present(program, question, uses)
    _refuse_combinations(program, present)
    variables = _given_values(program, question, uses)
    implied_steps = []
    for condition in program.implications:
        # What the player has set is never overridden.
        if _matching_names(condition, present) and condition.sets.keys().isdisjoint(
            question.values
        ):
            variables.update(condition.sets)
            brought = [name for name in condition.brings if not present[name]]
            uses += [ModifierUse(program.modifiers_by_name()[name]) for name in brought]
            present.update(brought)
            implied_steps.append(condition.step)
    steps = list(_typed_steps(program, question, uses))
    steps += _apply_in_order(program, variables, uses)
    sums = {name: simplify(sum(terms)) for name, terms in question.terms.items() if terms}
    variables[TYPED] = Record(question.values | sums)
    return variables, steps + implied_steps


def _combine_repeats(uses: list[ModifierUse]) -> list[ModifierUse]:
    """Each modifier once, with its counts added up."""
    combined: dict[tuple[str, str], ModifierUse] = {}
    for modifier, number in uses:
        key = (modifier.changes, modifier.name)
        if modifier.effect == "barred":
            why = f"{modifier.label}. {modifier.note}".rstrip(". ")
            raise Refusal(f"`{modifier.name}` cannot be used: {why}", modifier.rule)
        if modifier.effect == "given":
            if key in combined:
                raise Refusal(f"Only one `{modifier.name}` counts", modifier.rule)
            combined[key] = ModifierUse(modifier, number)
            continue
        total = number + (combined[key].number if key in combined else 0)
        if total > modifier.most > 1:
            raise Refusal(f"`{modifier.name}` counts at most {modifier.most} times", modifier.rule)
        if total:
            combined[key] = ModifierUse(modifier, total)
    return list(combined.values())


def _count_present(
    program: Program, question: CalculatorQuestion, uses: list[ModifierUse]
) -> Counter[str]:
    """What conditions see: each modifier, each flag that is set, and each positive term."""
    present = Counter(use.modifier.name for use in uses)
    present.update(name for name, value in question.values.items() if value is True)
    for name, terms in question.terms.items():
        present[name] += sum(term > 0 for term in terms)
    for spec in program.inputs:
        for modifier, number in uses:
            if modifier in spec.named and modifier.amount > 0:
                present[spec.name] += number
    return present


def _matching_names(condition: Condition, present: Counter[str]) -> list[str]:
    """The one or two names that make a condition hold. It is empty if that does not hold."""
    matches = []
    for name in condition.any:
        matches += [name] * present.get(name, 0)
    if not matches or any(present[name] for name in condition.without):
        return []
    if condition.beside:
        partners = [name for name in condition.beside if present[name]]
        return [matches[0], partners[0]] if partners else []
    if condition.without or condition.brings or condition.sets:
        return matches[:1]
    return matches[:2] if len(matches) > 1 else []


def _refuse_combinations(program: Program, present: Counter[str]) -> None:
    for condition in program.refusals:
        names = _matching_names(condition, present)
        if not names:
            continue
        if len(names) == 2 and names[0] == names[1]:
            fault = f"Give only one `{names[0]}`"
        elif condition.without:
            needed = either([f"`{name}`" for name in condition.without])
            fault = f"`{names[0]}` needs {needed}"
        else:
            fault = f"`{names[0]}` cannot go with `{names[1]}`"
        raise Refusal(f"{fault}: {condition.step.text}", condition.step.rule)


def _given_values(
    program: Program, question: CalculatorQuestion, uses: list[ModifierUse]
) -> Variables:
    """Each variable before the modifiers. An input that is given only by a name starts at 0."""
    variables = default_values(program) | question.values
    for spec in program.inputs:
        if spec.name in question.terms or any(use.modifier in spec.named for use in uses):
            variables[spec.name] = simplify(sum(question.terms.get(spec.name, ())))
        elif spec.required and spec.name not in question.values:
            raise _missing_input(program, spec)
    return variables


def _missing_input(program: Program, spec: Input) -> Refusal:
    names = [*spec.choices, *(modifier.name for modifier in spec.named)]
    listed = f" ({either(names)})" if names else ""
    _, *command = program.calculator().command.split()
    return Refusal(
        f"{program.name} needs `{spec.name}`",
        hint=f" That is: {spec.label}{listed}.",
        remedies=[RunFilledIn("give it", tuple(command))],
    )


def _typed_steps(
    program: Program, question: CalculatorQuestion, uses: list[ModifierUse]
) -> Iterator[Step]:
    """A typed number has a step of its own where modifiers add to it.

    The DRM always has one, since stages add to it too.
    """
    added_to = {use.modifier.changes for use in uses if use.modifier.effect in ("add", "given")}
    added_to.add("drm")
    for spec in program.inputs:
        typed = sum(question.terms.get(spec.name, ()))
        if typed and spec.name in added_to:
            written = format_signed(typed) if spec.minimum < 0 else format_number(typed)
            yield Step(f"As typed: {spec.unit} {written}", program.entry)


def _apply_in_order(program: Program, variables: Variables, uses: list[ModifierUse]) -> list[Step]:
    """Apply each modifier with a step, and note for formulas what each of them added."""
    steps = []
    rows_applied = set()
    applied = Record()
    for use in sorted(uses, key=lambda use: _ORDER.get(use.modifier.effect, 0)):
        modifier = use.modifier
        before = variables.get(modifier.changes) or 0
        row = (modifier.changes, modifier.row)
        if row in rows_applied and modifier.most == 1:
            steps.append(Step(f"{modifier.heading}: counted once already", modifier.rule))
        else:
            steps.append(_apply_one(program, variables, use))
        rows_applied.add(row)
        after = variables.get(modifier.changes) or 0
        added = 0 if modifier.effect == "none" else simplify(after - before)
        applied[modifier.name] = (use.number, added)
    variables[USES] = applied
    return steps


def _apply_one(program: Program, variables: Variables, use: ModifierUse) -> Step:
    """Change a number, and say how."""
    modifier = use.modifier
    text = modifier.heading
    if modifier.effect != "none":
        count = use.number if modifier.effect == "given" else min(use.number, modifier.most)
        before = as_number(variables[modifier.changes] or 0)
        after, arithmetic = _changed_number(modifier, before, count)
        variables[modifier.changes] = simplify(after)
        # What starts at 1 and is multiplied only gathers factors, for a number yet to come.
        if modifier.effect == "multiply" and program.start.get(modifier.changes) == 1:
            arithmetic = f"×{format_number(modifier.amount**count)}"
        text += f": {modifier.unit} {arithmetic}"
    if modifier.effect != "given" and use.number > modifier.most:
        text += f", once only, though it was given {use.number} times"
    if modifier.note:
        text += f". {modifier.note}"
    return Step(text, modifier.rule)


def _changed_number(modifier: Modifier, before: Number, count: int) -> tuple[Number, str]:
    """The number after a modifier, and the arithmetic for its step, such as `8 ×½ = 4`."""
    amount = modifier.amount
    if modifier.effect == "given":
        return before + count, format_signed(count)
    if modifier.effect == "multiply":
        factor = amount**count
        after = FUNCTIONS["*"](before, factor)
        return after, f"{format_number(before)} ×{format_number(factor)} = {format_number(after)}"
    if modifier.effect == "add-round-up":
        after = count * ceil(Fraction(before, count) + amount)
        return after, f"{format_number(before)} {format_signed(amount)} each, rounded up = {after}"
    arithmetic = format_signed(amount * count)
    if modifier.value.endswith("%"):
        arithmetic += "%"
    if count > 1:
        arithmetic += f" ({count} × {format_signed(amount)})"
    return before + amount * count, arithmetic
