"""Apply a question's modifiers to its inputs. `site/static/calculator/` does the same."""

from collections import Counter
from fractions import Fraction
from math import ceil
from typing import Any

from asl_ref.errors import AslRefError, either
from asl_ref.tables.asking import Question, Use
from asl_ref.tables.binding import Bound
from asl_ref.tables.model import Modifier, Step
from asl_ref.tables.words import shown, signed

# Factors come after sums, and what rounds comes last.
ORDER = {"multiply": 1, "add-round-up": 2}
_SIDES = ("attacker", "defender")


def apply(bound: Bound, question: Question) -> tuple[dict[str, Any], list[Step]]:
    """The value of every quantity, and the steps that led to it."""
    uses, values = _merged(question.uses), _first_values(bound, question)
    present = _present(bound, question, uses)
    _refuse(bound, present)
    implied = []
    for condition in bound.implications:
        settings = dict(filter(None, map(bound.setting, condition.then)))
        if condition.culprits(present) and not settings.keys() & question.values.keys():
            values |= settings
            more = [name for name in condition.then if "=" not in name and not present[name]]
            uses += [Use(bound.modifiers[name]) for name in more]
            present.update(more)
            implied.append(condition.step)
    steps, rows = [], set()
    for use in sorted(uses, key=lambda use: ORDER.get(use.modifier.effect, 0)):
        modifier = use.modifier
        again = (modifier.changes, modifier.row) in rows and modifier.most == 1
        rows.add((modifier.changes, modifier.row))
        change = "counted once already" if again else _change(values, use)
        note = f". {modifier.note}" if modifier.note and not again else ""
        text = heading(modifier) + (f": {change}" if change else "") + note
        steps.append(Step(text, modifier.rule))
    return values, steps + implied + _limited(bound, values)


def heading(modifier: Modifier) -> str:
    """What a modifier's step starts with."""
    side, label = modifier.name.partition("-")[0], modifier.label
    if side in _SIDES:
        label = f"{side}, {label}"
    elif side in ("by", "vs") and not label.lower().startswith(("by ", "vs ", "the cc ")):
        label = f"{side} {label}"
    return label if label.startswith("vs ") else label[:1].upper() + label[1:]


def unit(quantity: str) -> str:
    """A quantity's name in a step: `DRM` for `atmm_drm`."""
    word = quantity.rpartition("_")[2]
    return word.upper() if word in ("drm", "fp", "ccv") else word


def _merged(uses: list[Use]) -> list[Use]:
    """Each modifier once, with its counts added up."""
    numbers: dict[Modifier, int] = {}
    for modifier, number in uses:
        if modifier.effect == "barred":
            why = f"{modifier.label} ({modifier.rule}). {modifier.note}".strip()
            raise AslRefError(f"{modifier.name} cannot be used: {why}")
        if modifier.effect == "given":
            if modifier in numbers:
                raise AslRefError(f"Only one {modifier.name} counts ({modifier.rule}). Give one.")
            numbers[modifier] = number
        elif number:
            numbers[modifier] = numbers.get(modifier, 0) + number
    for modifier, number in numbers.items():
        if modifier.effect != "given" and number > modifier.most > 1:
            most = f"at most {modifier.most} times ({modifier.rule})"
            raise AslRefError(f"{modifier.name} counts {most}. Give a lower count.")
    return [Use(modifier, number) for modifier, number in numbers.items()]


def _first_values(bound: Bound, question: Question) -> dict[str, Any]:
    values = dict(bound.procedure.hidden)
    named = {use.modifier for use in question.uses if use.number}
    for each in bound.calculator.inputs:
        if each.name in question.terms or named.intersection(each.named):
            values[each.name] = sum(question.terms.get(each.name, ()), Fraction(0))
        elif each.name in question.values or not each.required:
            values[each.name] = question.values.get(each.name, each.default)
        else:
            names = [*each.choices, *(modifier.name for modifier in each.named)]
            listed = f" ({either(names)})" if names else ""
            raise AslRefError(
                f"{bound.calculator.name} needs {each.option}: {each.label}{listed}. "
                f"Run: {bound.calculator.command}"
            )
    return values


def _present(bound: Bound, question: Question, uses: list[Use]) -> Counter[str]:
    """What conditions see: each modifier, each flag that is set, and each positive term."""
    present = Counter(use.modifier.name for use in uses)
    present.update(name for name, value in question.values.items() if value is True)
    present.update(name for name, terms in question.terms.items() for each in terms if each > 0)
    for each in bound.calculator.inputs:
        named = (use for use in uses if use.modifier in each.named and use.modifier.amount > 0)
        present[each.name] += sum(use.number for use in named)
    return present


def _refuse(bound: Bound, present: Counter[str]) -> None:
    for condition in bound.refusals:
        if names := condition.culprits(present):
            if names[1:] and names[0] == names[1]:
                fault = f"Give only one {unit(names[0])}"
            elif condition.without:
                fault = f"{names[0]} needs {either(condition.without)}"
            else:
                fault = f"{names[0]} cannot go with {names[1]}"
            raise AslRefError(f"{fault}: {condition.step.text} ({condition.step.rule}).")


def _change(values: dict[str, Any], use: Use) -> str:
    """Change a quantity, and say how."""
    modifier, name = use.modifier, use.modifier.changes
    before, count = values[name] or 0, min(use.number, modifier.most)
    if modifier.effect == "none":
        return ""
    if modifier.effect == "multiply":
        values[name] = before * modifier.amount**count
        how = f"×{shown(modifier.amount**count)}"
    elif modifier.effect == "add-round-up":
        values[name] = Fraction(count * ceil(Fraction(before) / count + modifier.amount))
        how = f"{signed(modifier.amount)} each, rounded up"
    else:
        amount = use.number if modifier.effect == "given" else modifier.amount * count
        values[name] = before + amount
        times = f" ({count} × {signed(modifier.amount)})" if count > 1 else ""
        sign = "%" if modifier.value.endswith("%") else ""
        what = "TEM" if name == "terrain" and not sign else unit(name)
        return f"{what} {signed(amount)}{sign}{times}"
    return f"{unit(name)} {shown(before)} {how} = {shown(values[name])}"


def _limited(bound: Bound, values: dict[str, Any]) -> list[Step]:
    steps = []
    for name, limit, is_ceiling, step in bound.procedure.limits:
        if values[name] is not None and values[name] > limit and is_ceiling:
            values[name] = limit
            steps.append(step)
        elif values[name] is not None and values[name] < limit and not is_ceiling:
            raise AslRefError(
                f"The {unit(name)} comes to {shown(values[name])}. {step.text} ({step.rule})."
            )
    return steps
