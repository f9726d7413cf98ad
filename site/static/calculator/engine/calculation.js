// Answer a question: asl_ref/tables/interpreter/calculation.py.
"use strict";
{
  const { engine } = aslSite;
  const { numbers, dice, Refusal, Run, Work, Evaluator } = engine;
  const { equal, text } = engine.functions;

  /**
   * @typedef {object} Answer It has the fields of Python's `Calculation`. Chances are exact numbers.
   * @property {?string} outcome With its `label`, once the rolls given settle it.
   * @property {{outcome: string, label: string, probability: any, rolls: string}[]} odds While it is open.
   * @property {string} needed The roll that it takes, in a sentence. `rolled` heads the odds' `rolls`.
   * @property {{label: string, outcomes: string[], probability: any}} success What the player hopes for.
   * @property {{name: string, title: string, odds: object[]}[]} chances Further sets of odds.
   * @property {Map<string, any>} results What the calculator reports, such as `number`; and `column`.
   * @property {{text: string, rule: string}[]} steps
   * @property {{table: string, row: ?number, column: ?number}[]} cells The cells that were read.
   * @property {?object} needs The throw that comes next: {name, label, number, sides, dice, rule}.
   * @property {Object<string, string>} rolls The roll of each throw that was made, as it is typed.
   * @property {{table: string, label: string, inputs: object, modifiers: string[]}[]} nextRolls
   */

  /** The inputs as typed, by their names with `_`; and the modifiers, with those under `with`. */
  function asTyped(inputs, modifiers) {
    const stated = Object.entries(inputs).filter(([, value]) => value !== null && value !== undefined);
    const given = new Map(stated.map(([key, value]) => [key.replaceAll("-", "_"), `${value}`]));
    const listed = [...modifiers, given.get("with") ?? ""];
    given.delete("with");
    return [given, listed];
  }

  /** Take the rolls out of the inputs: those given by name, and the totals given in order. */
  function takeRolls(program, given, roller) {
    const ways = [given.has("roll"), given.has("rolls"), roller].filter(Boolean).length;
    if (ways > 1) throw new Refusal("Give only one of `roll`, `rolls` and `dice`");
    if (ways && !program.throws.length) throw new Refusal(`${program.name} has no dice. Leave the roll out`);
    const take = (name) => {
      const typed = given.get(name);
      return given.delete(name) ? dice.typedNumbers(typed) : null;
    };
    const rolled = new Map(program.throws.filter(({ name }) => given.has(name)).map((each) => [each.name, dice.readRoll(each, take(each.name))]));
    return [rolled, take("rolls") ?? take("roll") ?? []];
  }

  const throwNamed = (program, wanted) => program.throws.find(({ name }) => name === wanted) ?? null;
  const runOf = (program, rolls) => new Run(program, rolls, new Map(program.throws.map(({ name }) => [name, name])), new Work());

  /** Run the stages, and again for as long as there is a roll for the throw that they lack. */
  function play(program, values, rolled, inOrder, roller) {
    for (;;) {
      const rolls = { given: rolled, used: new Set(), missing: null, calls: new Map() };
      const run = runOf(program, rolls);
      const typed = new Map([...values.get("_typed"), ...[...rolled].map(([name, { total }]) => [name, total])]);
      const paths = run.paths(new Map(values).set("_typed", typed));
      const lacking = throwNamed(program, rolls.missing);
      if (lacking && (inOrder.length || roller)) rolled.set(lacking.name, dice.readRoll(lacking, roller ? roller(lacking) : [inOrder.shift()]));
      else if (inOrder.length && rolled.size) throw new Refusal(`These are too many rolls: none follows this ${throwNamed(program, [...rolled.keys()].at(-1)).label}`);
      else return { paths, remarks: run.remarks, rolls };
    }
  }

  /** Those of some variables that have one value on every path. */
  function shared(paths, names) {
    const first = paths[0].values;
    const isShared = (name) => (first.get(name) ?? null) !== null && paths.every(({ values }) => equal(values.get(name), first.get(name)));
    return new Map(names.filter(isShared).map((name) => [name, first.get(name)]));
  }

  /** The answer is open though all was rolled, if a total was given where the dice matter. */
  function refuseTotals(program, rolls) {
    for (const each of program.throws.filter(({ name }) => rolls.used.has(name))) {
      const ways = dice.falls(each, rolls.given.get(each.name));
      const wanted = `${each.number === 2 ? "both dice" : "each die"} (${each.dice.join(", ")})`;
      if (ways.length > 1) throw new Refusal(`The dice of the ${each.label} matter here, so give ${wanted}, as in ${dice.written(ways[0][0])}`, each.rule);
    }
  }

  function closingSteps(program, rolls, needs) {
    const unused = program.throws.filter(({ name }) => rolls.given.has(name) && !rolls.used.has(name));
    const steps = unused.map(({ label, rule }) => ({ text: `The ${label} is not needed, and is left out`, rule }));
    return needs && rolls.used.size ? [...steps, { text: `Now make the ${needs.label}`, rule: needs.rule }] : steps;
  }

  function answerOf(program, { paths, remarks, rolls }, firstSteps) {
    const evaluator = new Evaluator(program, new Work());
    const odds = engine.outcomeOdds(evaluator, paths);
    if (!rolls.missing && engine.merged(paths, ["outcome", ...program.report]).length > 1) refuseTotals(program, rolls);
    const settled = odds.length === 1 && (rolls.used.size || !rolls.missing) ? odds[0] : null;
    const needs = settled ? null : throwNamed(program, rolls.missing);
    const success = engine.successOf(evaluator, paths, odds);
    const results = shared(paths, program.report);
    const values = shared(paths, [...program.inputs.map(({ name }) => name), ...program.start.keys(), ...results.keys()]);
    const made = program.throws.filter(({ name }) => rolls.used.has(name)).map(({ name }) => [name, dice.written(rolls.given.get(name))]);
    const remarked = (wanted) => remarks.filter(({ kind }) => kind === wanted).map(({ kind: _, ...rest }) => rest);
    return {
      table: program.name,
      title: program.title,
      steps: [...firstSteps, ...remarked("step"), ...closingSteps(program, rolls, needs)],
      outcome: settled?.outcome ?? null,
      label: settled?.label ?? null,
      rolls: Object.fromEntries(made),
      odds: program.always_odds || !settled ? odds : [],
      rolled: program.rolled,
      needed: settled || (rolls.used.size && program.rolled) ? "" : engine.neededRoll(program, paths, success),
      values: new Map([...values].filter(([, value]) => numbers.isExact(value))),
      results,
      chances: engine.furtherChances(evaluator, paths),
      needs,
      success,
      nextRolls: remarked("next"),
      cells: remarked("cell"),
    };
  }

  /**
   * `calculate(cc, {attack: "7", defense: "4"}, ["vs-cx"])` gives odds, and with `roll: "5"` an outcome.
   * @param {Object<string, string | number | boolean | null>} inputs As typed. Each throw's roll is under its name.
   * @param {string[]} modifiers Each `name` or `name=N`.
   * @param {(each: object) => number[]} [roller] Rolls the throws that are missing, as `rollDice` does.
   * @returns {Answer} @throws {Refusal} With `missing`, the input's name, if one that is required is not given.
   */
  engine.calculate = (program, inputs, modifiers = [], roller = undefined) => {
    const [given, listed] = asTyped(inputs, modifiers);
    const [rolled, inOrder] = takeRolls(program, given, roller);
    const { values, steps } = engine.applyModifiers(program, engine.readQuestion(program, given, listed));
    return answerOf(program, play(program, values, rolled, inOrder, roller), steps);
  };

  /** Fair dice for a throw. */
  engine.rollDice = ({ number, sides }) => Array.from({ length: number }, () => 1 + Math.floor(Math.random() * sides));

  /** The refusal that a question meets before any dice are thrown, or null. It is quick. */
  function obstacle(program, inputs, modifiers) {
    try {
      const [given, listed] = asTyped(inputs, modifiers);
      takeRolls(program, given);
      const { values } = engine.applyModifiers(program, engine.readQuestion(program, given, listed));
      runOf(program, { given: new Map(), used: new Set(), missing: null, calls: new Map(), stops: true }).paths(values);
      return null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error.missing ? null : error;
    }
  }

  /** For each modifier that cannot be added to a question as it stands, its name and the refusal. */
  engine.obstacles = (program, inputs, modifiers = []) => {
    const already = obstacle(program, inputs, modifiers)?.reason;
    const unset = program.modifiers.filter(({ name }) => !modifiers.some((each) => each.split("=")[0] === name));
    const tried = unset.map(({ name, effect, limits: [low, high] }) => {
      const added = effect === "given" ? `${name}=${Math.min(Math.max(-1, low), high)}` : name;
      return [name, obstacle(program, inputs, [...modifiers, added])];
    });
    return new Map(tried.filter(([, refusal]) => refusal && refusal.reason !== already));
  };

  function plain(value) {
    if (Array.isArray(value)) return value.map(plain);
    if (value instanceof Map) return Object.fromEntries([...value].map(([name, each]) => [name, plain(each)]));
    return numbers.isExact(value) ? numbers.approximate(value) : value;
  }

  /** An answer as `asl-ref calc --json` prints it. @param {Answer} answer */
  engine.toJson = (answer) => {
    const byOutcome = (odds, key) => Object.fromEntries(odds.map((each) => [each.outcome, `${each[key]}`]));
    const { table, title, outcome, label, odds, steps } = answer;
    const isOpen = outcome === null || odds.length > 0;
    return {
      table,
      title,
      ...plain(answer.results),
      column: text(answer.results.get("column")) || null,
      ...(isOpen && { probabilities: byOutcome(odds, "probability"), rolls: byOutcome(odds, "rolls"), needed: answer.needed || null, success: `${answer.success.probability}` }),
      ...(outcome !== null && { outcome, label, roll: Object.values(answer.rolls).join(" then ") || null }),
      ...Object.fromEntries(answer.chances.map((each) => [each.name, byOutcome(each.odds, "probability")])),
      needs: answer.needs?.name ?? null,
      next: answer.nextRolls,
      values: Object.fromEntries([...answer.values].map(([name, value]) => [name, `${value}`])),
      steps,
    };
  };
}
