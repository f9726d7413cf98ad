// Add up the paths of a run: asl_ref/tables/interpreter/odds.py.
"use strict";

/**
 * An outcome, its exact probability, and the Original rolls that give it.
 * @typedef {{outcome: string, label: string, probability: Exact, rolls: string}} CalcOdds
 */

/**
 * What a player hopes for, with its possible outcomes and its chance.
 * @typedef {{label: string, outcomes: string[], probability: Exact}} CalcGoal
 */

/**
 * A further set of odds, such as what becomes of one side.
 * @typedef {{name: string, title: string, odds: CalcOdds[]}} CalcChances
 */

const aslCalcOdds = (() => {
  const { sum } = aslCalcNumbers;
  const { percent, toLabel } = aslCalcWords;
  const { toText } = aslCalcFunctions;
  const ANY_EFFECT = "Any effect";

  /**
   * The odds of each outcome, in the declared order or else with those of low rolls first.
   * @param {CalcEvaluator} evaluator
   * @param {CalcDicePath[]} paths
   * @returns {CalcOdds[]}
   */
  function outcomeOdds(evaluator, paths) {
    const { program } = evaluator;
    const groups = groupBy(paths, "outcome");
    const withOutcome = [...groups.values()].flat().length;
    const answersNothing = !withOutcome && !program.tallies.length && !program.report.length;
    if ((withOutcome > 0 && withOutcome < paths.length) || answersNothing) {
      throw new aslCalcRefusals.FormulaError("some rolls end with no outcome", program);
    }
    const ranked = [...groups].map(([outcome, group]) => ({
      declaredPlace: [...program.order, outcome].indexOf(outcome),
      meanRoll: meanRoll(group),
      odds: {
        outcome,
        label: toText(group[0].variables.get("label")) || evaluator.label(outcome),
        probability: totalChance(group),
        rolls: rollsThatGive(program, paths, [outcome]),
      },
    }));
    ranked.sort((a, b) => a.declaredPlace - b.declaredPlace || a.meanRoll - b.meanRoll);
    return ranked.map(({ odds }) => odds);
  }

  /**
   * What the player hopes for in this question, and its chance.
   * @param {CalcEvaluator} evaluator
   * @param {CalcDicePath[]} paths
   * @param {CalcOdds[]} allOdds
   * @returns {CalcGoal}
   */
  function successOf(evaluator, paths, allOdds) {
    const { program } = evaluator;
    const other = program.other_successes.find(
      ({ when }) => when && evaluator.holds(when, paths[0].variables),
    );
    const { label, outcomes, inverted } = other ?? program.success;
    const hopedFor = allOdds.filter((odds) => outcomes.includes(odds.outcome) !== inverted);
    return {
      label,
      outcomes: hopedFor.map((odds) => odds.outcome),
      probability: sum(hopedFor.map((odds) => odds.probability)),
    };
  }

  /**
   * A sentence such as `Any effect needs an Original DR of 2-8: 72.2%.`, if a roll can fail.
   * @param {CalcProgram} program
   * @param {CalcDicePath[]} paths
   * @param {CalcGoal} goal
   */
  function neededRoll(program, paths, { label, outcomes, probability }) {
    if (probability === 1 || paths[0].variables.get("outcome") === null) return "";
    if (!probability)
      return label === ANY_EFFECT ? "No roll has any effect." : `${label} is impossible.`;
    const rolls = rollsThatGive(program, paths, outcomes);
    const needs = rolls ? ` needs an ${program.rolled} of ${rolls}` : "";
    return `${label}${needs}: ${percent(probability)}.`;
  }

  /**
   * The odds of each variable under `chances` that was set.
   * @param {CalcEvaluator} evaluator
   * @param {CalcDicePath[]} paths
   * @returns {CalcChances[]}
   */
  function furtherChances(evaluator, paths) {
    return evaluator.program.tallies.flatMap((tally) => {
      const groups = groupBy(paths, tally.variable);
      if (!groups.size) return [];
      const labels = new Map(tally.labels);
      const declaredFirst = new Set([...labels.keys(), ...groups.keys()]);
      const odds = [...declaredFirst].flatMap((outcome) => {
        const group = groups.get(outcome);
        const label = labels.get(outcome) || toLabel(outcome);
        return group ? { outcome, label, probability: totalChance(group), rolls: "" } : [];
      });
      return { name: tally.name, title: evaluator.text(tally.title, paths[0].variables), odds };
    });
  }

  /**
   * The paths on which a variable is set, by its value.
   * @param {CalcDicePath[]} paths
   * @param {string} variable
   */
  function groupBy(paths, variable) {
    /** @type {Map<string, CalcDicePath[]>} */
    const groups = new Map();
    for (const path of paths) {
      const value = path.variables.get(variable);
      if (value === null) continue;
      const group = groups.get(toText(value)) ?? [];
      group.push(path);
      groups.set(toText(value), group);
    }
    return groups;
  }

  /** @param {CalcDicePath[]} paths */
  const totalChance = (paths) => sum(paths.map((path) => path.chance));

  /**
   * How the dice fell on each path that has thrown any.
   * @param {CalcDicePath[]} paths
   * @returns {CalcRollSummary[]}
   */
  function rollSummaries(paths) {
    return paths.flatMap((path) => {
      const noted = path.variables.get("_rolls");
      if (!Array.isArray(noted)) return [];
      const [total, isDoubles, secondTotal] = noted;
      if (typeof total !== "number" || (secondTotal !== null && typeof secondTotal !== "number"))
        return [];
      return { total, isDoubles: Boolean(isDoubles), secondTotal };
    });
  }

  /**
   * A measure of how high the rolls of some paths are. A second throw only breaks ties.
   * @param {CalcDicePath[]} paths
   */
  function meanRoll(paths) {
    const distinct = new Map(
      rollSummaries(paths).map((roll) => [aslCalcDice.summaryKey(roll), roll]),
    );
    let total = 0;
    for (const roll of distinct.values()) total += 1000 * roll.total + (roll.secondTotal ?? 0);
    return total / (distinct.size || 1);
  }

  /**
   * The rolls that give any of some outcomes, in words.
   * @param {CalcProgram} program
   * @param {CalcDicePath[]} paths
   * @param {string[]} outcomes
   */
  function rollsThatGive(program, paths, outcomes) {
    if (!program.rolled) return "";
    /** @param {CalcDicePath} path */
    const isWanted = (path) => outcomes.includes(toText(path.variables.get("outcome")));
    const others = paths.filter((path) => !isWanted(path));
    return aslCalcDice.describeRolls(rollSummaries(paths.filter(isWanted)), rollSummaries(others));
  }

  return { ANY_EFFECT, outcomeOdds, successOf, neededRoll, furtherChances };
})();
