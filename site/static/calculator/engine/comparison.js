// Vary one input, and give the answers side by side: asl_ref/tables/interpreter/comparison.py.
"use strict";

/**
 * One value of the input that is varied, with its answer or else its refusal.
 * @typedef {object} CalcComparedValue
 * @property {string} value
 * @property {CalcAnswer | null} answer
 * @property {CalcOdds[]} odds A settled outcome is among them, with a chance of 1.
 * @property {Exact} success The chance of what the player hopes for.
 * @property {CalcRefusal | null} refusal
 */

const aslCalcComparison = (() => {
  const { normalize, parseNumber, splitAtEquals } = aslCalcWords;
  const { Refusal, orRefusal } = aslCalcRefusals;
  const MAX_VALUES = 40;
  // Without a list of values, a number is compared with this many on each side of it.
  const NEIGHBOURS = 3;
  const RANGE =
    /^([+-]?[0-9]{1,6}) ?(?:\.\.|to) ?([+-]?[0-9]{1,6})(?: ?(?:by|:) ?([1-9][0-9]{0,5}))?$/;

  /**
   * `compare(shot, "range=1..12", inputs)`. With no values, as in "ammo", it takes the usual ones.
   * If every value is refused, it throws the first refusal.
   * @param {CalcProgram} program
   * @param {string} vary
   * @param {CalcTypedInputs} inputs
   * @param {string[]} modifiers
   * @returns {{input: CalcInput, success: string, rows: CalcComparedValue[]}}
   */
  function compare(program, vary, inputs, modifiers = []) {
    const { name, value: written } = splitAtEquals(vary);
    const input = aslCalcQuestion.findInput(program, normalize(name));
    const names = [input.name, ...input.aliases];
    const variedKeys = Object.keys(inputs).filter((key) =>
      names.includes(key.replaceAll("-", "_")),
    );
    const otherInputs = { ...inputs };
    for (const key of variedKeys) delete otherInputs[key];
    const values =
      written === null ? usualValues(input, inputs[variedKeys[0]]) : listedValues(written);
    if (!values.length || values.length > MAX_VALUES) {
      throw new Refusal(
        `List 1 to ${MAX_VALUES} values of \`${input.name}\`, as in 1..6 or 4,8,12`,
      );
    }
    const rows = values.map((value) => {
      const answer = orRefusal(() =>
        aslCalculation.calculate(program, { ...otherInputs, [input.name]: value }, modifiers),
      );
      if (answer instanceof Refusal)
        return { value, answer: null, odds: [], success: 0, refusal: answer };
      return {
        value,
        answer,
        odds: oddsOf(answer),
        success: answer.success.probability,
        refusal: null,
      };
    });
    if (rows.every((row) => row.refusal)) throw rows[0].refusal;
    const goals = new Set(rows.flatMap((row) => row.answer?.success.label ?? []));
    return { input, success: [...goals].join(" / "), rows };
  }

  /**
   * @param {CalcAnswer} answer
   * @returns {CalcOdds[]}
   */
  function oddsOf({ odds, outcome, label }) {
    if (odds.length || outcome === null) return odds;
    return [{ outcome, label: label ?? "", probability: 1, rolls: "" }];
  }

  /**
   * `1..4,8` is 1, 2, 3, 4 and 8, and `0..12 by 6` is 0, 6 and 12.
   * @param {string} written
   */
  function listedValues(written) {
    const separator = written.includes(";") ? ";" : ",";
    const values = [];
    for (const part of written.split(separator).map(normalize).filter(Boolean)) {
      const range = RANGE.exec(part);
      if (!range) {
        values.push(part);
        continue;
      }
      const [, low, high, step = "1"] = range;
      for (let value = Number(low); value <= Number(high); value += Number(step)) {
        if (values.length > MAX_VALUES) return values;
        values.push(`${value}`);
      }
    }
    return values;
  }

  /**
   * The values worth comparing when none are listed.
   * @param {CalcInput} input
   * @param {CalcTypedInputs[string] | undefined} current
   */
  function usualValues(input, current) {
    if (input.compare.length) return listedValues(input.compare.join());
    if (input.kind === "flag") return ["false", "true"];
    if (input.kind !== "number" && input.kind !== "integer") return input.choices;
    const lowest = input.above_minimum ? input.minimum + 1 : input.minimum;
    const number = parseNumber(`${current ?? input.default}`) ?? Math.max(0, lowest);
    const centre = aslCalcNumbers.approximate(aslCalcNumbers.floor(number));
    const low = Math.max(lowest, centre - NEIGHBOURS);
    const high = Math.min(input.maximum, centre + NEIGHBOURS);
    return listedValues(`${low}..${high}`);
  }

  return { compare };
})();
