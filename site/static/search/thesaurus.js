// The other ways to say a word, as in asl_ref/search/thesaurus.py.
"use strict";

/**
 * A term that means the same as so many words.
 * @typedef {{term: string, wordCount: number, isSlang: boolean}} Synonym
 */

class AslThesaurus {
  /** @param {ThesaurusTables} tables */
  constructor(tables) {
    this.caseSensitive = new Set(tables.case_sensitive);
    this.equivalents = new Map(Object.entries(tables.equivalents));
    this.slang = new Map(Object.entries(tables.slang));
    /**
     * The starts of the keys of several words: "line" and "line of" for "line of sight".
     * @type {Set<string>}
     */
    this.keyPrefixes = new Set();
    for (const key of [...this.equivalents.keys(), ...this.slang.keys()]) {
      for (let end = key.indexOf(" "); end >= 0; end = key.indexOf(" ", end + 1)) {
        this.keyPrefixes.add(key.slice(0, end));
      }
    }
  }

  /**
   * The term that a word of a query looks for.
   * @param {{form: string, stem: string}} word
   */
  termOfWord({ form, stem }) {
    return this.caseSensitive.has(form) ? aslIndexFiles.CASE_MARK + form : stem;
  }

  /**
   * The synonyms of the first of some words, then of the first two, and so on.
   * @param {SearchWord[]} following
   */
  synonyms(following) {
    let keys = this.keysOf(following[0]);
    const synonyms = this.lookUp(keys.slice(0, 1), 1);
    for (let wordCount = 2; wordCount <= following.length; wordCount++) {
      if (!keys.some((key) => this.keyPrefixes.has(key))) break;
      const lastParts = this.keysOf(following[wordCount - 1]);
      keys = keys.map((key, place) => `${key} ${lastParts[place]}`);
      synonyms.push(...this.lookUp(keys, wordCount));
    }
    return synonyms;
  }

  /**
   * A word's term as typed, in lower case, and in capitals. In a term of several words the case
   * does not matter: "at gun", "HEAT OF BATTLE".
   * @param {SearchWord} word
   */
  keysOf(word) {
    const inCapitals = this.termOfWord({ form: word.form.toUpperCase(), stem: word.stem });
    return [this.termOfWord(word), word.stem, inCapitals];
  }

  /**
   * @param {string[]} keys
   * @param {number} wordCount
   * @returns {Synonym[]}
   */
  lookUp(keys, wordCount) {
    const synonyms = [];
    for (const table of [this.equivalents, this.slang]) {
      for (const key of keys) {
        for (const term of table.get(key) ?? []) {
          synonyms.push({ term, wordCount, isSlang: table === this.slang });
        }
      }
    }
    return synonyms;
  }

  /**
   * Whether a term stands in a text, starting at one of its words.
   * @param {string[]} parts The term's words.
   * @param {SearchWord[]} words
   * @param {number} first A place in `words`.
   */
  static standsAt(parts, words, first) {
    return parts.every((part, offset) => {
      const word = words[first + offset];
      if (word?.position !== words[first].position + offset) return false;
      return part[0] === aslIndexFiles.CASE_MARK ? word.form === part.slice(1) : word.stem === part;
    });
  }

  /**
   * Where a term stands in a text. A term of several words stands at its first.
   * @param {string[]} parts The term's words.
   * @param {SearchWord[]} words
   */
  static termPositions(parts, words) {
    const firstWords = words.filter((_, first) => AslThesaurus.standsAt(parts, words, first));
    return firstWords.map((word) => word.position);
  }
}
