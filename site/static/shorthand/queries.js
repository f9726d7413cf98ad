// Tell whether a query is worth showing to the calculators: asl_ref/tables/shorthand/queries.py.
"use strict";

/**
 * data/shorthand.js. Its patterns are regular expressions.
 * @typedef {object} ShorthandSettings
 * @property {string} ruleId A pattern.
 * @property {string} punctuation What separates words, besides a space.
 * @property {string[]} proseWords Shorthand has none of these.
 * @property {string[]} askingWords These ask for a number.
 * @property {string[]} rulesWords These ask what the rules allow.
 * @property {string[]} ownWords These speak of the player's own units.
 * @property {number} sentenceWords The fewest words of a sentence.
 * @property {number} longestShorthand
 * @property {number} longestProse
 * @property {string} betweenItems A pattern for what separates the items of a list.
 * @property {string} afterPhrase A pattern.
 * @property {number} mostPartial A query with more partial readings is too ambiguous.
 * @property {ShorthandPrefilter[]} calculators
 */

const aslShorthandQueries = (() => {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these as spaces.
  const SPACES = /[\s\x1c-\x1f\x85]+/g;
  /** @type {Map<string, RegExp>} */
  const compiled = new Map();

  /**
   * A pattern, compiled once.
   * @param {string} pattern
   */
  function regex(pattern, flags = "") {
    const key = `${flags}/${pattern}`;
    const expression = compiled.get(key) ?? new RegExp(pattern, flags);
    compiled.set(key, expression);
    return expression;
  }

  /**
   * As the interpreter's `normalize`, which a plain search must not load, without a closing "?".
   * @param {string} typed
   */
  function normalize(typed) {
    const text = typed.replace(/[−–—‐‑]/g, "-").toLowerCase();
    return text
      .replace(SPACES, " ")
      .trim()
      .replace(/[? ]+$/, "");
  }

  /**
   * @param {ShorthandSettings} settings
   * @param {string} text
   * @param {string[]} words
   */
  function hasAny({ punctuation }, text, words) {
    const characters = [...` ${text} `].map((char) => (punctuation.includes(char) ? " " : char));
    const spaced = characters.join("");
    return words.some((word) => spaced.includes(` ${word} `));
  }

  /**
   * Whether a query is short, has a number, and is neither prose nor a rule's id.
   * @param {ShorthandSettings} settings
   * @param {string} text
   */
  function mayBeShorthand(settings, text) {
    const isShortWithNumber = [...text].length <= settings.longestShorthand && /[0-9]/.test(text);
    return (
      isShortWithNumber &&
      !hasAny(settings, text, settings.proseWords) &&
      !regex(settings.ruleId).test(text)
    );
  }

  /**
   * Whether a query asks for a number, or is a sentence with two of three signs of a situation.
   * @param {ShorthandSettings} settings
   * @param {string} text
   */
  function isSituation(settings, text) {
    if ([...text].length > settings.longestProse) return false;
    const isSentence = text.split(" ").length >= settings.sentenceWords;
    const hasNumber = /[0-9]/.test(text.replace(regex(settings.ruleId, "g"), ""));
    const signs = [
      hasNumber,
      hasAny(settings, text, settings.ownWords),
      !hasAny(settings, text, settings.rulesWords),
    ];
    return (
      hasAny(settings, text, settings.askingWords) ||
      (isSentence && signs.filter(Boolean).length >= 2)
    );
  }

  return { regex, normalize, mayBeShorthand, isSituation };
})();
