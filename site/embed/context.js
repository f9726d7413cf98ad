// What the words around a number say about it: a rule, or a hex, a quantity, a version.

class AslTextContext {
  /** No test looks further than this many characters, which keeps the scanner linear. */
  static WINDOW = 60;

  /**
   * @param {string} text
   * @param {AslGrammar} grammar
   */
  constructor(text, grammar) {
    this.text = text;
    this.grammar = grammar;
  }

  /**
   * The match of a pattern that starts at a position.
   * @param {string} name
   * @param {number} position
   */
  matchAt(name, position) {
    return this.grammar.match(name, this.text, position);
  }

  /**
   * A match of a pattern in the window that ends at a position.
   * @param {string} name
   * @param {number} start
   * @param {number} [size]
   */
  searchBefore(name, start, size) {
    return this.grammar.search(name, this.before(start, size));
  }

  /**
   * The window that ends at a position.
   * @param {number} start
   */
  before(start, size = AslTextContext.WINDOW) {
    return this.text.slice(Math.max(0, start - size), start);
  }

  /**
   * Whether the character at a position is a capital letter.
   * @param {number} position
   */
  isCapital(position) {
    const character = this.text.charAt(position);
    return character !== character.toLowerCase();
  }

  /**
   * The word that ends just before a position, in lower case. It is "" after punctuation.
   * @param {number} start
   */
  wordBefore(start) {
    /** @param {string} text */
    const reversed = (text) => text.split("").reverse().join("");
    const match = this.grammar.match("word_before", reversed(this.before(start, 24).toLowerCase()));
    if (!match) return "";
    const [, dot, backwards] = match;
    const word = reversed(backwards);
    return dot && !this.grammar.lists("abbreviations", word) ? "" : word;
  }

  /**
   * The word that starts just after a position, in lower case. It is "" before punctuation.
   * @param {number} end
   */
  wordAfter(end) {
    return this.matchAt("word_after", end)?.[1].toLowerCase() ?? "";
  }

  /**
   * Whether the word before a position is in a list, such as "cues".
   * @param {string} list
   * @param {number} start
   */
  isAfter(list, start) {
    return this.grammar.lists(list, this.wordBefore(start));
  }

  /**
   * Whether the word after a position is in a list, such as "units".
   * @param {string} list
   * @param {number} end
   */
  isBefore(list, end) {
    return this.grammar.lists(list, this.wordAfter(end));
  }

  /**
   * The last character before a position, spaces aside. It is "" at the start of a paragraph.
   * @param {number} start
   */
  markBefore(start) {
    const nearby = this.before(start);
    const trimmed = nearby.trimEnd();
    return this.grammar.search("blank_line", nearby, trimmed.length) ? "" : trimmed.slice(-1);
  }

  /** @param {number} start */
  opensLine(start) {
    return "\r\n".includes(this.before(start, 1));
  }

  /**
   * Whether a position is the first of a bracket, or of one of its parts.
   * @param {number} start
   */
  opensBracket(start) {
    return /[([{;]/.test(this.markBefore(start));
  }

  /**
   * Whether a unit or arithmetic follows: "12.5 MP", "1.5:7", "2.5-level".
   * @param {number} end
   */
  hasUnit(end) {
    const [beforeHyphen] = this.wordAfter(end).split("-");
    if (this.isBefore("units", end) || this.grammar.lists("units", beforeHyphen)) return true;
    return Boolean(this.matchAt("sign_after", end));
  }

  /**
   * Whether a number without a letter is plainly no rule.
   * @param {ScannedSpan} number
   */
  isValue({ start, end }) {
    if (this.hasUnit(end) || this.isAfter("labels", start)) return true;
    return Boolean(this.searchBefore("sign_before", start, 4));
  }

  /**
   * Whether a number fills a bracket, or one of its parts: "(4.72)", "(held; 11.71)".
   * @param {ScannedSpan} number
   */
  isEnclosed({ start, end }) {
    return this.opensBracket(start) && Boolean(this.matchAt("close_after", end));
  }

  /**
   * Whether the text speaks of a number as a rule: "per 12.15", "the 8.41 EX".
   * @param {ScannedSpan} number
   */
  isCued({ start, end }) {
    return this.isAfter("cues", start) || this.isBefore("rule_verbs", end);
  }

  /**
   * Whether a number is cued, enclosed, or after such words as "according to".
   * @param {ScannedSpan} number
   */
  isCalledRule(number) {
    if (this.isCued(number) || this.isEnclosed(number)) return true;
    return Boolean(this.searchBefore("cue_before", number.start, 24));
  }

  /**
   * Whether no noun follows that the number could be counting.
   * @param {number} end
   */
  standsAlone(end) {
    if (this.isBefore("joiners", end) || this.isBefore("rule_verbs", end)) return true;
    return Boolean(this.matchAt("pause_after", end));
  }
}
