// Add up the paths of a run: asl_ref/tables/interpreter/odds.py.
"use strict";
{
  const { numbers, dice, FormulaError } = aslSite.engine;
  const { percent, spoken } = aslSite.engine.words;
  const { text, holds } = aslSite.engine.functions;
  /** @typedef {{outcome: string, label: string, probability: any, rolls: string}} Odds */

  function grouped(paths, variable) {
    const groups = new Map();
    for (const path of paths.filter(({ values }) => (values.get(variable) ?? null) !== null)) {
      const name = text(path.values.get(variable));
      (groups.get(name) ?? groups.set(name, []).get(name)).push(path);
    }
    return groups;
  }

  const chanceOf = (paths) => numbers.sum(paths.map(({ chance }) => chance));
  const fallsOf = (paths) => paths.map(({ values }) => values.get("_rolls")).filter((fall) => typeof fall?.[0] === "number" && typeof (fall[2] || 0) === "number");

  /** The rolls that give any of some outcomes. */
  function rollsFor(program, paths, outcomes) {
    const isAmong = ({ values }) => outcomes.includes(text(values.get("outcome")));
    return program.rolled && dice.described(fallsOf(paths.filter(isAmong)), fallsOf(paths.filter((path) => !isAmong(path))));
  }

  /** The odds in their declared order, or else with the outcomes of low rolls first. @returns {Odds[]} */
  function outcomeOdds(evaluator, paths) {
    const [{ program }, groups] = [evaluator, grouped(paths, "outcome")];
    const counted = [...groups.values()].flat().length;
    if (counted ? counted < paths.length : !program.tallies.length && !program.report.length) throw new FormulaError("some rolls end with no outcome", program);
    const ranked = [...groups].map(([outcome, some]) => {
      const falls = [...new Map(fallsOf(some).map((fall) => [String(fall), fall])).values()];
      // A second throw only breaks ties.
      const mean = numbers.sum(falls.map((fall) => 1000 * fall[0] + (fall[2] ?? 0))) / (falls.length || 1);
      const label = text(some[0].values.get("label")) || evaluator.label(outcome);
      const odds = { outcome, label, probability: chanceOf(some), rolls: rollsFor(program, paths, [outcome]) };
      return { odds, mean, declared: [...program.order, outcome].indexOf(outcome) };
    });
    return ranked.sort((a, b) => a.declared - b.declared || a.mean - b.mean).map(({ odds }) => odds);
  }

  /** What the player hopes for in this question: its label, the possible outcomes that are it, and its chance. */
  function successOf(evaluator, paths, odds) {
    const { success, other_successes: others } = evaluator.program;
    const { label, outcomes, inverted } = others.find(({ when }) => holds(evaluator.value(when, paths[0].values))) ?? success;
    const good = odds.filter(({ outcome }) => outcomes.includes(outcome) !== inverted);
    return { label, outcomes: good.map(({ outcome }) => outcome), probability: numbers.sum(good.map(({ probability }) => probability)) };
  }

  /** `Any effect needs an Original DR of 2-8: 72.2%.`, where a roll can fail. */
  function neededRoll(program, paths, { label, outcomes, probability }) {
    if (probability === 1 || (paths[0].values.get("outcome") ?? null) === null) return "";
    if (!probability) return label === "Any effect" ? "No roll has any effect." : `${label} is impossible.`;
    const rolls = rollsFor(program, paths, outcomes);
    return `${label}${rolls && ` needs an ${program.rolled} of ${rolls}`}: ${percent(probability)}.`;
  }

  /** The odds of each tallied variable that was set. @returns {{name: string, title: string, odds: Odds[]}[]} */
  function furtherChances(evaluator, paths) {
    return evaluator.program.tallies.flatMap(({ name, variable, title, labels: pairs }) => {
      const [groups, labels] = [grouped(paths, variable), new Map(pairs)];
      const outcomes = [...new Set([...labels.keys(), ...groups.keys()])].filter((each) => groups.has(each));
      const odds = outcomes.map((outcome) => ({ outcome, label: labels.get(outcome) || spoken(outcome), probability: chanceOf(groups.get(outcome)), rolls: "" }));
      return odds.length ? [{ name, title: evaluator.value(title, paths[0].values), odds }] : [];
    });
  }

  Object.assign(aslSite.engine, { outcomeOdds, successOf, neededRoll, furtherChances });
}
