// A pack of format 1 holds a user's own calculators as lists of results. Make a program of one.
"use strict";
{
  const { engine } = aslSite;
  const { numbers, words } = engine;
  const value = (constant) => ["value", constant];
  const get = (name) => ["get", name];
  const stepOf = ([text, rule]) => ({ text, rule });
  const stage = (parts) => ({ when: null, guard: null, refuse: null, action: null, let: [], say: null, ends: false, rule: value(""), distinct: [], ...parts });

  function modifierOf(old) {
    const shown = { title: old.heading, group: "Modifiers", usual: false, limits: old.effect === "given" ? [-9, 9] : [0, 0] };
    return { ...old, ...shown, amount: words.number(`${old.amount}`) };
  }

  function inputOf(old, rule) {
    const lacking = { forms: [], second_names: [], compare: [], example: "", joined_by: "", bare: "", second_counts_as: "", group: "", remembered: false };
    return { ...old, ...lacking, rule, unit: old.name, usual: old.required, choice_labels: old.choices.map(words.spoken), named: old.named.map(modifierOf) };
  }

  function conditionOf({ any, beside, without, step, then, settings }) {
    return { any, beside, without, step: stepOf(step), brings: then.filter((name) => !name.includes("=")), sets: new Map(Object.entries(settings)) };
  }

  /** The formula for the place of a value among those of an axis. A column is found by its bounds. */
  function placeOn({ name, values, strengths, bounds }) {
    if (!strengths) return ["place", value(values), get(name)];
    const size = strengths.length > 1 ? ["/", ...strengths.map(get)] : get(strengths[0]);
    return ["sum", ["list", ...bounds.map(([top, under, isOpen]) => [isOpen ? ">" : ">=", size, value(numbers.divide(top, under))])]];
  }

  /** Each result, by its situation, its DRM and its total; and the DRM that make a difference. */
  function resultsOf({ situations, rows, readings, cases }) {
    const records = readings.map(([outcome, label, steps]) => new Map(Object.entries({ outcome, label, text: steps.map(([text]) => text).join(". "), rule: steps.at(-1)[1] })));
    const results = new Map();
    situations.forEach(([lowest, byDrm], place) => {
      results.set(`${place}`, [lowest, lowest + byDrm.length - 1]);
      byDrm.forEach((row, n) => cases.forEach(([[total]], roll) => results.set(`${place} ${lowest + n} ${total}`, records[rows[row][roll + 1]])));
    });
    return value(results);
  }

  function stagesOf(old, rolled) {
    const [results, rule, space] = [resultsOf(old), value(old.entry), value(" ")];
    const situation = old.axes.reduce((before, axis) => ["+", ["*", before, value(axis.values.length)], placeOn(axis)], value(0));
    const net = ["sum", ["list", ...old.throws[0].drm.map(get)]];
    const limit = (end) => ["item", ["field", results, ["text", get("_place")]], value(end)];
    const result = ["field", results, ["sentence", get("_place"), space, ["max", limit(0), ["min", limit(1), net]], space, get("roll")]];
    const field = (name) => ["field", get("_result"), value(name)];
    const ceilings = old.limits.map(([name, most, , [text, cited]]) => stage({ when: [">", get(name), value(most)], let: [[name, value(most)]], say: value(text), rule: value(cited) }));
    const notes = old.notes.map(([original, [text, cited]]) => stage({ when: ["==", get("roll"), value(original)], say: value(text), rule: value(cited), distinct: ["roll"] }));
    const action = { type: "ThrowDice", throw: rolled, drm: net, into: "", chances_only: false, unrolled: null };
    const found = [["_result", result], ["outcome", field("outcome")], ["label", field("label")], ["_rolls", ["list", get("roll"), value(false), value(null)]]];
    return [...ceilings, stage({ let: [["_place", situation]] }), stage({ action, let: found, rule, distinct: ["roll"] }), stage({ say: field("text"), rule: field("rule"), distinct: ["roll"] }), ...notes];
  }

  /** The program of an old calculator, or null if it has several throws or doubles count in it. */
  engine.upgraded = (old) => {
    if (old.throws?.length !== 1 || old.cases.some(([, isDoubles]) => isDoubles)) return null;
    const [{ name: label, count, sides }] = old.throws;
    const rolled = { name: "roll", label, number: count, sides, dice: [], rule: old.entry };
    return {
      ...Object.fromEntries(["afterwards", "order", "report", "gives", "tallies", "other_successes"].map((key) => [key, []])),
      ...Object.fromEntries(["tables", "labels", "calls"].map((key) => [key, new Map()])),
      name: old.name,
      title: words.spoken(old.name),
      entry: old.entry,
      inputs: old.inputs.map((each) => inputOf(each, old.entry)),
      modifiers: old.modifiers.map(modifierOf),
      spellings: new Map(old.modifiers.map(({ name }) => [name, [name]])),
      refusals: old.refusals.map(conditionOf),
      implications: old.implications.map(conditionOf),
      start: new Map(Object.entries(old.hidden)),
      stages: stagesOf(old, rolled),
      throws: [rolled],
      rolled: old.rolled,
      success: { label: "Any effect", outcomes: ["no-effect"], inverted: true },
      always_odds: false,
    };
  };
}
