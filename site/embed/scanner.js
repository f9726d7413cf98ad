// Find the citations in a text, in one pass.
//
// A pattern finds each number. Its form, the words around it and the book's outline then decide
// whether it is a citation. A false link is worse than a missed one.

/**
 * It gives the citations in a text that stands in `chapter`, if in any. The citation of an id that
 * the site lacks has no address and no title.
 * @callback CitationScan
 * @param {string} text
 * @param {string | null} [chapter]
 * @returns {(ScannedReference & {address?: string, title?: string})[]}
 */

const aslScanner = (() => {
  const { stepPrefix } = aslGameFacts;

  /**
   * @param {AslCursor} cursor
   * @param {GrammarMatch} match
   */
  function readCandidate(cursor, match) {
    const span = { start: match.index, end: match.end };
    const { letter, number, campaign } = match.groups;
    if (letter) return readLettered(cursor, span, match.groups);
    if (number) return readStep(cursor, span) ?? aslBareNumbers.readBare(cursor, span);
    return campaign ? readCampaignRule(cursor, match) : null;
  }

  /**
   * A number with its chapter's letter: "A11.19", "A.15", "A 11.19" or "B7".
   * @param {AslCursor} cursor
   * @param {ScannedSpan} span
   * @param {Record<string, string>} groups `gap` is what stands between the letter and the number.
   */
  function readLettered(cursor, span, groups) {
    const { gap } = groups;
    const rule = parseLettered(cursor, span.start, groups);
    if (!rule || cursor.context.isAfter("rule_labels", span.start)) return null;
    if (rule.parts.length) {
      const reference = cursor.withRange(span.start, span.end, rule);
      return isMeantAsRule(cursor, reference, rule, gap) ? reference : null;
    }
    if (gap) return null;
    return readBrokenId(cursor, span, rule) ?? aslSectionIds.readSection(cursor, span, rule);
  }

  /**
   * The id that a letter and a number spell, if the book could have it.
   * @param {AslCursor} cursor
   * @param {number} start
   * @param {Record<string, string>} groups
   */
  function parseLettered(cursor, start, { letter, gap, number }) {
    if (!cursor.outline.chapters.includes(letter.toUpperCase())) return null;
    // The letter may end another word: "Q&A 11.1", "U.S.7", "it's 7.2".
    if (cursor.context.searchBefore("initial", start, 3)) return null;
    const isIntroductory = gap === "." && !number.includes(".");
    const rule = AslRuleId.parse(isIntroductory ? `${letter}.${number}` : letter + number);
    return rule && cursor.fitsScheme(rule) ? rule : null;
  }

  /**
   * @param {AslCursor} cursor
   * @param {ScannedReference} reference
   * @param {AslRuleId} rule
   * @param {string | undefined} gap
   */
  function isMeantAsRule(cursor, reference, rule, gap) {
    const { context } = cursor;
    if (rule.section === null) return isIntroductoryRule(cursor, reference, rule);
    if (gap && gap !== ".") return isSpacedRule(cursor, reference, rule);
    if (cursor.knows(reference.id)) return true;
    const isPrecise = rule.parts[0].length > 1;
    // As "a7.2" and "A.7.2" are.
    const isSloppy = !context.isCapital(reference.start) || Boolean(gap);
    if (isSloppy) {
      const isLikely = isPrecise || context.isCalledRule(reference);
      return isLikely && cursor.hasSection(rule) && !context.hasUnit(reference.end);
    }
    // "L2.5" is more often a level than a rule of a chapter of which nothing is known.
    return cursor.knows(`${rule.chapter}1`) || isPrecise || context.isCued(reference);
  }

  /**
   * As in "A.15", one of the rules that open a chapter.
   * @param {AslCursor} cursor
   * @param {ScannedReference} reference
   * @param {AslRuleId} rule
   */
  function isIntroductoryRule(cursor, reference, rule) {
    const { context } = cursor;
    if (context.wordBefore(reference.start) === "table") return false;
    if (cursor.knows(reference.id)) return true;
    if (!context.isCapital(reference.start) || rule.parts[0].length > 2) return false;
    if (cursor.knows(`${rule.chapter}.1`)) return true;
    // "P.56" and "Q.1" are a page and a question.
    return !"PQ".includes(rule.chapter) && context.isCalledRule(reference);
  }

  /**
   * As in "A 11.19", where the letter could also be a word.
   * @param {AslCursor} cursor
   * @param {ScannedReference} reference
   * @param {AslRuleId} rule
   */
  function isSpacedRule(cursor, reference, rule) {
    const { context } = cursor;
    const { start, end } = reference;
    const letter = cursor.text[start];
    if (!cursor.knows(reference.id) || context.hasUnit(end)) return false;
    if (["case", "company"].includes(context.wordBefore(start))) return false;
    const [digits] = rule.parts;
    const isPrecise = digits.length > 1 && !context.grammar.lists("fractions", digits);
    if (!context.isCapital(start)) {
      return isPrecise && (letter !== "a" || context.isCalledRule(reference));
    }
    const couldBeArticle = letter === "A" && '.!?:"“'.includes(context.markBefore(start));
    return !couldBeArticle || isPrecise || context.standsAlone(end);
  }

  /**
   * An id that the end of a line cuts after its dot.
   * @param {AslCursor} cursor
   * @param {ScannedSpan} span
   * @param {AslRuleId} section
   */
  function readBrokenId(cursor, { start, end }, { chapter, section }) {
    const { context } = cursor;
    const match = context.matchAt("broken_digits", end);
    if (!match) return null;
    const { digits } = match.groups;
    const reference = cursor.withRange(start, match.end, new AslRuleId(chapter, section, [digits]));
    if (!cursor.knows(reference.id) || context.hasUnit(reference.end)) return null;
    if (digits.length > 1) return reference;
    // One digit may as well open the next sentence, or number the next item of a list.
    const following = cursor.text.slice(reference.end, reference.end + 2);
    const numbersItem = [". ", ") "].includes(following) && context.markBefore(start) !== "(";
    return context.standsAlone(reference.end) && !numbersItem ? reference : null;
  }

  /**
   * A step of the sequence of play: "ASOP 3.41A", "step 3.41A".
   * @param {AslCursor} cursor
   * @param {ScannedSpan} span
   * @returns {ScannedReference | null}
   */
  function readStep(cursor, { start, end }) {
    const { context } = cursor;
    const number = cursor.text.slice(start, end).toUpperCase();
    if (!context.grammar.match("step_number", number)) return null;
    const id = stepPrefix + number;
    const name = context.searchBefore("asop_before", start, 16)?.[0];
    // The name is part of the citation, unless a bracket opens after it.
    if (name) return { start: name.includes("(") ? start : start - name.length, end, id };
    const isListed = cursor.last?.id.startsWith(stepPrefix) && cursor.joiner(start);
    const isCalled = ["step", "steps"].includes(context.wordBefore(start));
    return /[A-Z]$/.test(number) && (isListed || isCalled) ? { start, end, id } : null;
  }

  /**
   * A rule of a campaign game: "OCG8", or "RB CG8".
   * @param {AslCursor} cursor
   * @param {GrammarMatch} match
   * @returns {ScannedReference | null}
   */
  function readCampaignRule(cursor, match) {
    const { campaigns } = cursor.outline;
    let start = match.index;
    let chapter = match.groups.campaign[0];
    if (match.groups.campaign.trim() === "CG") {
      const game = cursor.context.searchBefore("campaign_before", start, 12);
      if (!game) return null;
      start -= game[0].length;
      chapter = campaigns[game.groups.game];
    }
    // The game's name must not lie in the last citation.
    if (!Object.values(campaigns).includes(chapter) || start < (cursor.last?.end ?? 0)) return null;
    return { start, end: match.end, id: `${chapter}CG${Number(match.groups.campaign_rule)}` };
  }

  /** @param {AslCursor} cursor */
  function scan(cursor) {
    const { grammar, text } = cursor.context;
    /** @type {ScannedReference[]} */
    const references = [];
    let match = grammar.search("candidate", text);
    while (match) {
      const { gap, number } = match.groups;
      // In "chapter B 7.2" the number gets a second chance without its letter.
      let position = !gap || gap === "." ? match.end : match.end - number.length;
      let reference = readCandidate(cursor, match);
      while (reference) {
        references.push(reference);
        cursor.last = reference;
        position = reference.end;
        reference = aslBareNumbers.readShort(cursor, reference);
      }
      match = grammar.search("candidate", text, position);
    }
    return references;
  }

  /**
   * Make the scanner of a site. For "see A7.35-.353" that gives one citation, with `start` 4,
   * `end` 14, `id` "A7.35" and `until` "A7.353".
   * @param {ScannerFile} file
   * @returns {CitationScan}
   */
  function create(file) {
    const grammar = new AslGrammar(file);
    const known = new Map(file.entries.map(([id, address, title]) => [id, { address, title }]));
    const outline = { ...file, known };
    return (text, chapter = null) => {
      const cursor = new AslCursor(new AslTextContext(text, grammar), outline, chapter);
      return scan(cursor).map((reference) => ({ ...reference, ...known.get(reference.id) }));
    };
  }

  return { create };
})();
