// What the scanner knows of citations: the patterns and word lists of asl_ref/citations/, and the
// form of an id.
//
// asl_ref/publish/embedding.py joins the files of this folder into embed.js, inside one function,
// so the page that loads it sees none of their names but `aslRef`. The scanner's files follow those
// of asl_ref/citations/ that have the same names, and a test compares the two.

/**
 * data/embed.js. Packs hold this file, so the scanner must also work with an earlier release's.
 * @typedef {object} ScannerFile
 * @property {Record<string, [source: string, flags: string]>} patterns By their names in Python.
 * @property {Record<string, string[]>} words The lists of asl_ref/citations/words.txt.
 * @property {string[]} chapters
 * @property {Record<string, string>} sectionNames A section's title and abbreviations, with "|"
 *   between them.
 * @property {Record<string, string>} campaigns The chapter of each campaign game.
 * @property {[id: string, address: string, title: string][]} entries
 */

/**
 * The facts of the game that an earlier release's ScannerFile lacks. The builder fills them in.
 * @type {{stepPrefix: string, boardRows: number, breakdownNumbers: string[]}}
 */
const aslGameFacts = JSON.parse("%GAME_FACTS%");

/** @typedef {RegExpExecArray & {end: number, groups: Record<string, string>}} GrammarMatch */

class AslGrammar {
  /** @param {ScannerFile} file */
  constructor({ patterns, words }) {
    this.patterns = patterns;
    this.words = words;
    /** @type {Record<string, RegExp>} */
    this.compiled = {};
  }

  /**
   * The first match of a pattern from a position on, or with the flag "y", just at that position.
   * @param {string} name
   * @param {string} text
   */
  search(name, text, position = 0, flag = "g") {
    const [source, flags] = this.patterns[name];
    this.compiled[name + flag] ??= new RegExp(source, flags + flag);
    const pattern = this.compiled[name + flag];
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    return match && /** @type {GrammarMatch} */ (Object.assign(match, { end: pattern.lastIndex }));
  }

  /**
   * The match of a pattern just at a position.
   * @param {string} name
   * @param {string} text
   */
  match(name, text, position = 0) {
    return this.search(name, text, position, "y");
  }

  /**
   * Whether a list of words, such as "units", has a word.
   * @param {string} list
   * @param {string} word
   */
  lists(list, word) {
    return this.words[list].includes(word);
  }
}

/** A section or a rule: A11.19 has the chapter "A", the section 11 and the parts ["19"]. */
class AslRuleId {
  /**
   * @param {string} chapter
   * @param {number | null} section An introductory rule, such as A.15, has none.
   * @param {string[]} [parts]
   */
  constructor(chapter, section, parts = [], suffix = "") {
    this.chapter = chapter;
    this.section = section;
    this.parts = parts;
    this.suffix = suffix;
    this.sectionId = chapter + (section ?? "");
    this.id = [this.sectionId, ...parts].join(".") + suffix;
  }

  /**
   * Read an id in any letter case, or give null.
   * @param {string} text
   */
  static parse(text) {
    const match = /^([a-z])?(\.\d{1,3}|\d{1,3}(?:\.\d{1,5}){0,4})([a-z])?$/i.exec(text);
    if (!match) return null;
    const [, letter = "", number, suffix = ""] = match;
    const [head, ...parts] = number.split(".");
    const chapter = letter.toUpperCase();
    if ((suffix && !parts.length) || !(head || chapter)) return null;
    if (!head) return new AslRuleId(chapter, null, [`${Number(parts[0])}`], suffix.toUpperCase());
    return new AslRuleId(chapter, Number(head), parts, suffix.toLowerCase());
  }

  /** A text that sorts a chapter's rules in the book's order: A.9, A.10, A7, A7.2, A7.21, A7.3. */
  sortKey() {
    // Adding 1000 gives every number the same length.
    if (this.section === null) return `1000${1000 + Number(this.parts[0])} ${this.suffix}`;
    return `${1001 + this.section}${this.parts.join("")} ${this.suffix}`;
  }
}
