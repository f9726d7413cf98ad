// A number without a letter: in a list, or in a chapter's own text.

const aslBareNumbers = (() => {
  /**
   * The citation that a bare number makes, if it makes one.
   * @param {AslCursor} cursor
   * @param {ScannedSpan} span
   */
  function readBare(cursor, span) {
    const joiner = cursor.joiner(span.start);
    if (!cursor.chapter && !joiner) return null;
    const number = AslRuleId.parse(cursor.text.slice(span.start, span.end));
    if (!number) return null;
    if (!number.parts.length) return readBareSection(cursor, span, number);
    const previous = previousInList(cursor, joiner, number);
    const rule = withLetter(cursor, number, previous);
    if (!rule || !cursor.fitsScheme(rule)) return null;
    const reference = cursor.withRange(span.start, span.end, rule);
    const isCitation =
      continuesList(cursor, reference, rule, previous) || isOwnRule(cursor, reference, rule);
    return isCitation && !cursor.context.isValue(reference) ? reference : null;
  }

  /**
   * The ".52" of "7.51 & .52".
   * @param {AslCursor} cursor
   * @param {ScannedReference} last
   */
  function readShort(cursor, last) {
    const { context } = cursor;
    const match = context.matchAt("listed_short", last.end);
    const base = match && cursor.previous();
    if (!match || !base?.parts.length) return null;
    const { number } = match.groups;
    const parts = [...base.parts.slice(0, -1), number.slice(1)];
    const rule = new AslRuleId(base.chapter, base.section, parts);
    const reference = cursor.withRange(match.end - number.length, match.end, rule);
    const isLikely = cursor.knows(reference.id) || context.standsAlone(reference.end);
    return isLikely && !context.hasUnit(reference.end) ? reference : null;
  }

  /**
   * The rule before a number in its list. "A7.3 to 7.309" is a list, but not "halved by A7.22 to 3.5".
   * @param {AslCursor} cursor
   * @param {GrammarMatch | null} joiner
   * @param {AslRuleId} number
   */
  function previousInList(cursor, joiner, number) {
    if (!joiner) return null;
    const previous = cursor.previous();
    return joiner.groups.span && previous?.section !== number.section ? null : previous;
  }

  /**
   * Choose a number's chapter. The book returns to its own, and players carry the last letter on.
   * @param {AslCursor} cursor
   * @param {AslRuleId} number
   * @param {AslRuleId | null} previous
   */
  function withLetter(cursor, { section, parts, suffix }, previous) {
    const letters = [cursor.chapter, previous?.chapter].flatMap((letter) => letter || []);
    const options = letters.map((letter) => new AslRuleId(letter, section, parts, suffix));
    const known = options.find(({ id }) => cursor.knows(id));
    return known ?? options.at(previous?.section === section ? -1 : 0);
  }

  /**
   * @param {AslCursor} cursor
   * @param {ScannedReference} reference
   * @param {AslRuleId} rule
   * @param {AslRuleId | null} previous
   */
  function continuesList(cursor, reference, rule, previous) {
    if (!previous) return false;
    if (rule.sectionId === previous.sectionId) return true;
    const isAlone = cursor.context.standsAlone(reference.end);
    const isPrecise = !cursor.context.grammar.lists("fractions", rule.parts[0]);
    if (cursor.knows(reference.id)) return isPrecise || isAlone;
    return isPrecise && isAlone && cursor.hasSection(rule);
  }

  /**
   * Whether a number cites a rule of the chapter that the text stands in.
   * @param {AslCursor} cursor
   * @param {ScannedReference} reference
   * @param {AslRuleId} rule
   */
  function isOwnRule(cursor, reference, rule) {
    if (rule.chapter !== cursor.chapter) return false;
    const { context } = cursor;
    const { start, end } = reference;
    const digits = rule.parts.join(".");
    const isFraction = context.grammar.lists("fractions", digits) && !reference.until;
    const isCalled = context.isCalledRule(reference);
    if (!cursor.knows(reference.id)) return isCalled && !isFraction && cursor.hasSection(rule);
    if (isCalled || (context.opensLine(start) && context.matchAt("heading_after", end)))
      return true;
    if (!isFraction) return digits.length > 1 || standsAsRulesDo(context, reference);
    const isOpened = context.opensBracket(start) || context.wordBefore(start) === "in";
    return isOpened && context.standsAlone(end);
  }

  /**
   * Whether a short number, such as 9.2, is in a range, in a list, or after a word such as "in".
   * @param {AslTextContext} context
   * @param {ScannedSpan} span
   */
  function standsAsRulesDo(context, { start, end }) {
    return Boolean(
      /[-–]\./.test(context.text.slice(start, end)) ||
        context.isAfter("weak_cues", start) ||
        context.opensBracket(start) ||
        context.matchAt("listed_number", end) ||
        (context.markBefore(start) === "," && context.matchAt("close_after", end)),
    );
  }

  /**
   * As in "(15.)" and "Section 25".
   * @param {AslCursor} cursor
   * @param {ScannedSpan} span
   * @param {AslRuleId} number
   * @returns {ScannedReference | null}
   */
  function readBareSection(cursor, { start, end }, number) {
    const { context } = cursor;
    const id = cursor.chapter + number.id;
    if (!cursor.knows(id)) return null;
    const word = context.wordBefore(start);
    const isCalled = word === "section" || (word === "rule" && context.standsAlone(end));
    const isOpened = ["see", "per"].includes(word) || context.opensBracket(start);
    return isCalled || (isOpened && context.matchAt("section_dot", end))
      ? { start, end, id }
      : null;
  }

  return { readBare, readShort };
})();
