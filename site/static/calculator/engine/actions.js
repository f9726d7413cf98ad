// What a stage can do, such as throw dice or read a table: asl_ref/tables/interpreter/actions.py.
"use strict";

/**
 * What an action needs of the run that it is part of.
 * @typedef {object} CalcRunContext
 * @property {CalcEvaluator} evaluator What an action has to say goes to its `remarks`.
 * @property {CalcRollLog} rolls
 * @property {Map<string, string>} rollNames For each throw, the name under which its roll is given.
 * @property {(callee: CalcProgram, inputs: Map<string, CalcValue>, rollNames: Map<string, string>)
 *   => CalcRunResult} runCallee
 */

const aslCalcActions = (() => {
  const numbers = aslCalcNumbers;
  const { formatNumber, formatSigned, quoted } = aslCalcWords;
  const { Refusal, FormulaError } = aslCalcRefusals;
  const { FUNCTIONS, toText, keyOf, asNumber, asList } = aslCalcFunctions;
  const MAX_SELECTED = 10;

  /**
   * @param {Record<string, CalcValue>} changes
   * @param {Exact} chance
   * @returns {CalcBranch}
   */
  const branch = (changes, chance = 1) => ({ changes: new Map(Object.entries(changes)), chance });
  const NO_CHANGE = [branch({})];

  /** Performs the action of one stage, on one path after another. */
  class StageActions {
    /**
     * What a call gave, by those of its inputs that differ from path to path.
     * @type {Map<string, {branches: CalcBranch[], remarks: CalcRemark[]}>}
     */
    calls = new Map();
    /**
     * What a throw can give, by its DRM.
     * @type {Map<string, CalcBranch[]>}
     */
    throws = new Map();

    /**
     * @param {CalcStage} stage
     * @param {CalcRunContext} context
     */
    constructor(stage, context) {
      this.stage = stage;
      this.context = context;
      this.evaluator = context.evaluator;
    }

    /**
     * All that the action can lead to on one path. A throw of one die has six branches.
     * @param {CalcVariables} variables
     * @returns {CalcBranch[]}
     */
    perform(variables) {
      const { action } = this.stage;
      switch (action?.type) {
        case "ThrowDice":
          return this.throwDice(action, variables);
        case "ReadTable":
          return this.readTable(action, variables);
        case "CallCalculator":
          return this.callCalculator(action, variables);
        case "SelectHighest":
          return this.selectHighest(action, variables);
        case "OfferRoll":
          this.offerRoll(action, variables);
      }
      return NO_CHANGE;
    }

    /**
     * Add a step that cites the stage's rule. An empty text adds none.
     * @param {string} text
     * @param {CalcVariables} variables
     */
    addStep(text, variables) {
      if (!text) return;
      this.evaluator.remarks.push({ text, rule: this.evaluator.text(this.stage.rule, variables) });
    }

    /**
     * @param {CalcThrowDice} action
     * @param {CalcVariables} variables
     */
    throwDice(action, variables) {
      if (this.context.rolls.stopsAtThrow) return [];
      const drm = action.drm ? asNumber(this.evaluator.evaluate(action.drm, variables)) : 0;
      const given = action.chances_only ? undefined : this.askForRoll(action, drm, variables);
      this.evaluator.work.spend(action.throw.sides ** action.throw.dice.length);
      const branches = this.throws.get(keyOf(drm)) ?? rollBranches(action, given, drm);
      this.throws.set(keyOf(drm), branches);
      return branches;
    }

    /**
     * The player's roll for a throw, if it was given. The steps and the log say so.
     * @param {CalcThrowDice} action
     * @param {Exact} drm
     * @param {CalcVariables} variables
     */
    askForRoll(action, drm, variables) {
      const { rolls, rollNames } = this.context;
      if (drm) this.addStep(`In all, ${formatSigned(drm)} on the ${action.throw.label}`, variables);
      const name = rollNames.get(action.throw.name);
      if (!name) return undefined;
      const given = rolls.given.get(name);
      if (given) {
        rolls.used.add(name);
        this.addStep(describeRoll(action.throw, given, drm), variables);
      } else {
        rolls.missing ??= name;
        if (action.unrolled)
          this.addStep(this.evaluator.text(action.unrolled, variables), variables);
      }
      return given;
    }

    /**
     * @param {CalcReadTable} action
     * @param {CalcVariables} variables
     */
    readTable(action, variables) {
      const { evaluator } = this;
      const roll = asNumber(evaluator.evaluate(action.roll, variables));
      const original = evaluator.evaluate(action.original, variables);
      const withRoll = variables.child().set("_roll", roll).set("_original", original);
      const wantedColumn = evaluator.evaluate(action.column, variables);
      const column = aslCalcEvaluator.findHeader(action.columns, wantedColumn);
      const row = this.findRow(action, roll, withRoll);
      const result = action.results[row.place][column];
      if (!result)
        throw new FormulaError(
          `${action.key} has no results under ${quoted(toText(wantedColumn))}`,
        );
      // While the roll is open, the paths share no row, but they do share the column.
      for (const place of [null, row.place]) {
        if (action.across)
          evaluator.remarks.push({ table: action.key, row: column, column: place });
        else evaluator.remarks.push({ table: action.key, row: place, column });
      }
      if (action.into) return [branch({ [action.into]: result.outcome })];
      const why = evaluator.text(row.why, withRoll);
      evaluator.remarks.push({ text: `${why}: ${result.text}`, rule: result.rule });
      return [branch({ outcome: result.outcome, label: result.label })];
    }

    /**
     * @param {CalcReadTable} action
     * @param {Exact} roll
     * @param {CalcVariables} variables
     */
    findRow(action, roll, variables) {
      this.evaluator.work.spend(Math.floor(action.rows.length / 10));
      const row = action.rows.find(({ when, highest }) => {
        if (when) return this.evaluator.holds(when, variables);
        return highest === null || numbers.compare(roll, highest) <= 0;
      });
      if (!row)
        throw new FormulaError(`no row of ${action.key} covers a roll of ${formatNumber(roll)}`);
      return row;
    }

    /**
     * @param {CalcCallCalculator} action
     * @param {CalcVariables} variables
     */
    callCalculator(action, variables) {
      const varying = action.varying.map(
        (name) => /** @type {CalcFormula} */ (action.inputs.get(name)),
      );
      const key = keyOf(varying.map((formula) => this.evaluator.evaluate(formula, variables)));
      const call = this.calls.get(key) ?? this.makeCall(action, variables);
      this.calls.set(key, call);
      this.evaluator.remarks.push(...call.remarks);
      return call.branches;
    }

    /**
     * @param {CalcCallCalculator} action
     * @param {CalcVariables} variables
     */
    makeCall(action, variables) {
      const callee = /** @type {CalcProgram} */ (
        this.evaluator.program.calls.get(action.calculator)
      );
      /** @type {Map<string, string>} */
      const rollNames = new Map();
      for (const [calleeName, callerName] of action.throws) {
        const name = this.context.rollNames.get(callerName);
        if (name && !action.chances_only) rollNames.set(calleeName, name);
      }
      const inputs = this.evaluateAll(action.inputs, variables);
      let { paths, remarks } = this.context.runCallee(callee, inputs, rollNames);
      let returned = callee.gives;
      if (action.into) {
        // Only a caller that takes the outcome for its own has use for its rolls and offers.
        returned = returned.filter((name) => !name.startsWith("_"));
        remarks = remarks.filter((remark) => !aslCalcEvaluator.isNextRoll(remark));
      }
      const branches = aslCalcPaths.mergePaths(paths, returned).map((path) => {
        const results = new Map(returned.map((name) => [name, path.variables.get(name)]));
        if (action.into) return branch({ [action.into]: results }, path.chance);
        return { changes: results, chance: path.chance };
      });
      return { branches, remarks: action.quiet || action.chances_only ? [] : remarks };
    }

    /**
     * @param {CalcSelectHighest} action
     * @param {CalcVariables} variables
     */
    selectHighest(action, variables) {
      const candidates = asList(this.evaluator.evaluate(action.among, variables)).length;
      if (candidates > MAX_SELECTED) {
        throw new Refusal(
          `At most ${MAX_SELECTED} can be selected among`,
          this.evaluator.program.entry,
        );
      }
      const ties = aslCalcDice.tiesForHighest(candidates, action.sides);
      return ties.map(({ places, chance }) => branch({ [action.into]: places }, chance));
    }

    /**
     * @param {CalcOfferRoll} action
     * @param {CalcVariables} variables
     */
    offerRoll(action, variables) {
      const inputs = asTyped(this.evaluateAll(action.inputs, variables));
      const modifiers = asTyped(this.evaluateAll(action.modifiers, variables));
      this.evaluator.remarks.push({
        table: action.calculator,
        label: this.evaluator.text(action.label, variables),
        inputs: Object.fromEntries(inputs),
        modifiers: modifiers.map(([name, value]) => (value === true ? name : `${name}=${value}`)),
      });
    }

    /**
     * @param {Map<string, CalcFormula>} formulas
     * @param {CalcVariables} variables
     */
    evaluateAll(formulas, variables) {
      /** @type {Map<string, CalcValue>} */
      const values = new Map();
      formulas.forEach((formula, name) => {
        values.set(name, this.evaluator.evaluate(formula, variables));
      });
      return values;
    }
  }

  /**
   * A branch for each roll that a throw can give.
   * @param {CalcThrowDice} action
   * @param {CalcRoll | undefined} given
   * @param {Exact} drm
   * @returns {CalcBranch[]}
   */
  function rollBranches(action, given, drm) {
    return aslCalcDice.possibleRolls(action.throw, given).map(({ roll, chance }) => {
      /** @type {Map<string, CalcValue>} */
      const changes = new Map();
      changes.set(action.throw.name, roll.total);
      action.throw.dice.forEach((die, place) => {
        changes.set(die, roll.faces[place]);
      });
      if (action.into) changes.set(action.into, FUNCTIONS["+"](roll.total, drm));
      return { changes, chance };
    });
  }

  /**
   * A step such as `Original DR 7 (3, 4), +2: Final 9`.
   * @param {CalcThrow} thrown
   * @param {CalcRoll} roll
   * @param {Exact} drm
   */
  function describeRoll(thrown, roll, drm) {
    let text = `Original ${thrown.label} ${roll.total}`;
    if (roll.faces.length) text += ` (${roll.faces.join(", ")})`;
    if (drm) text += `, ${formatSigned(drm)}: Final ${formatNumber(numbers.add(roll.total, drm))}`;
    return text;
  }

  /**
   * Values as a player would give them. Those that are null or false are left out.
   * @param {Map<string, CalcValue>} values
   * @returns {[name: string, typed: string | true][]}
   */
  function asTyped(values) {
    const stated = [...values].filter(([, value]) => value !== null && value !== false);
    return stated.map(([name, value]) => [name, value === true ? true : toText(value)]);
  }

  return { NO_CHANGE, StageActions };
})();
