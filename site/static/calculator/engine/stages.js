// Run a program's stages along every path that the dice leave open: asl_ref/tables/interpreter/stages.py.
"use strict";
{
  const { numbers, dice, Variables, Evaluator, findHeading, defaultValues, Refusal, FormulaError } = aslSite.engine;
  const { shown, signed, quoted } = aslSite.engine.words;
  const { FUNCTIONS, text, keyOf, holds, size, asNumber, asList } = aslSite.engine.functions;
  const MAX_SELECTED = 10;
  // What a new path costs, in operations.
  const PATH_WORK = 20;
  /** @typedef {{values: Variables, chance: any}} Path One way that things can go. */
  // An action gives branches: pairs of the variables that it sets, as pairs, and their chance.
  const UNCHANGED = [[[], 1]];

  /** One path for all that agree in some variables. @param {Path[]} paths @param {string[]} distinct */
  function merged(paths, distinct) {
    const found = new Map();
    for (const path of paths) {
      const key = keyOf(distinct.map((name) => path.values.get(name)));
      const same = found.get(key);
      found.set(key, same ? { values: same.values, chance: numbers.add(same.chance, path.chance) } : path);
    }
    return [...found.values()];
  }

  const sameRemark = (a, b) =>
    a.text === b.text && a.rule === b.rule && a.table === b.table && a.row === b.row && a.column === b.column && (a.kind !== "next" || JSON.stringify(a) === JSON.stringify(b));

  /** One run of a program. `remarks` are the steps, cells and next rolls that hold on every path. */
  class Run {
    remarks = [];
    called = new Map();

    /**
     * @param {{given: Map<string, object>, used: Set<string>, missing: ?string, calls: Map, stops?: boolean}} rolls
     *   With `stops`, every path is dropped at its first throw.
     * @param {Map<string, string>} throws The name under which each throw's roll may be given.
     */
    constructor(program, rolls, throws, work) {
      Object.assign(this, { program, rolls, throws, work });
      this.evaluator = new Evaluator(program, work);
    }

    /** Every way that the program can end. Their chances sum to one. @returns {Path[]} */
    paths(values) {
      return this.stages(this.program.afterwards, this.stages(this.program.stages, [{ values: new Variables(values), chance: 1 }]));
    }

    /** Where a list of stages leads some paths. */
    stages(stages, first) {
      const ended = [];
      let paths = first;
      try {
        for (const stage of stages) {
          if (!paths.length || (stage.guard && !holds(this.evaluator.value(stage.guard, paths[0].values)))) continue;
          paths = this.merged(this.stage(stage, paths, ended), stage.distinct);
        }
      } catch (error) {
        throw error instanceof FormulaError && !error.program ? new FormulaError(error.fault, this.program) : error;
      }
      return [...ended, ...paths];
    }

    /** As `merged`, with its work counted. */
    merged(paths, distinct) {
      if (!distinct || paths.length < 2) return paths;
      this.work.spend(Math.floor((paths.length * size(distinct.map((name) => paths[0].values.get(name)))) / 10));
      return merged(paths, distinct);
    }

    /** The paths that go on. Those that end here are added to `ended`. */
    stage(stage, paths, ended) {
      const going = [];
      let common = ended.length ? [] : null;
      this.called = new Map();
      for (const path of paths) {
        this.work.spend(1);
        if (stage.when && !holds(this.evaluator.value(stage.when, path.values))) {
          going.push(path);
          common = [];
          continue;
        }
        for (const [after, remarks] of this.follow(stage, path, common?.length !== 0)) {
          (stage.ends ? ended : going).push(after);
          common = common?.filter((each) => remarks.some((other) => sameRemark(each, other))) ?? remarks;
        }
      }
      this.remarks.push(...(common ?? []));
      return going;
    }

    /** Where a stage leads one path, and what it has to say of each. */
    follow(stage, path, isTelling) {
      const { evaluator } = this;
      if (stage.refuse) throw new Refusal(evaluator.value(stage.refuse, path.values), evaluator.value(stage.rule, path.values));
      const shared = (evaluator.remarks = []);
      const acts = stage.action && (isTelling || stage.action.type !== "OfferRoll");
      const branches = acts ? ACTIONS[stage.action.type](this, stage, stage.action, path.values) : UNCHANGED;
      const before = branches.length > 1 ? path.values.settled() : path.values;
      return branches.map(([changes, chance]) => {
        this.work.spend(PATH_WORK);
        const remarks = (evaluator.remarks = [...shared]);
        const values = before.copy();
        for (const [name, value] of changes) values.set(name, value);
        for (const [name, formula] of stage.let) values.set(name, evaluator.value(formula, values));
        const said = stage.say && isTelling && evaluator.value(stage.say, values);
        if (said) this.tell(stage, said, values);
        return [{ values, chance: chance === 1 ? path.chance : numbers.multiply(path.chance, chance) }, remarks];
      });
    }

    /** Add a step that cites the stage's rule. */
    tell(stage, said, values) {
      this.evaluator.remarks.push({ kind: "step", text: said, rule: this.evaluator.value(stage.rule, values) });
    }
  }

  function throwDice(run, stage, action, values) {
    if (run.rolls.stops) return [];
    const { label, name: variable, dice: dieNames } = action.throw;
    const name = action.chances_only ? undefined : run.throws.get(variable);
    const given = run.rolls.given.get(name);
    const drm = action.drm ? asNumber(run.evaluator.value(action.drm, values)) : 0;
    if (drm && !action.chances_only) run.tell(stage, `In all, ${signed(drm)} on the ${label}`, values);
    if (given) {
      run.rolls.used.add(name);
      const faces = given.faces.length ? ` (${given.faces.join(", ")})` : "";
      const final = drm ? `, ${signed(drm)}: Final ${shown(numbers.add(given.total, drm))}` : "";
      run.tell(stage, `Original ${label} ${given.total}${faces}${final}`, values);
    } else if (name) {
      run.rolls.missing ??= name;
      const said = action.unrolled && run.evaluator.value(action.unrolled, values);
      if (said) run.tell(stage, said, values);
    }
    run.work.spend(action.throw.sides ** dieNames.length);
    return dice.falls(action.throw, given).map(([{ total, faces }, chance]) => {
      const changes = [[variable, total], ...dieNames.map((die, place) => [die, faces[place]])];
      return [action.into ? [...changes, [action.into, FUNCTIONS["+"](total, drm)]] : changes, chance];
    });
  }

  function readTable({ evaluator, work }, _, action, values) {
    const roll = asNumber(evaluator.value(action.roll, values));
    const rolled = values.copy().set("_roll", roll).set("_original", evaluator.value(action.original, values));
    const wanted = evaluator.value(action.column, values);
    const column = findHeading(action.columns, wanted);
    work.spend(Math.floor(action.rows.length / 10));
    const covers = ({ when, highest }) => (when ? holds(evaluator.value(when, rolled)) : highest === null || numbers.compare(roll, highest) <= 0);
    const row = action.rows.find(covers);
    if (!row) throw new FormulaError(`no row of ${action.key} covers a roll of ${shown(roll)}`);
    const result = action.results[row.place][column];
    if (!result) throw new FormulaError(`${action.key} has no results under ${quoted(text(wanted))}`);
    // An open roll has no row yet, but its column is known.
    for (const place of [null, row.place]) {
      const [down, across] = action.across ? [column, place] : [place, column];
      evaluator.remarks.push({ kind: "cell", table: action.key, row: down, column: across });
    }
    if (action.into) return [[[[action.into, result.outcome]], 1]];
    evaluator.remarks.push({ kind: "step", text: `${evaluator.value(row.why, rolled)}: ${result.text}`, rule: result.rule });
    return [[Object.entries({ outcome: result.outcome, label: result.label }), 1]];
  }

  /** Run a calculator, unless it was run before with the same inputs and rolls. */
  function pathsOf({ rolls, work }, callee, inputs, throws) {
    const given = new Map(inputs.filter(([, value]) => value !== null));
    const key = keyOf([callee.name, given, throws.map(([theirs, ours]) => [theirs, rolls.given.has(ours) && ours])]);
    if (!rolls.calls.has(key)) {
      const run = new Run(callee, rolls, new Map(throws), work);
      rolls.calls.set(key, { paths: run.paths(new Map([...defaultValues(callee), ...given])), told: run.remarks });
    }
    return rolls.calls.get(key);
  }

  function runCallee(caller, action, inputs) {
    const callee = caller.program.calls.get(action.calculator);
    const passed = action.chances_only ? [] : [...action.throws].filter(([, ours]) => caller.throws.has(ours));
    const { paths, told } = pathsOf(caller, callee, inputs, passed.map(([theirs, ours]) => [theirs, caller.throws.get(ours)]));
    // Only a caller that takes the outcome for its own has use for the rolls that gave it.
    const gives = callee.gives.filter((name) => !(action.into && name.startsWith("_")));
    const branches = merged(paths, gives).map(({ values, chance }) => {
      const results = new Map(gives.map((name) => [name, values.get(name) ?? null]));
      return [action.into ? [[action.into, results]] : results, chance];
    });
    const remarks = told.filter(({ kind }) => !(action.into && kind === "next"));
    return { branches, remarks: action.quiet || action.chances_only ? [] : remarks };
  }

  function callCalculator(run, _, action, values) {
    const valueOf = (name) => run.evaluator.value(action.inputs.get(name), values);
    const key = keyOf(action.varying.map(valueOf));
    if (!run.called.has(key)) run.called.set(key, runCallee(run, action, [...action.inputs.keys()].map((name) => [name, valueOf(name)])));
    const { branches, remarks } = run.called.get(key);
    run.evaluator.remarks.push(...remarks);
    return branches;
  }

  function selectHighest(run, _, { among, sides, into }, values) {
    const number = asList(run.evaluator.value(among, values)).length;
    if (number > MAX_SELECTED) throw new Refusal(`At most ${MAX_SELECTED} can be selected among`, run.program.entry);
    return dice.highestOf(number, sides).map(([places, chance]) => [[[into, places]], chance]);
  }

  function offerRoll({ evaluator }, _, action, values) {
    const filled = (formulas) =>
      [...formulas]
        .map(([name, formula]) => [name, evaluator.value(formula, values)])
        .filter(([, value]) => value !== null && value !== false)
        .map(([name, value]) => [name, value === true || text(value)]);
    const inputs = Object.fromEntries(filled(action.inputs));
    const modifiers = filled(action.modifiers).map(([name, value]) => (value === true ? name : `${name}=${value}`));
    evaluator.remarks.push({ kind: "next", table: action.calculator, label: evaluator.value(action.label, values), inputs, modifiers });
    return UNCHANGED;
  }

  const ACTIONS = { ThrowDice: throwDice, ReadTable: readTable, CallCalculator: callCalculator, SelectHighest: selectHighest, OfferRoll: offerRoll };
  Object.assign(aslSite.engine, { Run, merged });
}
