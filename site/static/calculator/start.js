// Loads the calculators' interpreter when it is first wanted.
//
// engine/ has a file for each module of asl_ref/tables/interpreter/, and must give the same
// answers. Its entry points are aslCalculation.calculate and aslCalcComparison.compare.
"use strict";

const aslCalcEngine = (() => {
  // In the order in which they must run.
  const MODULES =
    "numbers words refusals programs functions evaluator dice inputs question modifiers paths actions stages odds calculation comparison";

  /** Run the scripts of the interpreter. */
  const load = aslSite.memoize(async () => {
    const paths = MODULES.split(" ").map((name) => `static/calculator/engine/${name}.js`);
    await Promise.all(paths.map((path) => aslSite.loadScript(path)));
  });

  /**
   * The program of one of this site's calculators, with the interpreter ready to run it.
   * @type {(name: string) => Promise<CalcProgram>}
   */
  const loadProgram = aslSite.memoize(async (/** @type {string} */ name) => {
    const [data] = await Promise.all([aslSite.loadData(`calculators/${name}`), load()]);
    const file = /** @type {CalcProgramFile} */ (data);
    if (!file.format) {
      await aslSite.loadScript("static/calculator/engine/upgrade.js");
      const upgraded = aslCalcUpgrade.upgrade(/** @type {Format1Calculator} */ (data));
      if (upgraded) return upgraded;
    }
    return aslCalcPrograms.readProgram(file);
  });

  return { load, loadProgram };
})();
