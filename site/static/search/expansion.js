// Expand the words of a query with every other way to say them. See asl_ref/search/expansion.py.
"use strict";

/**
 * A term that stands for the query's words from `start` up to, but without, `end`.
 * @typedef {object} TermAlternative
 * @property {number} start
 * @property {number} end
 * @property {string} term
 * @property {boolean} isSlang Slang counts for less, and makes no phrase.
 * @property {string[]} parts The words of the term.
 * @property {string[]} stems The stem of each of those.
 */

/**
 * Some words of a query with their alternatives. A word's number is its place in `words`.
 * @typedef {object} ExpandedText
 * @property {string} text
 * @property {SearchWord[]} words
 * @property {string[]} terms Each word's own term.
 * @property {TermAlternative[]} alternatives In the order of their starts.
 * @property {TermAlternative[][]} alternativesOfWord For each word, those that cover it.
 * @property {number[]} keyWordNumbers The words that are no stop words, or else all words.
 */

/** Expands the texts of one search. Several steps need each of them, so it remembers them. */
class AslExpander {
  /** The thesaurus is asked about runs of up to so many words. */
  static MAX_TERM_WORDS = 6;

  /** @param {AslSearchIndex} index */
  constructor(index) {
    this.index = index;
    /** @type {Map<string, ExpandedText>} */
    this.expanded = new Map();
  }

  /**
   * A text with its alternatives: for "CC" their terms are "cc" and "close combat".
   * @param {string} text
   * @param {number} [maxCompletions] A word with a star gets only so many endings, the commonest.
   */
  expand(text, maxCompletions = Infinity) {
    const key = `${maxCompletions} ${text}`;
    const expanded = this.expanded.get(key) ?? this.expandAnew(text, maxCompletions);
    this.expanded.set(key, expanded);
    return expanded;
  }

  /**
   * @param {string} text
   * @param {number} maxCompletions
   * @returns {ExpandedText}
   */
  expandAnew(text, maxCompletions) {
    const { tokenizer, thesaurus } = this.index;
    const words = tokenizer.words(text);
    const terms = words.map((word) => thesaurus.termOfWord(word));
    /** @type {TermAlternative[]} */
    const alternatives = [];
    /** @type {TermAlternative[][]} */
    const alternativesOfWord = words.map(() => []);
    for (const [start, word] of words.entries()) {
      const completions =
        text[word.end] === "*" ? this.completions(text, word, maxCompletions) : [];
      const synonyms = [terms[start], ...completions].map((term) => ({
        term,
        wordCount: 1,
        isSlang: false,
      }));
      synonyms.push(...this.otherSynonyms(words, start));
      for (const synonym of AslExpander.distinct(synonyms)) {
        const alternative = this.alternativeOf(synonym, start);
        alternatives.push(alternative);
        for (let number = start; number < alternative.end; number++) {
          alternativesOfWord[number].push(alternative);
        }
      }
    }
    const allNumbers = [...words.keys()];
    const meaningful = allNumbers.filter((number) => !tokenizer.stopStems.has(terms[number]));
    const keyWordNumbers = meaningful.length ? meaningful : allNumbers;
    return { text, words, terms, alternatives, alternativesOfWord, keyWordNumbers };
  }

  /** @param {Synonym[]} synonyms */
  static distinct(synonyms) {
    /** @type {Map<string, Synonym>} */
    const byKey = new Map();
    for (const synonym of synonyms) {
      byKey.set(`${synonym.wordCount} ${synonym.isSlang} ${synonym.term}`, synonym);
    }
    return byKey.values();
  }

  /**
   * @param {Synonym} synonym
   * @param {number} start
   * @returns {TermAlternative}
   */
  alternativeOf({ term, wordCount, isSlang }, start) {
    const parts = term.split(" ");
    const stems = parts.map((part) =>
      part[0] === aslIndexFiles.CASE_MARK ? this.index.tokenizer.stems(part.slice(1))[0] : part,
    );
    return { start, end: start + wordCount, term, isSlang, parts, stems };
  }

  /**
   * The terms of the library's words that start as a word does.
   * @param {string} text
   * @param {SearchWord} word
   * @param {number} maxCount
   */
  completions(text, word, maxCount) {
    const { index } = this;
    const terms = index.completions(text.slice(word.start, word.end).toLowerCase());
    if (terms.length <= maxCount) return terms;
    terms.sort((one, other) => index.roughFrequency(other) - index.roughFrequency(one));
    return terms.slice(0, maxCount);
  }

  /**
   * What the thesaurus, a compound or a number gives for the words from `start` on.
   * @param {SearchWord[]} words
   * @param {number} start
   */
  otherSynonyms(words, start) {
    const following = words.slice(start, start + AslExpander.MAX_TERM_WORDS);
    const synonyms = this.index.thesaurus.synonyms(following);
    const compound = following.length > 1 && this.compoundTerm(following[0], following[1]);
    if (compound) synonyms.push({ term: compound, wordCount: 2, isSlang: true });
    for (const term of this.numberTerms(following[0].form, words.length === 1)) {
      synonyms.push({ term, wordCount: 1, isSlang: true });
    }
    return synonyms;
  }

  /**
   * The term of two words written as one, by which "star shell" finds "starshell".
   * @param {SearchWord} first
   * @param {SearchWord} second
   */
  compoundTerm(first, second) {
    const { tokenizer } = this.index;
    if (tokenizer.stopStems.has(first.stem) || tokenizer.stopStems.has(second.stem)) return null;
    const joined = (first.form + second.form).toLowerCase();
    return /^\p{L}+$/u.test(joined) ? tokenizer.stems(joined).join(" ") : null;
  }

  /**
   * 467 may be 4-6-7. On its own, it also finds what the vocabulary gives for 0-0-0.
   * @param {string} form
   * @param {boolean} isWholeText
   */
  numberTerms(form, isWholeText) {
    const withHyphens = /^[1-9]{3}$/.test(form) ? [...form].join("-") : form;
    if (!/^\d+(?:-\d+)+$/.test(withHyphens)) return [];
    if (!isWholeText) return [withHyphens];
    const shape = withHyphens.replace(/\d+/g, "0");
    return [withHyphens, ...(this.index.thesaurus.slang.get(shape) ?? [])];
  }
}
