// A section's id, such as B7, which also names a hex, a scenario, a tank and a breakdown number.

const aslSectionIds = (() => {
  /**
   * What may be the citation of a section.
   * @typedef {object} Candidate
   * @property {AslCursor} cursor
   * @property {AslTextContext} context
   * @property {ScannedReference} reference
   * @property {AslRuleId} section
   * @property {string} names The section's title and abbreviations, with "|" between them.
   * @property {boolean} isOffBoard Whether its number is too high for a hex.
   */

  const { boardRows, breakdownNumbers } = aslGameFacts;

  /**
   * The citation of a section, if something near says that it is one.
   * @param {AslCursor} cursor
   * @param {ScannedSpan} span
   * @param {AslRuleId} section
   */
  function readSection(cursor, { start, end }, section) {
    const { context } = cursor;
    if (context.isAfter("section_labels", start)) return null;
    const reference = cursor.withRange(start, end, section);
    const names = cursor.outline.sectionNames[reference.id] ?? "";
    const isOffBoard = Number(section.section) > boardRows;
    const candidate = { cursor, context, reference, section, names, isOffBoard };
    return isMeantAsSection(candidate) ? reference : null;
  }

  /** @param {Candidate} candidate */
  function isMeantAsSection(candidate) {
    const { cursor, context, reference, section } = candidate;
    const isCapital = context.isCapital(reference.start);
    const isCalled = ["rule", "section"].includes(context.wordBefore(reference.start));
    // "Q1" is a question.
    if (!cursor.knows(reference.id) || section.chapter === "Q") return isCalled && isCapital;
    if (context.isBefore("hex_nouns", reference.end) && !isCalled) return false;
    if (isCued(candidate)) return true;
    const tests = [isListed, isTitled, headsQuestion, spansSections, isAside];
    return isCapital && tests.some((test) => test(candidate));
  }

  /** @param {Candidate} candidate */
  function couldBeSection({ context, reference }) {
    return !context.searchBefore("not_a_section", reference.start);
  }

  /**
   * As in "see A11" and "the B7 rules".
   * @param {Candidate} candidate
   */
  function isCued(candidate) {
    const { context, reference } = candidate;
    const { start, end } = reference;
    const word = context.wordBefore(start);
    if (context.isBefore("section_nouns", end)) return true;
    if (word === "also") return Boolean(context.searchBefore("see_also", start));
    if (word === "read") return couldBeSection(candidate);
    return word === "see" ? isAdvised(candidate) : context.isAfter("section_cues", start);
  }

  /**
   * Whether the "see" before an id is advice to read it, and not a unit's sight of a hex.
   * @param {Candidate} candidate
   */
  function isAdvised(candidate) {
    const { context, reference, section, isOffBoard } = candidate;
    const { start, end } = reference;
    if (context.matchAt("scenario_title", end) && section.chapter === "A")
      return isTitled(candidate);
    if (context.searchBefore("sight", start)) return false;
    if (isOffBoard || context.wordAfter(end) === "for") return true;
    return Boolean(context.searchBefore("advice", start));
  }

  /**
   * As in "A7.7, A10.5, & B27" and "B27., B27.1".
   * @param {Candidate} candidate
   */
  function isListed({ cursor, context, reference: { start, end } }) {
    const joiner = cursor.joiner(start);
    if (joiner && cursor.last) {
      if (!cursor.last.id.includes(".") || joiner[0].includes("&")) return true;
      return !joiner.groups.span && context.standsAlone(end);
    }
    const opensList = !context.wordBefore(start) || cursor.text[end] === ".";
    return opensList && Boolean(context.matchAt("listed_rule", end));
  }

  /**
   * As in "A11 Close Combat".
   * @param {Candidate} candidate
   */
  function isTitled({ cursor, reference: { end }, names }) {
    const title = names.split(/[|(]/)[0].trim().toLowerCase();
    const following = cursor.text.slice(end, end + AslTextContext.WINDOW).replace(/^[ .:(]+/, "");
    return title !== "" && /^\p{Lu}/u.test(following) && following.toLowerCase().startsWith(title);
  }

  /**
   * As in "B27. May a unit…" at the start of a line. "A1." is more often the first answer.
   * @param {Candidate} candidate
   */
  function headsQuestion({ context, reference: { start, end }, section, isOffBoard }) {
    if (section.chapter === "A" && !isOffBoard) return false;
    const opensSentence = context.opensLine(start) && ".?!}".includes(context.markBefore(start));
    return opensSentence && Boolean(context.matchAt("question_after", end));
  }

  /**
   * Whether a range such as E4-E12 is too long for a hexside, and not called a move.
   * @param {Candidate} candidate
   */
  function spansSections(candidate) {
    const { cursor, reference, section } = candidate;
    const last = AslRuleId.parse(reference.until ?? "");
    if (!last || !cursor.knows(last.id)) return false;
    const isLong = Number(last.section) > Math.max(Number(section.section) + 1, boardRows);
    return isLong && couldBeSection(candidate);
  }

  /**
   * As in "a pillbox (B30)".
   * @param {Candidate} candidate
   */
  function isAside(candidate) {
    const { cursor, context, reference, isOffBoard } = candidate;
    const isDotted = cursor.text[reference.end] === ".";
    const end = isDotted ? reference.end + 1 : reference.end;
    if (!context.isEnclosed({ start: reference.start, end })) return false;
    if (isNamedNearby(candidate)) return true;
    const isUnlikeHex = isOffBoard && !breakdownNumbers.includes(reference.id);
    return (Boolean(cursor.chapter) || isUnlikeHex || isDotted) && couldBeSection(candidate);
  }

  /**
   * Whether the last few words hold one of the section's names, in any of its forms.
   * @param {Candidate} candidate
   */
  function isNamedNearby({ context, reference, names }) {
    const nearby = context.before(reference.start).trim().split(/\s+/).slice(-5).join(" ");
    const [namePattern] = context.grammar.patterns.section_name;
    return (names.match(new RegExp(namePattern, "g")) ?? []).some((name) => {
      const isAbbreviation = name === name.toUpperCase();
      if (isAbbreviation) return new RegExp(`\\b${name}s?\\b`).test(nearby);
      const stem = name.replace(/s$/, "").slice(0, 5);
      return name.length > 3 && new RegExp(`\\b${stem}`, "i").test(nearby);
    });
  }

  return { readSection };
})();
