// Cut text into words, as asl_ref/search/tokenizer.py does.
"use strict";

/**
 * @typedef {object} SearchWord
 * @property {string} form As written, less a possessive ending or an abbreviation's plural one.
 * @property {string} stem
 * @property {number} position It counts the words and the ends of sentences before it.
 * @property {number} start Where it starts in the text, in characters.
 * @property {number} end
 */

class AslTokenizer {
  // So much of a word is tested for a plural, and so much is stemmed. A huge word stays cheap.
  static MAX_PLURAL_LENGTH = 40;
  static MAX_STEMMED_LENGTH = 80;

  /** @param {TokenizerSettings} settings */
  constructor(settings) {
    this.wordOrSentenceEnd = new RegExp(settings.word_or_sentence_end, "gu");
    this.pluralAbbreviation = new RegExp(`^(?:${settings.plural_abbreviation})$`);
    this.irregularForms = new Map(Object.entries(settings.irregular_forms));
    this.stopStems = new Set(settings.stop_stems);
    this.token = aslCollections.cached(50_000, this.readToken.bind(this));
    /** As `words`, for the library's own texts, which come up again at every key. */
    this.cachedWords = aslCollections.cached(2000, this.words.bind(this));
  }

  /**
   * The words of a text: "Two DRMs" has the forms "Two" and "DRM", and the stems "two" and "drm".
   * @param {string} text
   * @returns {SearchWord[]}
   */
  words(text) {
    const words = [];
    let position = 0;
    for (const match of text.matchAll(this.wordOrSentenceEnd)) {
      const written = match[1];
      if (written) {
        const { form, stem } = this.token(written);
        const end = match.index + match[0].length;
        words.push({ form, stem, position, start: end - written.length, end });
      }
      position++;
    }
    return words;
  }

  /** @param {string} text */
  stems(text) {
    return this.words(text).map((word) => word.stem);
  }

  /**
   * Whether a text is more than spaces and punctuation.
   * @param {string} text
   */
  hasWords(text) {
    for (const match of text.matchAll(this.wordOrSentenceEnd)) {
      if (match[1]) return true;
    }
    return false;
  }

  /**
   * The names in a title or a cell, each as its stems: "Wreck or AFV" has two, and "3-2" none.
   * @param {string} text
   */
  namesIn(text) {
    const parts = text.split(/[()/;:&\n]|\bor\b/);
    const names = parts.map((part) => this.stems(part).filter((stem) => !this.stopStems.has(stem)));
    return names.filter((name) => name.some((stem) => /^\p{L}{2,}$/u.test(stem)));
  }

  /**
   * The form and the stem of a word as it is written.
   * @param {string} written
   */
  readToken(written) {
    let form = written.replaceAll("’", "'").replaceAll("–", "-").replace(/'s$/i, "");
    if (form.endsWith(".")) form = form.replaceAll(".", "");
    if (this.isPluralAbbreviation(form)) form = form.slice(0, -1);
    const folded = this.fold(form);
    const regular = this.irregularForms.get(folded) ?? folded;
    return { form, stem: aslStemmer.stem(regular.slice(0, AslTokenizer.MAX_STEMMED_LENGTH)) };
  }

  /** @param {string} form */
  isPluralAbbreviation(form) {
    return this.pluralAbbreviation.test(form.slice(-AslTokenizer.MAX_PLURAL_LENGTH));
  }

  /**
   * A word in lower case, without accents.
   * @param {string} form
   */
  fold(form) {
    const folded = form
      .toLowerCase()
      .replaceAll("ß", "ss")
      .normalize("NFKD")
      .replace(/\p{M}/gu, "");
    // "CCSS" must get the stem of "ccss", which looks like a plural.
    const looksPlural = form !== folded && folded.length > 2 && this.isPluralAbbreviation(folded);
    return looksPlural ? folded.slice(0, -1) : folded;
  }
}
