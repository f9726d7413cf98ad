// Answer a question: asl_ref/tables/interpreter/calculation.py.
"use strict";

/**
 * A question's inputs as typed. Each throw's roll is under the throw's name.
 * @typedef {Record<string, string | number | boolean | null>} CalcTypedInputs
 */

/**
 * An answer, much like Python's `Calculation`.
 * @typedef {object} CalcAnswer
 * @property {string} table
 * @property {string} title
 * @property {CalcStep[]} steps
 * @property {string | null} outcome Once the rolls given settle it.
 * @property {string | null} label The outcome in words.
 * @property {Record<string, string>} rolls The roll of each throw that was made, as it is typed.
 * @property {CalcOdds[]} odds While the outcome is open.
 * @property {string} rolled The heading over the `rolls` of the odds.
 * @property {string} needed The roll that it takes, in a sentence.
 * @property {Map<string, CalcValue>} values The numbers after all modifiers.
 * @property {Map<string, CalcValue>} results What the calculator reports, such as `column`.
 * @property {CalcChances[]} chances
 * @property {CalcThrow | null} needs The throw that comes next.
 * @property {CalcGoal} success
 * @property {CalcNextRoll[]} nextRolls
 * @property {CalcCellRead[]} cells
 */

const aslCalculation = (() => {
  const numbers = aslCalcNumbers;
  const dice = aslCalcDice;
  const { Refusal, orRefusal } = aslCalcRefusals;
  const { equal, toText } = aslCalcFunctions;
  const { Evaluator, WorkCounter, isStep, isNextRoll, isCellRead } = aslCalcEvaluator;

  /**
   * `inOrder` are totals that are not yet matched with their throws.
   * @typedef {{byThrow: Map<string, CalcRoll>, inOrder: number[]}} GivenRolls
   */

  /**
   * `calculate(cc, {attack: "7", defense: "4"}, ["vs-cx"])` gives odds, and with `roll: "5"` an
   * outcome. An impossible question throws a Refusal.
   * @param {CalcProgram} program
   * @param {CalcTypedInputs} inputs
   * @param {string[]} modifiers Each `name` or `name=N`.
   * @returns {CalcAnswer}
   */
  function calculate(program, inputs, modifiers = []) {
    const { rolls, values, steps } = prepare(program, inputs, modifiers);
    const { run, log } = runWithRolls(program, values, rolls);
    return buildAnswer(program, run, log, steps);
  }

  /**
   * Read a question, and apply its modifiers.
   * @param {CalcProgram} program
   * @param {CalcTypedInputs} inputs
   * @param {string[]} modifiers
   */
  function prepare(program, inputs, modifiers) {
    /** @type {Map<string, string>} */
    const given = new Map();
    for (const [key, value] of Object.entries(inputs)) {
      if (value !== null && value !== undefined) given.set(key.replaceAll("-", "_"), `${value}`);
    }
    const allModifiers = [...modifiers, take(given, "with") ?? ""];
    const rolls = takeRolls(program, given);
    const question = aslCalcQuestion.readQuestion(program, given, allModifiers);
    return { rolls, ...aslCalcModifiers.applyModifiers(program, question) };
  }

  /**
   * Remove an input, and give its text.
   * @param {Map<string, string>} inputs
   * @param {string} name
   */
  function take(inputs, name) {
    const typed = inputs.get(name);
    inputs.delete(name);
    return typed;
  }

  /**
   * Take the rolls out of the inputs.
   * @param {CalcProgram} program
   * @param {Map<string, string>} inputs
   * @returns {GivenRolls}
   */
  function takeRolls(program, inputs) {
    const waysToRoll = ["roll", "rolls"].filter((key) => inputs.has(key)).length;
    if (waysToRoll > 1) throw new Refusal("Give only one of `roll`, `rolls` and `dice`");
    if (waysToRoll && !program.throws.length)
      throw new Refusal(`${program.name} has no dice. Leave the roll out`);
    const byThrow = new Map();
    for (const thrown of program.throws) {
      const typed = take(inputs, thrown.name);
      if (typed !== undefined)
        byThrow.set(thrown.name, dice.readRoll(thrown, dice.parseNumbers(typed)));
    }
    const inOrder = take(inputs, "rolls") ?? take(inputs, "roll");
    return { byThrow, inOrder: inOrder === undefined ? [] : dice.parseNumbers(inOrder) };
  }

  /**
   * @param {CalcProgram} program
   * @param {string | null | undefined} name
   */
  const findThrow = (program, name) =>
    program.throws.find((thrown) => thrown.name === name) ?? null;

  /**
   * Run the stages, and again for as long as there is a roll for the throw that they lack.
   * @param {CalcProgram} program
   * @param {Map<string, CalcValue>} values
   * @param {GivenRolls} given
   */
  function runWithRolls(program, values, { byThrow, inOrder }) {
    for (;;) {
      /** @type {CalcRollLog} */
      const log = { given: byThrow, used: new Set(), missing: null };
      const typed = new Map(/** @type {Map<string, CalcValue>} */ (values.get("_typed")));
      for (const [name, roll] of byThrow) typed.set(name, roll.total);
      const run = aslCalcStages.runProgram(program, new Map(values).set("_typed", typed), log);
      const lacking = findThrow(program, log.missing);
      const lastMade = findThrow(program, [...byThrow.keys()].at(-1));
      if (inOrder.length && lacking) {
        byThrow.set(lacking.name, dice.readRoll(lacking, inOrder.splice(0, 1)));
      } else if (inOrder.length && lastMade) {
        throw new Refusal(`These are too many rolls: none follows this ${lastMade.label}`);
      } else {
        return { run, log };
      }
    }
  }

  /**
   * @param {CalcProgram} program
   * @param {CalcRunResult} run
   * @param {CalcRollLog} rolls
   * @param {CalcStep[]} modifierSteps
   * @returns {CalcAnswer}
   */
  function buildAnswer(program, { paths, remarks }, rolls, modifierSteps) {
    const evaluator = new Evaluator(program, new WorkCounter());
    const odds = aslCalcOdds.outcomeOdds(evaluator, paths);
    if (!rolls.missing) refuseTotals(program, paths, rolls);
    const isSettled = odds.length === 1 && (rolls.used.size > 0 || !rolls.missing);
    const settled = isSettled ? odds[0] : { outcome: null, label: null };
    const nextThrow = isSettled ? null : findThrow(program, rolls.missing);
    const success = aslCalcOdds.successOf(evaluator, paths, odds);
    // Once the roll that the odds speak of is made, it is too late to say what it needs.
    const isRolled = isSettled || (rolls.used.size > 0 && program.rolled !== "");
    const results = certainValues(paths, program.report);
    const stageSteps = remarks.filter(isStep);
    return {
      table: program.name,
      title: program.title,
      steps: [...modifierSteps, ...stageSteps, ...closingSteps(program, rolls, nextThrow)],
      outcome: settled.outcome,
      label: settled.label,
      rolls: Object.fromEntries(
        rollsMade(program, rolls).map(({ thrown, roll }) => [thrown.name, dice.formatRoll(roll)]),
      ),
      odds: program.always_odds || !isSettled ? odds : [],
      rolled: program.rolled,
      needed: isRolled ? "" : aslCalcOdds.neededRoll(program, paths, success),
      values: certainNumbers(program, paths, [...results.keys()]),
      results,
      chances: aslCalcOdds.furtherChances(evaluator, paths),
      needs: nextThrow,
      success,
      nextRolls: remarks.filter(isNextRoll),
      cells: remarks.filter(isCellRead),
    };
  }

  /**
   * Those of some variables that are set, and have one value on every path.
   * @param {CalcDicePath[]} paths
   * @param {string[]} names
   */
  function certainValues(paths, names) {
    /** @type {Map<string, CalcValue>} */
    const certain = new Map();
    for (const name of names) {
      const value = paths[0].variables.get(name);
      if (value !== null && paths.every((path) => equal(path.variables.get(name), value)))
        certain.set(name, value);
    }
    return certain;
  }

  /**
   * The numbers of the question after all modifiers, and those that the calculator reports.
   * @param {CalcProgram} program
   * @param {CalcDicePath[]} paths
   * @param {string[]} reported
   */
  function certainNumbers(program, paths, reported) {
    const names = [...program.inputs.map(({ name }) => name), ...program.start.keys(), ...reported];
    return certainValues(
      paths,
      names.filter((name) => numbers.isExact(paths[0].variables.get(name))),
    );
  }

  /**
   * @param {CalcProgram} program
   * @param {CalcRollLog} rolls
   */
  function rollsMade(program, rolls) {
    return program.throws.flatMap((thrown) => {
      const roll = rolls.given.get(thrown.name);
      return roll && rolls.used.has(thrown.name) ? { thrown, roll } : [];
    });
  }

  /**
   * If all was rolled and the answer is still open, refuse a total where the single dice matter.
   * @param {CalcProgram} program
   * @param {CalcDicePath[]} paths
   * @param {CalcRollLog} rolls
   */
  function refuseTotals(program, paths, rolls) {
    if (aslCalcPaths.mergePaths(paths, ["outcome", ...program.report]).length < 2) return;
    for (const { thrown, roll } of rollsMade(program, rolls)) {
      const possible = dice.possibleRolls(thrown, roll);
      if (possible.length < 2) continue;
      const wanted = `${thrown.number === 2 ? "both dice" : "each die"} (${thrown.dice.join(", ")})`;
      const example = dice.formatRoll(possible[0].roll);
      throw new Refusal(
        `The dice of the ${thrown.label} matter here, so give ${wanted}, as in ${example}`,
        thrown.rule,
      );
    }
  }

  /**
   * Say which of the given rolls were not needed, and which roll comes next.
   * @param {CalcProgram} program
   * @param {CalcRollLog} rolls
   * @param {CalcThrow | null} nextThrow
   */
  function closingSteps(program, rolls, nextThrow) {
    const unused = program.throws.filter(
      ({ name }) => rolls.given.has(name) && !rolls.used.has(name),
    );
    const steps = unused.map(({ label, rule }) => ({
      text: `The ${label} is not needed, and is left out`,
      rule,
    }));
    if (nextThrow && rolls.used.size)
      steps.push({ text: `Now make the ${nextThrow.label}`, rule: nextThrow.rule });
    return steps;
  }

  /**
   * The refusal that a question meets before any dice are thrown, or null. It is quick.
   * @param {CalcProgram} program
   * @param {CalcTypedInputs} inputs
   * @param {string[]} modifiers
   */
  function earlyRefusal(program, inputs, modifiers) {
    const log = { given: new Map(), used: new Set(), missing: null, stopsAtThrow: true };
    const result = orRefusal(() =>
      aslCalcStages.runProgram(program, prepare(program, inputs, modifiers).values, log),
    );
    return result instanceof Refusal && !result.missing ? result : null;
  }

  /**
   * For each modifier that cannot be added to a question as it stands, its name and the refusal.
   * @param {CalcProgram} program
   * @param {CalcTypedInputs} inputs
   * @param {string[]} modifiers
   */
  function findObstacles(program, inputs, modifiers = []) {
    const refusedAlready = earlyRefusal(program, inputs, modifiers)?.reason;
    const namesSet = modifiers.map((text) => text.split("=")[0]);
    /** @type {Map<string, CalcRefusal>} */
    const obstacles = new Map();
    for (const { name, effect, limits } of program.modifiers) {
      if (namesSet.includes(name)) continue;
      const [low, high] = limits;
      const added = effect === "given" ? `${name}=${Math.min(Math.max(-1, low), high)}` : name;
      const refusal = earlyRefusal(program, inputs, [...modifiers, added]);
      if (refusal && refusal.reason !== refusedAlready) obstacles.set(name, refusal);
    }
    return obstacles;
  }

  /**
   * @param {CalcValue} value
   * @returns {unknown}
   */
  function valueJson(value) {
    if (Array.isArray(value)) return value.map(valueJson);
    if (value instanceof Map)
      return Object.fromEntries([...value].map(([name, field]) => [name, valueJson(field)]));
    return numbers.isExact(value) ? numbers.approximate(value) : value;
  }

  /**
   * An answer as `asl-ref calc --json` prints it.
   * @param {CalcAnswer} answer
   */
  function toJson(answer) {
    /**
     * @param {CalcOdds[]} allOdds
     * @param {"probability" | "rolls"} field
     */
    const byOutcome = (allOdds, field) =>
      Object.fromEntries(allOdds.map((odds) => [odds.outcome, `${odds[field]}`]));
    /** @type {Record<string, unknown>} */
    const json = { table: answer.table, title: answer.title };
    for (const [name, value] of answer.results) json[name] = valueJson(value);
    json.column = toText(answer.results.get("column")) || null;
    if (answer.outcome === null || answer.odds.length) {
      json.probabilities = byOutcome(answer.odds, "probability");
      json.rolls = byOutcome(answer.odds, "rolls");
      json.needed = answer.needed || null;
      json.success = `${answer.success.probability}`;
    }
    if (answer.outcome !== null) {
      json.outcome = answer.outcome;
      json.label = answer.label;
      json.roll = Object.values(answer.rolls).join(" then ") || null;
    }
    for (const further of answer.chances)
      json[further.name] = byOutcome(further.odds, "probability");
    json.needs = answer.needs?.name ?? null;
    json.next = answer.nextRolls;
    json.values = Object.fromEntries([...answer.values].map(([name, value]) => [name, `${value}`]));
    json.steps = answer.steps;
    return json;
  }

  return { calculate, findObstacles, toJson };
})();
