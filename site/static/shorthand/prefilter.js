// Tell which calculators a query could be for: asl_ref/tables/shorthand/prefilter.py.
"use strict";

/**
 * @typedef {object} ShorthandPrefilter
 * @property {string} name
 * @property {string} title
 * @property {string[]} screens A rough pattern for each group of phrases that a query needs.
 * @property {string[]} cues A pattern for each group of words that a question in prose needs.
 * @property {string} unless A pattern for the words that rule an offer out.
 */

const aslShorthandPrefilter = (() => {
  const { regex } = aslShorthandQueries;

  /**
   * @param {string[]} patterns
   * @param {string} text
   */
  const hasAll = (patterns, text) =>
    patterns.length > 0 && patterns.every((pattern) => regex(pattern).test(text));

  /**
   * Whether a query seems to have a phrase of each group that a calculator needs.
   * @param {ShorthandPrefilter} calculator
   * @param {string} text
   */
  const couldRead = (calculator, text) => hasAll(calculator.screens, text);

  /**
   * The calculator with the most groups of cues, all of them in a question. A tie gives none.
   * @param {ShorthandPrefilter[]} calculators
   * @param {string} text
   */
  function bestByCues(calculators, text) {
    const fitting = calculators.filter(
      ({ cues, unless }) => hasAll(cues, text) && !regex(unless).test(text),
    );
    const mostGroups = Math.max(...fitting.map(({ cues }) => cues.length));
    const best = fitting.filter(({ cues }) => cues.length === mostGroups);
    return best.length === 1 ? best[0] : null;
  }

  return { couldRead, bestByCues };
})();
