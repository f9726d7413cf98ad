// The ways that a question can go while its dice are open: asl_ref/tables/interpreter/paths.py.
"use strict";

/**
 * One way that the open dice can fall: the variables that it leads to, and its chance.
 * @typedef {{variables: CalcVariables, chance: Exact}} CalcDicePath
 */

/**
 * One thing that an action can lead to: the variables that it sets, and its chance.
 * @typedef {{changes: Map<string, CalcValue>, chance: Exact}} CalcBranch
 */

/**
 * Every way that a program can end, and the remarks that hold on all of them.
 * @typedef {{paths: CalcDicePath[], remarks: CalcRemark[]}} CalcRunResult
 */

/**
 * The rolls that a player gave, by the name of their throw, and what became of them.
 * @typedef {object} CalcRollLog
 * @property {Map<string, CalcRoll>} given
 * @property {Set<string>} used
 * @property {string | null} missing The first throw that was reached and not given.
 * @property {boolean} [stopsAtThrow] Drop every path at its first throw, to test only what is
 *   before.
 */

const aslCalcPaths = (() => {
  const { keyOf } = aslCalcFunctions;

  /**
   * One path for all that agree in some variables, with their chances added up.
   * @param {CalcDicePath[]} paths
   * @param {string[]} distinct
   */
  function mergePaths(paths, distinct) {
    /** @type {Map<string, CalcDicePath>} */
    const merged = new Map();
    for (const { variables, chance } of paths) {
      const key = distinct.map((name) => keyOf(variables.get(name))).join();
      const same = merged.get(key);
      if (same) same.chance = aslCalcNumbers.add(same.chance, chance);
      else merged.set(key, { variables, chance });
    }
    return [...merged.values()];
  }

  return { mergePaths };
})();
