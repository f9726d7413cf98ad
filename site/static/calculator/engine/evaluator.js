// Work out a formula, within a limit of work: asl_ref/tables/interpreter/evaluator.py.
"use strict";

/** @typedef {InstanceType<typeof aslCalcEvaluator.Evaluator>} CalcEvaluator */
/** @typedef {InstanceType<typeof aslCalcEvaluator.Variables>} CalcVariables */
/** @typedef {InstanceType<typeof aslCalcEvaluator.WorkCounter>} CalcWorkCounter */

/**
 * A place in a table that was read. Its rows count from 0, under the header.
 * @typedef {{table: string, row: number | null, column: number | null}} CalcCellRead
 */

/**
 * A calculator that a result calls for, with its inputs as they would be typed.
 * @typedef {{table: string, label: string, inputs: Record<string, string | true>, modifiers:
 *   string[]}} CalcNextRoll
 */

/**
 * What a stage has to tell the player.
 * @typedef {CalcStep | CalcCellRead | CalcNextRoll} CalcRemark
 */

const aslCalcEvaluator = (() => {
  const numbers = aslCalcNumbers;
  const { normalize, quoted, toLabel } = aslCalcWords;
  const { FormulaError } = aslCalcRefusals;
  const { FUNCTIONS, MAX_ITEMS, toText, isTrue, countItems, nestingDepth } = aslCalcFunctions;
  const { asNumber, asWhole, asList } = aslCalcFunctions;
  const MAX_WORK = 1000000;
  const MAX_NESTING = 5;

  /** Counts the operations of one question, so that no calculator can run for long. */
  class WorkCounter {
    done = 0;

    /**
     * Count some more, and refuse to go past the limit.
     * @param {number} operations
     */
    spend(operations) {
      this.done += operations;
      if (this.done > MAX_WORK) throw new FormulaError(`it takes over ${MAX_WORK} operations`);
    }
  }

  /**
   * A path's variables. Thousands of paths are made, and each differs little from the one that it
   * was made from. So it holds only what it has set itself, and asks its parent for the rest.
   */
  class Variables {
    /**
     * @param {Map<string, CalcValue>} values
     * @param {Variables | null} parent It must not change from now on.
     */
    constructor(values, parent = null) {
      this.values = values;
      this.parent = parent;
    }

    /**
     * A variable that nothing has set is null.
     * @param {string} name
     * @returns {CalcValue}
     */
    get(name) {
      /** @type {Variables | null} */
      let scope = this;
      while (scope) {
        const value = scope.values.get(name);
        if (value !== undefined) return value;
        scope = scope.parent;
      }
      return null;
    }

    /**
     * @param {string} name
     * @param {CalcValue} value
     */
    set(name, value) {
      this.values.set(name, value);
      return this;
    }

    /**
     * Variables that start as these, and can be set without changing them.
     * @returns {Variables}
     */
    child() {
      return new Variables(new Map(), this);
    }
  }

  /**
   * @param {CalcNumberRange} range
   * @param {Exact} number
   */
  function covers({ low, high, above }, number) {
    if (high !== null && numbers.compare(number, high) > 0) return false;
    const overLow = low === null ? 1 : numbers.compare(number, low);
    return above ? overLow > 0 : overLow >= 0;
  }

  /**
   * The place of the row or column that a text names or that covers a number, or else -1. Of
   * several that cover a number, the one that starts highest counts.
   * @param {CalcHeaderCell[]} headers
   * @param {CalcValue} wanted
   */
  function findHeader(headers, wanted) {
    if (wanted === null || typeof wanted === "string") {
      const name = normalize(wanted ?? "");
      return headers.findIndex((header) => header.names.includes(name));
    }
    const number = asNumber(wanted);
    let bestPlace = -1;
    /** @type {Exact | null} */
    let bestLow = null;
    headers.forEach((header, place) => {
      for (const span of header.spans) {
        const startsHigher =
          bestLow === null || (span.low !== null && numbers.compare(span.low, bestLow) >= 0);
        if (startsHigher && covers(span, number)) {
          bestPlace = place;
          bestLow = span.low;
        }
      }
    });
    return bestPlace;
  }

  /**
   * Where none is wanted, it is the first column after the rows' titles.
   * @param {CalcGrid} grid
   * @param {CalcValue} wanted
   */
  const findColumn = (grid, wanted) => (wanted === null ? 1 : findHeader(grid.columns, wanted));

  /** Works out the formulas of one program. `remarks` gathers the cells that they read. */
  class Evaluator {
    /** @type {CalcRemark[]} */
    remarks = [];

    /**
     * @param {CalcProgram} program
     * @param {WorkCounter} work
     */
    constructor(program, work) {
      this.program = program;
      this.work = work;
    }

    /**
     * `["+", ["get", "a"], ["value", 1]]` is 3 where `a` is 2.
     * @param {CalcFormula} formula
     * @param {Variables} variables
     * @returns {CalcValue}
     */
    evaluate(formula, variables) {
      const operation = formula[0];
      if (operation === "get") return variables.get(/** @type {string} */ (formula[1]));
      if (operation === "value") return /** @type {CalcValue} */ (formula[1]);
      this.work.done += formula.length;
      const parts = /** @type {CalcFormula[]} */ (formula);
      if (operation in CONTROL) return CONTROL[operation](this, variables, parts);
      const values = [];
      for (let place = 1; place < parts.length; place++)
        values.push(this.evaluate(parts[place], variables));
      if (operation in LOOKUPS) return LOOKUPS[operation](this, ...values);
      if (operation in QUESTION_FUNCTIONS) return QUESTION_FUNCTIONS[operation](variables, values);
      return this.callFunction(operation, values);
    }

    /**
     * @param {string} operation
     * @param {CalcValue[]} values
     */
    callFunction(operation, values) {
      const last = values[values.length - 1];
      if (Array.isArray(last)) this.work.spend(3 * last.length);
      const result = FUNCTIONS[operation](...values);
      return Array.isArray(result) || result instanceof Map ? this.withinLimits(result) : result;
    }

    /**
     * Whether a formula holds.
     * @param {CalcFormula} formula
     * @param {Variables} variables
     */
    holds(formula, variables) {
      return isTrue(this.evaluate(formula, variables));
    }

    /**
     * The text of a sentence.
     * @param {CalcFormula} formula
     * @param {Variables} variables
     */
    text(formula, variables) {
      return toText(this.evaluate(formula, variables));
    }

    /**
     * An outcome in words.
     * @param {CalcValue} outcome
     */
    label(outcome) {
      const name = toText(outcome);
      return this.program.labels.get(name) || toLabel(name);
    }

    /** @param {CalcValue} value A list or a record. */
    withinLimits(value) {
      const items = countItems(value);
      this.work.spend(items);
      if (items > MAX_ITEMS || nestingDepth(value) > MAX_NESTING) {
        throw new FormulaError(`a list has over ${MAX_ITEMS} items or ${MAX_NESTING} levels`);
      }
      return value;
    }

    /**
     * The table of a name.
     * @param {CalcValue} name
     */
    grid(name) {
      const grid = typeof name === "string" && this.program.tables.get(name);
      if (!grid) throw new FormulaError(`${quoted(toText(name))} is no table`);
      this.work.spend(grid.rows.length + grid.columns.length);
      return grid;
    }
  }

  /**
   * These decide for themselves which of their arguments are worked out. `parts` is the whole
   * formula, so the first argument is at place 1.
   * @type {Record<string, (evaluator: Evaluator, variables: Variables, parts: CalcFormula[]) =>
   *   CalcValue>}
   */
  const CONTROL = {
    if(evaluator, variables, parts) {
      const chosen = evaluator.holds(parts[1], variables) ? parts[2] : parts[3];
      return evaluator.evaluate(chosen, variables);
    },
    and(evaluator, variables, parts) {
      const left = evaluator.evaluate(parts[1], variables);
      return isTrue(left) ? evaluator.evaluate(parts[2], variables) : left;
    },
    or(evaluator, variables, parts) {
      const left = evaluator.evaluate(parts[1], variables);
      return isTrue(left) ? left : evaluator.evaluate(parts[2], variables);
    },
    // The list `[result for name in among if test]`.
    each(evaluator, variables, [, name, among, test, result]) {
      const scope = variables.child();
      const results = [];
      for (const item of asList(evaluator.evaluate(among, variables))) {
        evaluator.work.spend(1);
        scope.set(String(name), item);
        if (!evaluator.holds(test, scope)) continue;
        const value = evaluator.evaluate(result, scope);
        evaluator.work.spend(countItems(value));
        results.push(value);
      }
      return evaluator.withinLimits(results);
    },
  };

  /**
   * These read the program's tables and labels.
   * @type {Record<string, (evaluator: Evaluator, ...values: CalcValue[]) => CalcValue>}
   */
  const LOOKUPS = {
    cell(evaluator, table, wantedRow, wantedColumn = null) {
      const grid = evaluator.grid(table);
      const row = findHeader(grid.rows, wantedRow);
      const column = findColumn(grid, wantedColumn);
      if (row < 0 || column < 0) return null;
      evaluator.remarks.push({ table: grid.key, row, column });
      return grid.cells[row][column];
    },
    // A shift stops at the last column, and gives none before the first.
    column(evaluator, table, wanted, shift = 0) {
      const { columns } = evaluator.grid(table);
      const numbered = columns.filter((header) => header.spans.length);
      const place = numbered.indexOf(columns[findHeader(columns, wanted)]);
      if (place < 0) return null;
      return numbered[Math.min(place + asWhole(shift), numbered.length - 1)]?.title ?? null;
    },
    row(evaluator, table, wanted) {
      const { rows } = evaluator.grid(table);
      return rows[findHeader(rows, wanted)]?.title ?? null;
    },
    rows(evaluator, table) {
      const { cells, fields } = evaluator.grid(table);
      const records = cells.map((row) => new Map(fields.map((name, place) => [name, row[place]])));
      return evaluator.withinLimits(records);
    },
    cells(evaluator, table, wanted = null) {
      const grid = evaluator.grid(table);
      const column = findColumn(grid, wanted);
      return column < 0 ? [] : grid.cells.map((row) => row[column]);
    },
    rule(evaluator, table, row) {
      const grid = evaluator.grid(table);
      return grid.rules[findHeader(grid.rows, row)] ?? grid.key.split("#")[0];
    },
    label: (evaluator, outcome) => evaluator.label(outcome),
  };

  /**
   * The count and the amount of each of these modifiers that is in the question.
   * @param {Variables} variables
   * @param {CalcValue[]} names
   */
  function uses(variables, names) {
    const applied = variables.get("_uses");
    const byName = names.map((name) => FUNCTIONS.field(applied, name));
    return /** @type {[count: number, amount: Exact][]} */ (byName.filter(Boolean));
  }

  /**
   * These read what the player gave.
   * @type {Record<string, (variables: Variables, names: CalcValue[]) => CalcValue>}
   */
  const QUESTION_FUNCTIONS = {
    has: (variables, names) => uses(variables, names).length > 0,
    count: (variables, names) => numbers.sum(uses(variables, names).map(([count]) => count)),
    amount: (variables, names) => numbers.sum(uses(variables, names).map(([, amount]) => amount)),
    typed: (variables, names) => FUNCTIONS.field(variables.get("_typed"), names[0]),
  };
  // A program may come from a pack, and must not reach "constructor" or the like.
  for (const table of [CONTROL, LOOKUPS, QUESTION_FUNCTIONS]) Object.setPrototypeOf(table, null);

  /** @param {CalcRemark} remark */
  const isStep = (remark) => "text" in remark;
  /** @param {CalcRemark} remark */
  const isCellRead = (remark) => "row" in remark;
  /** @param {CalcRemark} remark */
  const isNextRoll = (remark) => "inputs" in remark;

  return { isStep, isCellRead, isNextRoll, WorkCounter, Variables, Evaluator, findHeader };
})();
