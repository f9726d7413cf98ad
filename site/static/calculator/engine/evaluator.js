// Work out a formula, within a limit of work: asl_ref/tables/interpreter/evaluator.py.
"use strict";
{
  const { numbers, words, FormulaError } = aslSite.engine;
  const { FUNCTIONS, MAX_ITEMS, text, holds, isNested, size, depth, asNumber, asWhole, asList } = aslSite.engine.functions;
  const [MAX_WORK, MAX_NESTING] = [1000000, 5];

  /** Counts the operations of one question. */
  class Work {
    done = 0;

    /** Count some more, and refuse to go past the limit. @param {number} operations */
    spend(operations) {
      this.done += operations;
      if (this.done > MAX_WORK) throw new FormulaError(`it takes over ${MAX_WORK} operations`);
    }
  }

  /** A path's variables. Copies share those that were set before the paths parted, so copying is quick. */
  class Variables {
    /** @param {Map<string, any>} shared Never changed. @param {Map<string, any>} own */
    constructor(shared, own = new Map()) {
      this.shared = shared;
      this.own = own;
    }

    get(name) {
      const own = this.own.get(name);
      return own === undefined ? this.shared.get(name) : own;
    }

    set(name, value) {
      this.own.set(name, value);
      return this;
    }

    copy() {
      return new Variables(this.shared, new Map(this.own));
    }

    /** The same variables, all of them shared from now on. */
    settled() {
      return new Variables(new Map([...this.shared, ...this.own]));
    }
  }

  /** The place of the heading that a text names, or that starts highest of those that cover a number; or -1. */
  function findHeading(headings, wanted) {
    if (wanted === null || typeof wanted === "string") {
      const name = words.tidy(wanted ?? "");
      return headings.findIndex(({ names }) => names.includes(name));
    }
    const number = asNumber(wanted);
    let [found, highest] = [-1, null];
    headings.forEach(({ spans }, place) => {
      for (const { low, high, above } of spans) {
        const reached = low === null || numbers.compare(number, low) > 0 || (!numbers.compare(number, low) && !above);
        const higher = highest === null || (low !== null && numbers.compare(low, highest) >= 0);
        if (reached && higher && (high === null || numbers.compare(number, high) <= 0)) [found, highest] = [place, low];
      }
    });
    return found;
  }

  /** Works out the formulas of one program. `remarks` gathers the cells that they read. */
  class Evaluator {
    remarks = [];

    /** @param {object} program @param {Work} work */
    constructor(program, work) {
      this.program = program;
      this.work = work;
    }

    /** `["+", ["get", "a"], ["value", 1]]` is 3 where `a` is 2. @param {Variables} values */
    value(formula, values) {
      const operation = formula[0];
      if (operation === "get") return values.get(formula[1]) ?? null;
      if (operation === "value") return formula[1];
      this.work.done += formula.length;
      if (operation in CONTROL) return CONTROL[operation](this, values, formula);
      const given = formula.slice(1).map((each) => this.value(each, values));
      if (operation in LOOKUPS) return LOOKUPS[operation](this, values, ...given);
      if (Array.isArray(given.at(-1))) this.work.spend(3 * given.at(-1).length);
      const result = FUNCTIONS[operation](...given);
      return isNested(result) ? this.bounded(result) : result;
    }

    /** A list or a record, if it is within the limits. */
    bounded(value) {
      const items = size(value);
      this.work.spend(items);
      if (items > MAX_ITEMS || depth(value) > MAX_NESTING) throw new FormulaError(`a list has over ${MAX_ITEMS} items or ${MAX_NESTING} levels`);
      return value;
    }

    /** The table of a name. */
    grid(name) {
      const grid = this.program.tables.get(name);
      if (!grid) throw new FormulaError(`${words.quoted(text(name))} is no table`);
      this.work.spend(grid.rows.length + grid.columns.length);
      return grid;
    }

    /** An outcome in words. */
    label(outcome) {
      return this.program.labels.get(text(outcome)) || words.spoken(text(outcome));
    }
  }

  const CONTROL = {
    __proto__: null,
    if: (evaluator, values, [, test, then, otherwise]) => evaluator.value(holds(evaluator.value(test, values)) ? then : otherwise, values),
    and(evaluator, values, [, left, right]) {
      const first = evaluator.value(left, values);
      return holds(first) ? evaluator.value(right, values) : first;
    },
    or(evaluator, values, [, left, right]) {
      const first = evaluator.value(left, values);
      return holds(first) ? first : evaluator.value(right, values);
    },
    each(evaluator, values, [, name, among, test, item]) {
      const [inner, found] = [values.copy(), []];
      for (const each of asList(evaluator.value(among, values))) {
        evaluator.work.spend(1);
        if (!holds(evaluator.value(test, inner.set(name, each)))) continue;
        found.push(evaluator.value(item, inner));
        evaluator.work.spend(size(found.at(-1)));
      }
      return evaluator.bounded(found);
    },
  };

  /** The number and the amount of each of these modifiers that is in the question. */
  const uses = (values, names) => names.map((name) => values.get("_uses")?.get(text(name))).filter(Boolean);

  const LOOKUPS = {
    __proto__: null,
    cell(evaluator, _, table, row, column = null) {
      const grid = evaluator.grid(table);
      const [down, across] = [findHeading(grid.rows, row), column === null ? 1 : findHeading(grid.columns, column)];
      if (down < 0 || across < 0) return null;
      evaluator.remarks.push({ kind: "cell", table: grid.key, row: down, column: across });
      return grid.cells[down][across];
    },
    column(evaluator, _, table, wanted, shift = 0) {
      const { columns } = evaluator.grid(table);
      const numbered = columns.filter(({ spans }) => spans.length);
      const place = numbered.indexOf(columns[findHeading(columns, wanted)]);
      return place < 0 ? null : (numbered[Math.min(place + asWhole(shift), numbered.length - 1)]?.title ?? null);
    },
    row(evaluator, _, table, wanted) {
      const { rows } = evaluator.grid(table);
      return rows[findHeading(rows, wanted)]?.title ?? null;
    },
    rows(evaluator, _, table) {
      const { cells, fields } = evaluator.grid(table);
      return evaluator.bounded(cells.map((row) => new Map(fields.map((name, place) => [name, row[place]]))));
    },
    cells(evaluator, _, table, column = null) {
      const grid = evaluator.grid(table);
      const across = column === null ? 1 : findHeading(grid.columns, column);
      return across < 0 ? [] : grid.cells.map((row) => row[across]);
    },
    rule(evaluator, _, table, row) {
      const grid = evaluator.grid(table);
      return grid.rules[findHeading(grid.rows, row)] ?? grid.key.split("#")[0];
    },
    label: (evaluator, _, outcome) => evaluator.label(outcome),
    has: (_, values, ...names) => uses(values, names).length > 0,
    count: (_, values, ...names) => numbers.sum(uses(values, names).map(([number]) => number)),
    amount: (_, values, ...names) => numbers.sum(uses(values, names).map(([, amount]) => amount)),
    typed: (_, values, name) => values.get("_typed")?.get(text(name)) ?? null,
  };

  Object.assign(aslSite.engine, { Work, Variables, Evaluator, findHeading });
}
