// Parse a query: a question in prose, or key words with operators. See asl_ref/search/query.py.
"use strict";

/**
 * One side of an OR. A query without OR has one branch.
 * @typedef {object} QueryBranch
 * @property {string} text All of its words, as typed.
 * @property {string[]} phrases The phrases that a hit must have.
 * @property {boolean} needsAllWords Whether AND was typed.
 * @property {number} [maxCompletions] The most endings that a word with a star may get.
 */

/**
 * `NOT chapter:A,D` has the name "chapter" and two values, and is negated.
 * @typedef {{name: string, values: string[], negated: boolean}} QueryFilter
 */

/**
 * NOT and the filters apply to every branch. A question has one branch, and no operators.
 * @typedef {object} SearchQuery
 * @property {QueryBranch[]} branches
 * @property {string[]} excluded The words and phrases that followed NOT.
 * @property {QueryFilter[]} filters
 * @property {boolean} isQuestion
 */

const aslQuery = (() => {
  const OPERATORS = ["OR", "AND", "NOT"];
  const MIN_PROSE_WORDS = 3;
  // More words than this, all in capitals, are shouted, and no abbreviations.
  const MAX_ABBREVIATIONS_IN_A_ROW = 4;

  /**
   * Parse a query: "smoke NOT vehicle" has the branch "smoke", and excludes "vehicle".
   * @param {string} typed
   * @param {AslSearchIndex} index
   * @returns {SearchQuery}
   */
  function parseQuery(typed, index) {
    const { settings, tokenizer } = index;
    const { limits } = settings;
    checkLength(typed, limits.question_length, "Paste only the part that asks the question.");
    // A question mark in quotes is a word, the name of a counter, and opens no phrase.
    const text = typed.replace(/[“”„]/g, '"').replaceAll('"?"', " ? ");
    const query = isProse(text, settings) ? parseQuestion(text, index) : parseKeywords(text, index);
    query.branches = query.branches.filter((branch) => tokenizer.hasWords(branch.text));
    return query;
  }

  /**
   * The same words with no quotes, AND or NOT. Null if there were none to take away.
   * @param {SearchQuery} query
   * @returns {SearchQuery | null}
   */
  function loosened(query) {
    const { branches, excluded } = query;
    const isStrict = branches.some((branch) => branch.phrases.length || branch.needsAllWords);
    if (!branches.length || !(isStrict || excluded.length)) return null;
    return { ...query, excluded: [], branches: branches.map(({ text }) => plainBranch(text)) };
  }

  /**
   * @param {string} text
   * @returns {QueryBranch}
   */
  function plainBranch(text) {
    return { text, phrases: [], needsAllWords: false };
  }

  /**
   * @param {string} text
   * @param {number} maxLength
   * @param {string} advice
   */
  function checkLength(text, maxLength, advice) {
    if (text.length <= maxLength) return;
    throw new Error(
      `The query is over ${maxLength.toLocaleString("en")} characters long. ${advice}`,
    );
  }

  /**
   * Whether a text reads as a sentence: "can wire be cleared" does, and "rate of fire" does not.
   * @param {string} text
   * @param {SearchSettings} settings
   */
  function isProse(text, settings) {
    const plain = text.replace(new RegExp(settings.patterns.phrase_or_filter, "gi"), " _ ");
    const typedWords = plain.replaceAll("’", "'").match(/\w[A-Za-z0-9'.-]*/g) ?? [];
    if (typedWords.length < MIN_PROSE_WORDS) return false;
    const isShouted =
      typedWords.length > MAX_ABBREVIATIONS_IN_A_ROW && plain.toUpperCase() === plain;
    // In capitals, IF is an abbreviation and not the English word.
    const forms = typedWords.map((word) =>
      /^.[A-Z]/.test(word) && !isShouted ? word : word.toLowerCase(),
    );
    if (settings.opening_words.includes(forms[0]) || /[A-Za-z0-9)]\?/.test(plain)) return true;
    const sentenceWords = forms.filter((form) => settings.sentence_words.includes(form));
    return sentenceWords.length >= (forms.length >= settings.limits.long_text_words ? 1 : 2);
  }

  /**
   * @param {string} typed
   * @param {AslSearchIndex} index
   */
  function parseQuestion(typed, { settings }) {
    /** @type {SearchQuery} */
    const query = { branches: [], excluded: [], filters: [], isQuestion: true };
    const proseFilter = new RegExp(settings.patterns.prose_filter, "gi");
    for (const [, negation, name, quotedValue, bareValue] of typed.matchAll(proseFilter)) {
      addFilter(query, name, quotedValue ?? bareValue, negation === "NOT ");
    }
    let text = typed.replace(proseFilter, "");
    // "So" is a stop word, which takes the place of the "correct" in "it may fire, correct?".
    text = text.replace(new RegExp(settings.patterns.tag_question, "gi"), "so");
    // Stars are punctuation, but one at the very end says that the word is still being typed.
    text = text.trim().replace(/\*(?!$)/g, " ");
    query.branches.push(plainBranch(text));
    return query;
  }

  /**
   * @param {string} text
   * @param {AslSearchIndex} index
   */
  function parseKeywords(text, { settings, tokenizer }) {
    checkKeywordLimits(text, settings);
    /** @type {SearchQuery} */
    const query = { branches: [plainBranch("")], excluded: [], filters: [], isQuestion: false };
    const parts = [...text.matchAll(new RegExp(settings.patterns.keyword_part, "gi"))];
    // A query of nothing but operators, such as "OR", is a search for those words.
    const operators = parts.every(([part]) => OPERATORS.includes(part)) ? [] : OPERATORS;
    let followsNot = false;
    for (const part of parts) {
      const isOperator = operators.includes(part[0]);
      if (isOperator) addOperator(query, part[0]);
      else addOperand(query, part, followsNot, tokenizer);
      followsNot = isOperator && part[0] === "NOT";
    }
    return query;
  }

  /**
   * @param {string} text
   * @param {SearchSettings} settings
   */
  function checkKeywordLimits(text, { limits, patterns }) {
    checkLength(text, limits.keywords_length, "Use its key words, or ask in a sentence.");
    const wildcards = text.match(new RegExp(patterns.wildcard, "g")) ?? [];
    if (wildcards.length > limits.wildcards) {
      throw new Error(`The query has over ${limits.wildcards} words that end in *. Use fewer.`);
    }
  }

  /**
   * OR starts a branch, and AND changes the last. NOT only changes what follows it.
   * @param {SearchQuery} query
   * @param {string} operator
   */
  function addOperator({ branches }, operator) {
    if (operator === "OR") branches.push(plainBranch(""));
    if (operator === "AND") branches[branches.length - 1].needsAllWords = true;
  }

  /**
   * Add a filter, a phrase or a word.
   * @param {SearchQuery} query
   * @param {RegExpExecArray} part
   * @param {boolean} negated
   * @param {AslTokenizer} tokenizer
   */
  function addOperand(query, part, negated, tokenizer) {
    const [whole, filterName, quotedValue, bareValue, phrase] = part;
    const unquoted = phrase ?? whole;
    if (filterName) {
      addFilter(query, filterName, quotedValue ?? bareValue, negated);
    } else if (negated) {
      query.excluded.push(unquoted);
    } else {
      const branch = query.branches[query.branches.length - 1];
      branch.text = `${branch.text} ${unquoted}`.trim();
      if (phrase && tokenizer.hasWords(phrase)) branch.phrases.push(phrase);
    }
  }

  /**
   * Add a filter with its values, which commas separate.
   * @param {SearchQuery} query
   * @param {string} typedName
   * @param {string} typedValues
   * @param {boolean} negated
   */
  function addFilter(query, typedName, typedValues, negated) {
    const name = typedName.toLowerCase();
    const withoutPunctuation = typedValues.replace(/^[()?!]+|[()?!]+$/g, "");
    const values = withoutPunctuation.split(",").filter(Boolean);
    const earlier = query.filters.find(
      (filter) => filter.name === name && filter.negated === negated,
    );
    if (earlier) earlier.values.push(...values);
    else query.filters.push({ name, values, negated });
  }

  return { parseQuery, loosened };
})();
