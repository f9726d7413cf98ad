// Loads the calculators' interpreter when it is first wanted.
"use strict";
{
  const MODULES = "numbers words refusals functions evaluator dice question modifiers stages odds calculation comparison programs".split(" ");

  /** `aslSite.engine`, once all of it is there. @returns {Promise<object>} */
  aslSite.loadEngine = async () => {
    await Promise.all(MODULES.map((name) => aslSite.script(`static/calculator/engine/${name}.js`)));
    return aslSite.engine;
  };
}
