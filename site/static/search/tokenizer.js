// Cut text into words, as asl_ref/search/tokenizer.py does.
"use strict";

/** @typedef {{form: string, stem: string, position: number, start: number, end: number}} Word */

aslSite.search.Tokenizer = class {
  constructor({ word, plural, irregular, small }) {
    this.pattern = new RegExp(word, "gu");
    this.plural = new RegExp(`^(?:${plural})$`);
    this.irregular = new Map(Object.entries(irregular));
    this.small = new Set(small);
    this.known = new Map();
  }

  /** A word as written, less an abbreviation's plural ending, and its stem. */
  formAndStem(written) {
    let form = written.replaceAll("’", "'").replaceAll("–", "-").replace(/'s$/i, "");
    if (form.endsWith(".")) form = form.replaceAll(".", "");
    if (this.plural.test(form.slice(-40))) form = form.slice(0, -1);
    let folded = form.toLowerCase().replaceAll("ß", "ss").normalize("NFKD").replace(/\p{M}/gu, "");
    if (form !== folded && folded.length > 2 && this.plural.test(folded.slice(-40))) folded = folded.slice(0, -1);
    return { form, stem: aslSite.search.stem((this.irregular.get(folded) ?? folded).slice(0, 80)) };
  }

  /**
   * The words of a text. Positions skip one between sentences, so that no phrase spans two.
   * @returns {Word[]}
   */
  words(text) {
    const found = [];
    let position = 0;
    for (const { 0: whole, 1: written, index } of text.matchAll(this.pattern)) {
      if (written) {
        if (!this.known.has(written)) this.known.set(written, this.formAndStem(written));
        const { form, stem } = this.known.get(written);
        const end = index + whole.length;
        found.push({ form, stem, position, start: end - written.length, end });
      }
      position++;
    }
    return found;
  }

  stems(text) {
    return this.words(text).map(({ stem }) => stem);
  }

  /** The stems of each name in a title or cell: "Wreck or AFV" has two, and "3-2" none. */
  names(text) {
    return text
      .split(/[()/;:&\n]|\bor\b/)
      .map((part) => this.stems(part).filter((stem) => !this.small.has(stem)))
      .filter((name) => name.some((stem) => /^\p{L}{2,}$/u.test(stem)));
  }
};
