// Read a query as asl_ref/tables/shorthand/ does, with the patterns of asl_ref/publish/shorthand.py.
"use strict";
{
  /**
   * @typedef {{name: string, isModifier: boolean, value: string}} Filled
   * @typedef {{place: number, filled: Filled[], groupsMet: number[]}} Partial
   * @typedef {{name: string, title: string, filled: ?Filled[]}} Understood An offer has nothing filled.
   */

  const compiled = new Map();
  function regex(pattern, flags = "") {
    const key = `${flags}/${pattern}`;
    if (!compiled.has(key)) compiled.set(key, new RegExp(pattern, flags));
    return compiled.get(key);
  }
  const finds = (pattern, text) => regex(pattern).test(text);

  /** As `tidy` of the engine, which is not loaded for a query that is no shorthand. */
  const tidy = (typed) => typed.replace(/[−–—‐‑]/g, "-").toLowerCase().replace(/[\s\x1c-\x1f\x85]+/g, " ").trim().replace(/[? ]+$/, "");

  function hasAny({ punctuation }, text, words) {
    const spaced = [...` ${text} `].map((each) => (punctuation.includes(each) ? " " : each)).join("");
    return words.some((each) => spaced.includes(` ${each} `));
  }

  /** Whether a query is short, has a number, and is neither prose nor a rule's id. */
  function mayBeShorthand(settings, text) {
    const isShortWithNumber = [...text].length <= settings.longestShorthand && /[0-9]/.test(text);
    return isShortWithNumber && !hasAny(settings, text, settings.proseWords) && !finds(settings.ruleId, text);
  }

  /** Whether a query asks for a number, or is a sentence with two of three signs of a situation. */
  function isSituation(settings, text) {
    if ([...text].length > settings.longestProse) return false;
    const isSentence = text.split(" ").length >= settings.sentenceWords;
    const hasNumber = /[0-9]/.test(text.replace(regex(settings.ruleId, "g"), ""));
    const signs = [hasNumber, hasAny(settings, text, settings.ownWords), !hasAny(settings, text, settings.rulesWords)];
    return hasAny(settings, text, settings.askingWords) || (isSentence && signs.filter(Boolean).length >= 2);
  }

  /** A partial reading with one more phrase, if that comes next and says nothing twice. @returns {?Partial} */
  function extended(partial, phrase, grammar, text) {
    const match = regex(`^(${phrase.pattern})${grammar.afterPhrase}`).exec(text.slice(partial.place));
    if (!match || (phrase.group >= 0 && finds(`^(?:${grammar.never})$`, match[1]))) return null;
    const [typed, filled] = [match.slice(2), [...partial.filled]];
    for (const { name, is_modifier: isModifier, setting, prefix, is_list: isList } of phrase.slots) {
      const value = setting ?? prefix + typed.shift();
      if (filled.some((each) => each.name === name && each.isModifier === isModifier)) return null;
      filled.push({ name, isModifier, value: isList ? value.replace(regex(grammar.betweenItems, "g"), ",") : value });
    }
    return { place: partial.place + match[0].length, filled, groupsMet: [...new Set([...partial.groupsMet, phrase.group])].sort() };
  }

  /** Every way in which a calculator's phrases make up a whole query. @returns {Filled[][]} */
  function readings(grammar, text) {
    const partials = new Map([["", { place: 0, filled: [], groupsMet: [] }]]);
    const complete = new Map();
    for (const partial of partials.values()) {
      if (partial.place < text.length) {
        const further = grammar.phrases.map((phrase) => extended(partial, phrase, grammar, text)).filter(Boolean);
        for (const each of further) partials.set(JSON.stringify(each), each);
      } else if (partial.groupsMet.filter((group) => group >= 0).length === grammar.groups) {
        const key = `${partial.filled.map((each) => JSON.stringify(each)).sort()}`;
        if (!complete.has(key)) complete.set(key, partial.filled);
      }
      if (partials.size > grammar.mostPartial) return [];
    }
    return [...complete.values()];
  }

  /** The one reading of all calculators, if there is only one. @returns {Promise<?Understood>} */
  async function onlyReading(settings, text) {
    const candidates = settings.calculators.filter(({ screens }) => screens.length && screens.every((each) => finds(each, text)));
    const readBy = async ({ name, title }) => {
      const grammar = { ...settings, ...(await aslSite.data(`shorthand/${name}`)) };
      return readings(grammar, text).map((filled) => ({ name, title, filled }));
    };
    const found = (await Promise.all(candidates.map(readBy))).flat();
    return found.length === 1 ? found[0] : null;
  }

  /** The calculator with the most groups of cues, all of them in a question. @returns {?Understood} */
  function cued({ calculators }, text) {
    const fitting = calculators.filter(({ cues, unless }) => cues.length && cues.every((each) => finds(each, text)) && !finds(unless, text));
    const most = Math.max(...fitting.map(({ cues }) => cues.length));
    const best = fitting.filter(({ cues }) => cues.length === most);
    return best.length === 1 ? { name: best[0].name, title: best[0].title, filled: null } : null;
  }

  /** `8+2` is for `ift`, with `fp` 8 and `drm` +2. @type {(typed: string) => Promise<?Understood>} */
  aslSite.readShorthand = async (typed) => {
    const [settings, text] = [await aslSite.data("shorthand"), tidy(typed)];
    const read = mayBeShorthand(settings, text) ? await onlyReading(settings, text) : null;
    return read ?? (isSituation(settings, text) ? cued(settings, text) : null);
  };
}
