// The first release had no programs. Its packs hold each of a user's own calculators as a list of
// results that were worked out beforehand. This makes a program that looks them up.
"use strict";

/** @typedef {[text: string, rule: string]} Format1Step */

/**
 * An input that picks a column: by its value, or by the `bounds` that a strength or ratio reaches.
 * @typedef {{name: string, values: CalcValue[], strengths?: string[],
 *   bounds: [numerator: number, denominator: number, isExclusive: boolean][]}} Format1Axis
 */

/**
 * A calculator in a pack of the first release. Only the fields that are still read are listed.
 * @typedef {object} Format1Calculator
 * @property {string} name
 * @property {string} entry
 * @property {string} rolled
 * @property {CalcInput[]} inputs They lack the fields that were added since.
 * @property {CalcModifier[]} modifiers So do these.
 * @property {Format1Condition[]} refusals
 * @property {Format1Condition[]} implications
 * @property {Record<string, CalcValue>} hidden The variables that are no inputs.
 * @property {{name: string, count: number, sides: number, drm: string[]}[]} throws
 * @property {Format1Axis[]} axes Their values together give the place of a situation.
 * @property {[lowestDrm: number, rowByDrm: number[]][]} situations
 * @property {number[][]} rows From its second item on, a row has the reading of each case.
 * @property {[totals: number[], isDoubles: boolean][]} cases The ways that the dice can fall.
 * @property {[outcome: string, label: string, steps: Format1Step[]][]} readings
 * @property {[input: string, most: number, unknown, Format1Step][]} limits
 * @property {[original: number, Format1Step][]} notes
 */

/**
 * @typedef {{any: string[], beside: string[], without: string[], step: Format1Step, then: string[],
 *   settings: Record<string, CalcValue>}} Format1Condition
 */

