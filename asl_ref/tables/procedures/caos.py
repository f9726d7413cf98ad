"""Close Combat in CAOS: seven steps from each side's strength to the odds. It has no dice."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from asl_ref.errors import AslRefError
from asl_ref.tables.declarations import Declaration
from asl_ref.tables.model import Input, Step
from asl_ref.tables.procedures.base import Procedure, Reading, Values
from asl_ref.tables.words import decimal, number, quoted

_SIDES = {"attacker": "attack", "defender": "defense"}
_MOST = 10**9


def _side_inputs(side: str) -> Iterator[Input]:
    whose = f"{side.capitalize()}'s"

    def amount(name: str, label: str, default: int = 0, low: int = 0, high: int = _MOST) -> Input:
        return Input(f"{side}_{name}", "number", f"{whose} {label}", False, default, low, high)

    yield Input(_SIDES[side], "number", f"{whose} base close combat value", True, None, 0, _MOST)
    yield amount("suppressed", "suppressed part of that value")
    yield amount("morale", "morale level, or its bonus in percent", low=-100, high=100)
    yield amount("cohesion", "cohesion, in percent", 100, high=100)
    yield Input(f"{side}_integrity", "flag", f"{whose} units all have integrity", default=False)
    yield amount("combined_arms", "combined arms bonus, in percent (not published)")
    yield amount("support", "artillery, naval and air support (not published)")


class Caos(Procedure):
    """The rows of the table under `steps` give the rule of each step."""

    keys = ("steps", "integrity", "overrun")
    hidden = {f"{side}_share": 1 for side in _SIDES}  # noqa: RUF012

    def __init__(self, declaration: Declaration) -> None:
        super().__init__(declaration)
        steps = declaration.chart("steps")
        self._rules = {step: steps.rule(steps.row(str(step))) for step in range(1, 8)}
        integrity, overrun = declaration.chart("integrity"), declaration.chart("overrun")
        bonus = number(integrity.table.rows[0][1].removesuffix("%"))
        if bonus is None or bonus.denominator != 1:
            raise integrity.error(f"{quoted(integrity.table.rows[0][1])} is no percentage", 0)
        self._overrun, self._overrun_rule = overrun.integer(0, 1), overrun.entry
        terrain = "Terrain, or the defender's bonus for it in percent"
        self.inputs = (
            *(each for side in _SIDES for each in _side_inputs(side)),
            Input("terrain", "number", terrain, False, 0, -100, _MOST),
            Input("integrity_bonus", "number", "Integrity bonus, in percent", False, int(bonus), 0),
        )

    def work_out(self, values: Values) -> tuple[Reading, Mapping[str, Fraction]]:
        attack, attacker_steps = self._side(values, "attacker")
        defense, defender_steps = self._side(values, "defender")
        defense *= 1 + Fraction(values["terrain"]) / 100
        if defense <= 0:
            raise AslRefError(
                "The defender's total comes to nothing, and the game does not publish what happens "
                f"then ({self._rules[6]}). Give a --defense or a --defender-support above 0."
            )
        odds = attack / defense
        terrain = f"5. Terrain {_percent(values['terrain'])}: the defender has {decimal(defense)}"
        ratio = f"6. Odds: {decimal(attack)} against {decimal(defense)} is {decimal(odds)} to 1"
        steps = (
            *(step for pair in zip(attacker_steps, defender_steps, strict=True) for step in pair),
            Step(terrain, self._rules[5]),
            Step(ratio, self._rules[6]),
        )
        totals = {"attack": attack, "defense": defense, "odds": odds}
        if odds >= self._overrun:
            text = (
                f"7. Overrun, at {self._overrun} to 1 or more. Every defender is destroyed, and "
                "the attacker loses nothing."
            )
            return Reading("overrun", "Overrun", (*steps, Step(text, self._overrun_rule))), totals
        text = (
            f"7. No overrun, which would take an attack of {decimal(defense * self._overrun)}. "
            "The game does not publish the losses or the chance of a retreat at these odds."
        )
        return Reading("no-overrun", "No overrun", (*steps, Step(text, self._rules[7]))), totals

    def _side(self, values: Values, side: str) -> tuple[Fraction, list[Step]]:
        """A side's total before terrain, and its first four steps."""
        own = {key.removeprefix(f"{side}_"): value for key, value in values.items()}
        base, suppressed = Fraction(values[_SIDES[side]]), own["suppressed"]
        if suppressed > base:
            raise AslRefError(
                f"--{side}-suppressed is a part of --{_SIDES[side]}, so it can be at most "
                f"{decimal(base)}."
            )
        fighting = (base - suppressed) * own["share"]
        fit = fighting * (1 + Fraction(own["morale"]) / 100) * own["cohesion"] / 100
        integrity = values["integrity_bonus"] if own["integrity"] else 0
        joined = fit * (1 + Fraction(integrity) / 100) * (1 + Fraction(own["combined_arms"]) / 100)
        total = joined + own["support"]
        texts = [
            f"base {decimal(base)}"
            + (f", less {decimal(suppressed)} suppressed" if suppressed else "")
            + (f", ×{decimal(own['share'])}" if own["share"] != 1 else "")
            + (f": {decimal(fighting)}" if fighting != base else ""),
            f"morale {_percent(own['morale'])} and cohesion {decimal(own['cohesion'])}%: "
            + decimal(fit)
            + (". Inferred: the wiki gives morale's general effect only." if own["morale"] else ""),
            f"integrity {_percent(integrity)} and combined arms {_percent(own['combined_arms'])}: "
            + decimal(joined)
            + (". Inferred: the two multiply." if integrity and own["combined_arms"] else ""),
            f"support +{decimal(own['support'])}: {decimal(total)}",
        ]
        return total, [
            Step(f"{step}. {side.capitalize()}'s {text}", self._rules[step])
            for step, text in enumerate(texts, 1)
        ]


def _percent(value: Fraction | int) -> str:
    return f"{'+' if value >= 0 else ''}{decimal(value)}%"
