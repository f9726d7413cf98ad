// The scanner's place in a text, and what all forms of citation share: lists and ranges.

/** @typedef {{start: number, end: number}} ScannedSpan */

/**
 * A citation: where it stands, and its id. `until` is the last id of a range.
 * @typedef {ScannedSpan & {id: string, until?: string}} ScannedReference
 */

/**
 * The ids that the book is known to have, each with its address and its title.
 * @typedef {ScannerFile & {known: Map<string, {address: string, title: string}>}} ScannerOutline
 */

class AslCursor {
  /**
   * @param {AslTextContext} context
   * @param {ScannerOutline} outline
   * @param {string | null} chapter The chapter that the text stands in, if any.
   */
  constructor(context, outline, chapter) {
    this.context = context;
    this.text = context.text;
    this.outline = outline;
    this.chapter = chapter;
    /** @type {ScannedReference | null} The last citation that was found. */
    this.last = null;
  }

  /** @param {string} id */
  knows(id) {
    return this.outline.known.has(id);
  }

  /**
   * What joins a position to the last citation, if the two stand in one list.
   * @param {number} start
   */
  joiner(start) {
    const match = this.last && this.context.matchAt("joiner", this.last.end);
    return match?.end === start ? match : null;
  }

  /** The last rule that was cited. */
  previous() {
    return this.last && AslRuleId.parse(this.last.until ?? this.last.id);
  }

  /**
   * Whether the book could have such an id, as it could not have "6.6.1" or "2.5x".
   * @param {AslRuleId} rule
   */
  fitsScheme({ id, parts, suffix }) {
    return (parts.length <= 1 && "abcdefgh".includes(suffix.toLowerCase())) || this.knows(id);
  }

  /**
   * Whether the book has the section that a rule would stand in.
   * @param {AslRuleId} rule
   */
  hasSection({ sectionId }) {
    return this.knows(sectionId) || this.knows(`${sectionId}.0`);
  }

  /**
   * The citation of an id, with the end of its range if one follows.
   * @param {number} start
   * @param {number} end
   * @param {AslRuleId} first
   * @returns {ScannedReference}
   */
  withRange(start, end, first) {
    const match = this.context.matchAt("range_end", end);
    const last = match && this.rangeEnd(match, first);
    if (last && this.isRange(match, first, last)) {
      return { start, end: match.end, id: first.id, until: last.id };
    }
    return { start, end, id: first.id };
  }

  /**
   * The later id that a dash leads to: after A7.35, "-.353" and "-353" both give A7.353.
   * @param {GrammarMatch} match
   * @param {AslRuleId} first
   */
  rangeEnd(match, first) {
    const { letter, number } = match.groups;
    const isDotless = !number.includes(".") && first.parts.length > 0;
    let written = (letter ?? first.chapter) + number;
    if (!letter && (number.startsWith(".") || isDotless)) {
      written = [first.sectionId, ...first.parts.slice(0, -1), number.replace(/^\./, "")].join(".");
    }
    const last = AslRuleId.parse(written);
    if (!last || last.chapter !== first.chapter || !this.fitsScheme(last)) return null;
    return last.sortKey() > first.sortKey() ? last : null;
  }

  /**
   * Whether a dash between two ids is meant as a range.
   * @param {GrammarMatch} match
   * @param {AslRuleId} first
   * @param {AslRuleId} last
   */
  isRange(match, first, last) {
    const { letter, number, dash, before, after } = match.groups;
    if (!letter && number.startsWith(".")) return true;
    if (!letter && this.context.hasUnit(match.end)) return false;
    // A dash with spaces around it, or a long one, more often just ends a clause.
    const isLoose = Boolean(before) || ["—", "--"].includes(dash);
    const isKnown = this.knows(last.id);
    const isDotless = !letter && !number.includes(".") && first.parts.length > 0;
    if (isDotless) {
      const isLikely = number.length > 1 || this.context.standsAlone(match.end);
      return isKnown && isLikely && !isLoose && !after;
    }
    const inSameSection = last.section === first.section;
    return isLoose ? isKnown && inSameSection : isKnown || Boolean(letter) || inSameSection;
  }
}