const aslCalcUpgrade = (() => {
  const { parseNumber, toLabel } = aslCalcWords;

  /**
   * @param {CalcValue} value
   * @returns {CalcFormula}
   */
  const constant = (value) => ["value", value];
  /**
   * @param {string} name
   * @returns {CalcFormula}
   */
  const get = (name) => ["get", name];

  /**
   * @param {Partial<CalcStage>} parts
   * @returns {CalcStage}
   */
  function stage(parts) {
    return {
      when: null,
      guard: null,
      refuse: null,
      action: null,
      let: [],
      say: null,
      ends: false,
      rule: constant(""),
      distinct: [],
      line: 0,
      ...parts,
    };
  }

  /**
   * @param {CalcModifier} old
   * @returns {CalcModifier}
   */
  function upgradeModifier(old) {
    return {
      ...old,
      title: old.heading,
      group: "Modifiers",
      usual: false,
      limits: old.effect === "given" ? [-9, 9] : [0, 0],
      amount: parseNumber(`${old.amount}`) ?? 0,
    };
  }

  /**
   * @param {CalcInput} old
   * @param {string} rule
   * @returns {CalcInput}
   */
  function upgradeInput(old, rule) {
    return {
      ...old,
      forms: [],
      second_names: [],
      compare: [],
      example: "",
      joined_by: "",
      bare: "",
      second_counts_as: "",
      group: "",
      remembered: false,
      rule,
      unit: old.name,
      usual: old.required,
      choice_labels: old.choices.map(toLabel),
      named: old.named.map(upgradeModifier),
    };
  }

  /**
   * @param {Format1Condition} old
   * @returns {CalcCondition}
   */
  function upgradeCondition({ any, beside, without, step: [text, rule], then, settings }) {
    const brings = then.filter((name) => !name.includes("="));
    return {
      any,
      beside,
      without,
      step: { text, rule },
      brings,
      sets: new Map(Object.entries(settings)),
    };
  }

  /**
   * The formula for the place of the player's value on an axis.
   * @param {Format1Axis} axis
   * @returns {CalcFormula}
   */
  function placeOnAxis({ name, values, strengths, bounds }) {
    if (!strengths) return ["place", constant(values), get(name)];
    const size = strengths.length > 1 ? ["/", ...strengths.map(get)] : get(strengths[0]);
    const reached = bounds.map(([numerator, denominator, isExclusive]) => {
      const bound = constant(aslCalcNumbers.divide(numerator, denominator));
      return [isExclusive ? ">" : ">=", size, bound];
    });
    return ["sum", ["list", ...reached]];
  }

  /**
   * A record with each result under "SITUATION DRM TOTAL". Under "SITUATION" it has the lowest and
   * the highest DRM that make a difference.
   * @param {Format1Calculator} old
   */
  function resultTable({ situations, rows, readings, cases }) {
    const records = readings.map(([outcome, label, steps]) => {
      const text = steps.map(([stepText]) => stepText).join(". ");
      const [, rule] = steps[steps.length - 1];
      return new Map(Object.entries({ outcome, label, text, rule }));
    });
    /** @type {Map<string, CalcValue>} */
    const results = new Map();
    for (const [situation, [lowestDrm, rowByDrm]] of situations.entries()) {
      results.set(`${situation}`, [lowestDrm, lowestDrm + rowByDrm.length - 1]);
      for (const [offset, row] of rowByDrm.entries()) {
        for (const [place, [[total]]] of cases.entries()) {
          results.set(`${situation} ${lowestDrm + offset} ${total}`, records[rows[row][place + 1]]);
        }
      }
    }
    return results;
  }

  /**
   * The stages that find the situation, throw the dice, and look up the result.
   * @param {Format1Calculator} old
   * @param {CalcThrow} thrown
   */
  function lookUpStages(old, thrown) {
    let situation = constant(0);
    for (const axis of old.axes)
      situation = ["+", ["*", situation, constant(axis.values.length)], placeOnAxis(axis)];
    const results = constant(resultTable(old));
    /** @type {CalcFormula} */
    const drm = ["sum", ["list", ...old.throws[0].drm.map(get)]];
    const drmRange = ["field", results, ["text", get("_place")]];
    const usedDrm = [
      "max",
      ["item", drmRange, constant(0)],
      ["min", ["item", drmRange, constant(1)], drm],
    ];
    const key = ["sentence", get("_place"), constant(" "), usedDrm, constant(" "), get("roll")];
    /**
     * @param {string} name
     * @returns {CalcFormula}
     */
    const field = (name) => ["field", get("_result"), constant(name)];
    return [
      stage({ let: [["_place", situation]] }),
      stage({
        action: {
          type: "ThrowDice",
          throw: thrown,
          drm,
          into: "",
          chances_only: false,
          unrolled: null,
        },
        let: [
          ["_result", ["field", results, key]],
          ["outcome", field("outcome")],
          ["label", field("label")],
          ["_rolls", ["list", get("roll"), constant(false), constant(null)]],
        ],
        rule: constant(old.entry),
        distinct: ["roll"],
      }),
      stage({ say: field("text"), rule: field("rule"), distinct: ["roll"] }),
    ];
  }

  /**
   * @param {Format1Calculator} old
   * @param {CalcThrow} thrown
   */
  function allStages(old, thrown) {
    const ceilings = old.limits.map(([name, most, , [text, rule]]) =>
      stage({
        when: [">", get(name), constant(most)],
        let: [[name, constant(most)]],
        say: constant(text),
        rule: constant(rule),
      }),
    );
    const notes = old.notes.map(([original, [text, rule]]) =>
      stage({
        when: ["==", get("roll"), constant(original)],
        say: constant(text),
        rule: constant(rule),
        distinct: ["roll"],
      }),
    );
    return [...ceilings, ...lookUpStages(old, thrown), ...notes];
  }

  /**
   * The program of an old calculator, or null if it has several throws or doubles count in it.
   * @param {Format1Calculator} old
   * @returns {CalcProgram | null}
   */
  function upgrade(old) {
    if (old.throws?.length !== 1 || old.cases.some(([, isDoubles]) => isDoubles)) return null;
    const { name: label, count, sides } = old.throws[0];
    const thrown = { name: "roll", label, number: count, sides, dice: [], rule: old.entry };
    return {
      name: old.name,
      title: toLabel(old.name),
      entry: old.entry,
      inputs: old.inputs.map((input) => upgradeInput(input, old.entry)),
      modifiers: old.modifiers.map(upgradeModifier),
      spellings: new Map(old.modifiers.map(({ name }) => [name, [name]])),
      refusals: old.refusals.map(upgradeCondition),
      implications: old.implications.map(upgradeCondition),
      start: new Map(Object.entries(old.hidden)),
      tables: new Map(),
      stages: allStages(old, thrown),
      afterwards: [],
      throws: [thrown],
      labels: new Map(),
      order: [],
      report: [],
      gives: [],
      tallies: [],
      rolled: old.rolled,
      success: {
        label: aslCalcOdds.ANY_EFFECT,
        outcomes: ["no-effect"],
        inverted: true,
        when: null,
      },
      other_successes: [],
      always_odds: false,
      helper: false,
      calls: new Map(),
    };
  }

  return { upgrade };
})();
