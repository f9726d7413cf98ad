// Find every way in which a calculator's phrases make up a query:
// asl_ref/tables/shorthand/parser.py.
"use strict";

/**
 * data/shorthand/NAME.js: `ShorthandGrammar` of grammar.py, where its fields are explained.
 * @typedef {{phrases: ShorthandPhraseRule[], groups: number, never: string}} ShorthandGrammar
 * @typedef {{pattern: string, group: number, slots: ShorthandPhraseSlot[]}} ShorthandPhraseRule
 * @typedef {{name: string, is_modifier: boolean, setting: string | null, prefix: string,
 *   is_list: boolean}} ShorthandPhraseSlot
 */

/**
 * An input, a roll or a modifier, with its value as typed.
 * @typedef {{name: string, isModifier: boolean, value: string}} ShorthandFilledSlot
 */

const aslShorthandParser = (() => {
  const { regex } = aslShorthandQueries;
  const NO_GROUP = -1;

  /**
   * A reading of the query up to a position, with the needed groups that it has met.
   * @typedef {{position: number, slots: ShorthandFilledSlot[], groupsMet: number[]}} PartialReading
   */

  /**
   * All that a query can mean: for `8+2`, only that `fp` is 8 and `drm` is +2.
   * @param {ShorthandGrammar & ShorthandSettings} grammar
   * @param {string} text
   */
  function parseQuery(grammar, text) {
    /**
     * It grows while it is read.
     * @type {Map<string, PartialReading>}
     */
    const queue = new Map([["", { position: 0, slots: [], groupsMet: [] }]]);
    for (const partial of queue.values()) {
      if (partial.position >= text.length) continue;
      const longer = grammar.phrases.flatMap(
        (phrase) => extend(partial, phrase, grammar, text) ?? [],
      );
      for (const reading of longer) queue.set(JSON.stringify(reading), reading);
      if (queue.size > grammar.mostPartial) return [];
    }
    return completeReadings([...queue.values()], grammar, text);
  }

  /**
   * The readings that cover the query and meet every group. The order of slots does not count.
   * @param {PartialReading[]} readings
   * @param {ShorthandGrammar} grammar
   * @param {string} text
   */
  function completeReadings(readings, grammar, text) {
    /** @type {Map<string, ShorthandFilledSlot[]>} */
    const complete = new Map();
    for (const { position, slots, groupsMet } of readings) {
      const needed = groupsMet.filter((group) => group !== NO_GROUP);
      if (position < text.length || needed.length !== grammar.groups) continue;
      const key = slots
        .map((slot) => JSON.stringify(slot))
        .sort()
        .join();
      if (!complete.has(key)) complete.set(key, slots);
    }
    return [...complete.values()];
  }

  /**
   * A partial reading with one more phrase, if that comes next and says nothing twice.
   * @param {PartialReading} partial
   * @param {ShorthandPhraseRule} phrase
   * @param {ShorthandGrammar & ShorthandSettings} grammar
   * @param {string} text
   * @returns {PartialReading | null}
   */
  function extend(partial, phrase, grammar, text) {
    const match = regex(`^(${phrase.pattern})${grammar.afterPhrase}`).exec(
      text.slice(partial.position),
    );
    if (!match) return null;
    const [whole, words, ...typedValues] = match;
    if (phrase.group !== NO_GROUP && regex(`^(?:${grammar.never})$`).test(words)) return null;
    const slots = [...partial.slots];
    for (const {
      name,
      is_modifier: isModifier,
      setting,
      prefix,
      is_list: isList,
    } of phrase.slots) {
      if (slots.some((old) => old.name === name && old.isModifier === isModifier)) return null;
      let value = setting ?? prefix + typedValues.shift();
      if (isList) value = value.replace(regex(grammar.betweenItems, "g"), ",");
      slots.push({ name, isModifier, value });
    }
    const groupsMet = [...new Set([...partial.groupsMet, phrase.group])].sort();
    return { position: partial.position + whole.length, slots, groupsMet };
  }

  return { parseQuery };
})();
