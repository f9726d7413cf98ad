// Read a query: a question in prose, or key words with operators. See asl_ref/search/query.py.
"use strict";
{
  const OPERATORS = ["OR", "AND", "NOT"];

  /**
   * @typedef {{text: string, phrases: string[], strict: boolean}} Branch One side of an OR.
   * @typedef {{name: string, values: string[], negated: boolean}} Filter
   * @typedef {{branches: Branch[], excluded: string[], filters: Filter[], isQuestion: boolean}} Query
   */

  const branchOf = (text) => ({ text, phrases: [], strict: false });

  function addFilter(query, typedName, typedValues, negated) {
    const name = typedName.toLowerCase();
    const values = typedValues.replace(/^[()?!]+|[()?!]+$/g, "").split(",").filter(Boolean);
    const earlier = query.filters.find((each) => each.name === name && each.negated === negated);
    if (earlier) earlier.values.push(...values);
    else query.filters.push({ name, values, negated });
  }

  function checkLength(text, most, advice) {
    if (text.length > most) throw new Error(`The query is over ${most.toLocaleString("en")} characters long. ${advice}`);
  }

  function isProse(text, settings) {
    const plain = text.replace(new RegExp(settings.patterns.not_prose, "gi"), " _ ");
    const typed = plain.replaceAll("’", "'").match(/\w[A-Za-z0-9'.-]*/g) ?? [];
    const shouted = typed.length > 4 && plain.toUpperCase() === plain;
    const forms = typed.map((each) => (/^.[A-Z]/.test(each) && !shouted ? each : each.toLowerCase()));
    const telling = forms.filter((form) => settings.sentence_words.includes(form)).length;
    if (forms.length < 3) return false;
    const asks = settings.opening_words.includes(forms[0]) || /[A-Za-z0-9)]\?/.test(plain);
    return asks || telling >= (forms.length >= settings.limits.long_text ? 1 : 2);
  }

  function readQuestion(typed, query, patterns) {
    const filter = new RegExp(patterns.prose_filter, "gi");
    for (const [, negated, name, quoted, bare] of typed.matchAll(filter)) addFilter(query, name, quoted ?? bare, negated === "NOT ");
    const text = typed.replace(filter, "").replace(new RegExp(patterns.tag_question, "gi"), "so");
    query.branches.push(branchOf(text.trim().replace(/\*(?!$)/g, " ")));
  }

  function readKeywords(text, query, { settings, tokenizer }) {
    const parts = [...text.matchAll(new RegExp(settings.patterns.part, "gi"))];
    const operatorsOnly = parts.every(([whole]) => OPERATORS.includes(whole));
    let negated = false;
    query.branches.push(branchOf(""));
    for (const [whole, name, quoted, bare, phrase] of parts) {
      const [operator, branch] = [operatorsOnly ? "" : whole, query.branches.at(-1)];
      if (operator === "OR") query.branches.push(branchOf(""));
      else if (OPERATORS.includes(operator)) branch.strict ||= operator === "AND";
      else if (name) addFilter(query, name, quoted ?? bare, negated);
      else if (negated) query.excluded.push(phrase ?? whole);
      else {
        branch.text = `${branch.text} ${phrase ?? whole}`.trim();
        if (phrase && tokenizer.words(phrase).length) branch.phrases.push(phrase);
      }
      negated = operator === "NOT";
    }
  }

  /** @returns {Query} */
  aslSite.search.readQuery = (typed, index) => {
    const { limits, patterns } = index.settings;
    checkLength(typed, limits.question_length, "Paste only the part that asks the question.");
    const text = typed.replace(/[“”„]/g, '"').replaceAll('"?"', " ? ");
    const query = { branches: [], excluded: [], filters: [], isQuestion: isProse(text, index.settings) };
    if (query.isQuestion) {
      readQuestion(text, query, patterns);
    } else {
      checkLength(text, limits.keywords_length, "Use its key words, or ask in a sentence.");
      const wildcards = text.match(new RegExp(patterns.wildcard, "g")) ?? [];
      if (wildcards.length > limits.wildcards) throw new Error(`The query has over ${limits.wildcards} words that end in *. Use fewer.`);
      readKeywords(text, query, index);
    }
    query.branches = query.branches.filter((branch) => index.tokenizer.words(branch.text).length);
    return query;
  };

  /** The same words with no quotes, AND or NOT. Null if there were none to take away. */
  aslSite.search.loosened = (query) => {
    const { branches, excluded } = query;
    const demands = branches.length && (excluded.length || branches.some(({ phrases, strict }) => phrases.length || strict));
    return demands ? { ...query, excluded: [], branches: branches.map(({ text }) => branchOf(text)) } : null;
  };
}
