// Correct the words that the library lacks, as asl_ref/search/spelling.py does.
"use strict";

/**
 * What to put in place of some words of a query, by the words as they were typed.
 * @typedef {object} SpellingCorrections
 * @property {Map<string, string>} compounds "machineguns" is "machine guns".
 * @property {Map<string, string>} typos "berzerk" is "berserk".
 */

class AslSpeller {
  // Only words of so many letters are corrected.
  static MIN_LENGTH = 4;
  static MAX_LENGTH = 40;
  /** A word this long may be two edits away from the right one, and a shorter word one. */
  static MIN_LENGTH_FOR_TWO_EDITS = 7;
  static MIN_COMPOUND_PART = 3;
  /** Each look for the nearest word reads all spellings, so a query gets only so many. */
  static MAX_CORRECTIONS = 12;
  static LETTERS_ONLY = /^\p{L}+$/u;

  /** @param {AslSearchIndex} index */
  constructor(index) {
    this.index = index;
    // A typo stays in the box while the rest of the question is typed.
    this.knownCompound = aslCollections.cached(500, this.splitCompound.bind(this));
    this.knownNearestWord = aslCollections.cached(500, this.nearestWord.bind(this));
  }

  /**
   * The corrections of a query. For "berzerk charge", `typos` maps "berzerk" to "berserk".
   * @param {SearchQuery} query
   * @param {AslExpander} expander
   * @returns {SpellingCorrections}
   */
  findCorrections(query, expander) {
    const { MIN_LENGTH, MAX_LENGTH, MAX_CORRECTIONS } = AslSpeller;
    const unknownWords = query.branches
      .flatMap((branch) => this.unknownWords(expander.expand(branch.text, branch.maxCompletions)))
      .filter(({ form }) => form.length >= MIN_LENGTH && form.length <= MAX_LENGTH);
    const stemsByForm = new Map(unknownWords.map((word) => [word.form, word.stem]));
    const corrections = { compounds: new Map(), typos: new Map() };
    for (const [form, stem] of [...stemsByForm].slice(0, MAX_CORRECTIONS)) {
      const twoWords = this.knownCompound(form.toLowerCase());
      if (twoWords) {
        corrections.compounds.set(form, twoWords);
      } else if (!aslDictionary.isEnglish(stem, this.index.settings.english_filter)) {
        const nearest = this.knownNearestWord(form.toLowerCase());
        if (nearest) corrections.typos.set(form, nearest);
      }
    }
    return corrections;
  }

  /**
   * The corrected query. A branch with a phrase in quotes stays as it was typed.
   * @param {SpellingCorrections} corrections
   * @param {SearchQuery} query
   * @returns {SearchQuery}
   */
  static apply(corrections, query) {
    const replacements = new Map([...corrections.compounds, ...corrections.typos]);
    const branches = query.branches.map((branch) => {
      if (branch.phrases.length || !replacements.size) return branch;
      return { ...branch, text: AslSpeller.replaceWords(branch.text, replacements) };
    });
    return { ...query, branches };
  }

  /**
   * A text with some of its whole words replaced. A filter's value is left alone.
   * @param {string} text
   * @param {Map<string, string>} replacements
   */
  static replaceWords(text, replacements) {
    const wholeWord = /(?<![\p{L}\p{N}_:])\p{L}+(?![\p{L}\p{N}_])/gu;
    return text.replace(wholeWord, (word) => replacements.get(word) ?? word);
  }

  /**
   * The key words that are letters alone, and that no entry has in any form.
   * @param {ExpandedText} expanded
   */
  unknownWords({ text, words, keyWordNumbers, alternativesOfWord }) {
    const unknownNumbers = keyWordNumbers.filter(
      (number) => !alternativesOfWord[number].some(({ term }) => this.index.hasTerm(term)),
    );
    return unknownNumbers
      .map((number) => words[number])
      .filter((word) => AslSpeller.LETTERS_ONLY.test(word.form) && text[word.end] !== "*");
  }

  /**
   * The two words of a compound, if the library has them side by side.
   * @param {string} word
   */
  splitCompound(word) {
    const { index } = this;
    const { MIN_COMPOUND_PART } = AslSpeller;
    for (let cut = MIN_COMPOUND_PART; cut <= word.length - MIN_COMPOUND_PART; cut++) {
      const twoWords = `${word.slice(0, cut)} ${word.slice(cut)}`;
      if (!index.tokenizer.stems(twoWords).every((stem) => index.hasTerm(stem))) continue;
      const expanded = new AslExpander(index).expand(twoWords);
      const allDocuments = [...index.entries.keys()];
      if (aslPhrases.documentsWithPhrase(expanded, index, allDocuments).length) return twoWords;
    }
    return null;
  }

  /**
   * The library's word that is the fewest edits away. Of equals, it is one with the same first
   * letter, and then the commonest.
   * @param {string} typo
   */
  nearestWord(typo) {
    const usualMaxEdits = typo.length >= AslSpeller.MIN_LENGTH_FOR_TWO_EDITS ? 2 : 1;
    const spellings = [];
    for (const word of this.index.spellings) {
      const firstLetterDiffers = word[0] !== typo[0];
      const maxEdits = firstLetterDiffers ? 1 : usualMaxEdits;
      const edits = aslEditDistance.editsBetween(typo, word, maxEdits);
      if (edits > maxEdits || !AslSpeller.LETTERS_ONLY.test(word)) continue;
      const documentCount = this.documentCount(word);
      if (documentCount) spellings.push({ word, edits, firstLetterDiffers, documentCount });
    }
    spellings.sort(
      (one, other) =>
        one.edits - other.edits ||
        Number(one.firstLetterDiffers) - Number(other.firstLetterDiffers) ||
        other.documentCount - one.documentCount,
    );
    return spellings[0]?.word ?? null;
  }

  /**
   * How many documents have the commonest of a word's alternatives.
   * @param {string} word
   */
  documentCount(word) {
    const { alternatives } = new AslExpander(this.index).expand(word);
    return Math.max(...alternatives.map(({ term }) => this.index.postings(term).documents.length));
  }
}
