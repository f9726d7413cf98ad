// Find the rules that a query names by their ids, as asl_ref/search/named_rules.py does.
"use strict";

/**
 * What the ids in a text name.
 * @typedef {object} NamedRules
 * @property {string[]} ids The entries, in the order typed.
 * @property {string[]} unknownIds The ids that the library lacks.
 * @property {boolean} areWholeText Whether the text has nothing else, stop words aside.
 */

const aslNamedRules = (() => {
  const MAX_IDS = 20;
  const MAX_SUGGESTIONS = 3;

  /**
   * The rules that a text names: "what does A7.7 say" names A7.7, and has nothing else.
   * @param {string} text
   * @param {string | undefined} book That of the query's filter.
   * @param {AslSearchIndex} index
   * @returns {NamedRules}
   */
  function findNamedRules(text, book, index) {
    const idsOfWholeText = resolve(text, book, index);
    if (idsOfWholeText.length) return { ids: idsOfWholeText, unknownIds: [], areWholeText: true };
    if (!/\d/.test(text)) return { ids: [], unknownIds: [], areWholeText: false };
    const { typedIds, otherWords } = splitOffIds(text, index);
    const resolved = typedIds.map((typedId) => resolve(typedId, book, index));
    return {
      ids: [...new Set(resolved.flat())],
      unknownIds: typedIds.filter((_, place) => !resolved[place].length),
      areWholeText: typedIds.length > 0 && hasOnlyStopWords(otherWords, index),
    };
  }

  /**
   * The ids in a text as they were typed, and the text without them.
   * @param {string} text
   * @param {AslSearchIndex} index
   */
  function splitOffIds(text, index) {
    const { patterns } = index.settings;
    const loneNumber = new RegExp(patterns.lone_number, "i").exec(text)?.[0];
    if (loneNumber) {
      const otherWords = text.replaceAll(loneNumber, " ");
      if (hasOnlyStopWords(otherWords, index)) return { typedIds: [loneNumber], otherWords };
    }
    const idPattern = new RegExp(patterns.id_among_words, "gi");
    const typedIds = [...text.matchAll(idPattern)].map((match) => match[1] ?? match[2]);
    return { typedIds: typedIds.slice(0, MAX_IDS), otherWords: text.replace(idPattern, " ") };
  }

  /**
   * @param {string} text
   * @param {AslSearchIndex} index
   */
  function hasOnlyStopWords(text, { tokenizer }) {
    return aslCollections.isSubset(tokenizer.stems(text), tokenizer.stopStems);
  }

  /**
   * The ids of the entries of an id, of a range, or of a bare number in each chapter.
   * @param {string} typedId
   * @param {string | undefined} book
   * @param {AslSearchIndex} index
   * @returns {string[]}
   */
  function resolve(typedId, book, { idFinder, settings }) {
    if (new RegExp(`^(?:${settings.patterns.bare_number})$`, "i").test(typedId)) {
      return idFinder.sameNumber(typedId).map((entry) => entry.id);
    }
    const fullId = book && !typedId.includes(":") ? `${book}:${typedId}` : typedId;
    const inRange = idFinder.range(fullId);
    if (inRange.length) return inRange.map((entry) => entry.id);
    const entry = idFinder.find(fullId);
    return entry ? [entry.id] : [];
  }

  /**
   * The entries that an unknown id may have been meant for: 11.99 gives A11.9, or else A11.
   * @param {string} unknownId
   * @param {AslIdFinder} idFinder
   * @returns {CatalogEntry[]}
   */
  function nearestRules(unknownId, idFinder) {
    if (!/^\d/.test(unknownId)) return idFinder.nearest(unknownId);
    let number = unknownId;
    while (number.includes(".")) {
      number = number.slice(0, -1).replace(/\.$/, "");
      const rules = idFinder.sameNumber(number);
      if (rules.length) return rules.slice(0, MAX_SUGGESTIONS);
    }
    return [];
  }

  return { findNamedRules, nearestRules };
})();
