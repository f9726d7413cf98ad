// From an id as a person types it to the entries that it names, or nearly names.
"use strict";

class AslIdFinder {
  /** The word before a step of the sequence of play, in lower case. */
  static stepWord = (document.documentElement.dataset.stepPrefix ?? "").trim().toLowerCase();
  /** The book whose ids need no prefix. */
  static defaultBook = document.documentElement.dataset.defaultBook ?? "";
  static needlessPrefix = new RegExp(`^${AslIdFinder.defaultBook}:|^chapter (?=[a-z]$)`);
  static stepPrefix = new RegExp(`^(${AslIdFinder.stepWord}[ -])?step `);
  /**
   * A range such as "A7.35-.353" or "caos:1.2 – 1.4": its first id, of which the chapter's letter and
   * the section's number are kept apart; any dash, from U+2010 to U+2014; and its end.
   */
  static rangePattern =
    /^(?<start>(?:[\w-]+:)?(?<letter>[a-z]?)(?<section>\d*)(?:\.[\d.]+)?[a-z]?) ?[-‐-—] ?(?<endLetter>[a-z]?)(?<end>[\d.]+[a-z]?)$/i;
  static mostSuggestions = 3;
  static longestId = 80;

  /**
   * One key for every spelling of an id: "a 11.19" and "(A.11.19)" both give "a11.19".
   * @param {string} typed
   */
  static keyOf(typed) {
    return (
      typed
        .trim()
        .toLowerCase()
        // Brackets and punctuation around it.
        .replace(/^[([]+|[)\],;?!.]+$|'/g, "")
        .replace(AslIdFinder.needlessPrefix, "")
        // A dot after the chapter's letter.
        .replace(/^([a-z])\.(?=\d+\.\d)/, "$1")
        .replace(AslIdFinder.stepPrefix, AslIdFinder.stepWord)
        // A rule's first example has no number.
        .replace(/(\d[a-z]?[ -]?ex) ?1$/, "$1")
        // Two numbers must stay apart when the spaces and hyphens go.
        .replace(/(\d)[ -]+(?=\d)/g, "$1~")
        .replace(/[^\p{L}\p{N}.:/~]+/gu, "")
    );
  }

  /**
   * Each key that has two neighbouring digits swapped: "a1.23" gives "a2.13" and "a1.32".
   * @param {string} key
   */
  static withDigitsSwapped(key) {
    const positions = [...key.matchAll(/\d/g)].map((match) => match.index);
    return positions.slice(1).map((right, count) => {
      const left = positions[count];
      const characters = [...key];
      characters[left] = key[right];
      characters[right] = key[left];
      return characters.join("");
    });
  }

  /** @param {Pick<Catalog, "entries" | "books">} catalog */
  constructor({ entries, books }) {
    this.entries = entries;
    /** @type {Map<string, CatalogEntry>} Of two entries with one key, this has the first. */
    this.byKey = new Map();
    for (const entry of entries.toReversed()) this.byKey.set(AslIdFinder.keyOf(entry.id), entry);

    const letters = new Set(entries.map((entry) => entry.chapter ?? ""));
    const withinBook = ["", ...letters, `${AslIdFinder.stepWord} `];
    /** @type {string[]} All that may stand before a bare number. */
    this.prefixes = [];
    for (const book of books.keys()) {
      this.prefixes.push(...withinBook.map((prefix) => `${book}:${prefix}`));
    }
  }

  /**
   * The entry that an id names, however it is spelled: "d7.22 ex" finds D7.22 EX.
   * @param {string} typed
   */
  find(typed) {
    return this.byKey.get(AslIdFinder.keyOf(typed));
  }

  /**
   * Every rule that a bare number could mean: 11.19 in each chapter, and in each book.
   * @param {string} number
   */
  sameNumber(number) {
    return [...new Set(this.prefixes.flatMap((prefix) => this.find(prefix + number) ?? []))];
  }

  /**
   * The entries that a range covers: "A7.35-.352" gives A7.35, A7.351 and A7.352.
   * @param {string} typed
   */
  range(typed) {
    const parts = AslIdFinder.rangePattern.exec(typed.trim())?.groups;
    const first = parts && this.find(parts.start);
    if (!parts || !first) return [];
    const endNumber = parts.end.startsWith(".") ? parts.section + parts.end : parts.end;
    const last = this.find(`${first.book}:${parts.endLetter || parts.letter}${endNumber}`);
    if (!last) return [];
    const covered = this.entries.slice(this.entries.indexOf(first), this.entries.indexOf(last) + 1);
    const isOfSections = first.kind === "section" && last.kind === "section";
    return covered.filter(({ kind }) => kind === "section" || (kind === "rule" && !isOfSections));
  }

  /**
   * The rules that an unknown id was most likely meant to be, best first.
   * @param {string} typed
   */
  nearest(typed) {
    const key = AslIdFinder.keyOf(typed);
    const isBareNumber = /^\d+(\.\d+)+[a-z]?$/.test(key);
    if (isBareNumber) return this.sameNumber(key).slice(0, AslIdFinder.mostSuggestions);
    const isRuleId = /^([\w-]+:)?[a-z]?\d*\.\d/.test(key);
    if (!isRuleId || key.length > AslIdFinder.longestId) return [];

    /** @param {string[]} keys */
    const entriesOf = (keys) => keys.flatMap((guess) => this.byKey.get(guess) ?? []);
    const beginnings = [...key].map((_, cut) => key.slice(0, -cut - 1));
    const ancestors = entriesOf(beginnings.filter((beginning) => /\d$/.test(beginning)));
    const children = entriesOf([..."123456789"].map((digit) => key + digit));
    const swapped = entriesOf(AslIdFinder.withDigitsSwapped(key));
    const guesses = [...swapped, ...ancestors.slice(0, 1), ...children, ...ancestors];
    return [...new Set(guesses)].slice(0, AslIdFinder.mostSuggestions);
  }
}
