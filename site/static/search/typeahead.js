// Complete a last word that is still being typed. Only the page has this step.
"use strict";

const aslTypeahead = (() => {
  // Such a word gets only its commonest endings.
  const MAX_COMPLETIONS = 8;
  // Fewer letters could become anything, and would only shake the results.
  const MIN_LETTERS = 3;

  /**
   * Change the last branch of a query if its last word is unfinished: "close comb" becomes
   * "close comb*", and "close co" becomes "close".
   * @param {SearchQuery} query
   * @param {string} typed All that the box holds. A space at its end finishes the word.
   * @param {AslExpander} expander
   * @param {AslSpeller} speller
   */
  function completeLastWord(query, typed, expander, speller) {
    const branch = query.branches.at(-1);
    if (!branch || branch.phrases.length || !typed.endsWith(branch.text)) return;
    const { text } = branch;
    const word = speller.unknownWords(expander.expand(text)).at(-1);
    if (word?.end !== text.length) return;
    if (word.start > 0 && word.end - word.start < MIN_LETTERS) {
      branch.text = text.slice(0, word.start).trimEnd();
      branch.maxCompletions = MAX_COMPLETIONS;
    } else if (expander.index.hasCompletions(text.slice(word.start).toLowerCase())) {
      branch.text = `${text}*`;
      branch.maxCompletions = MAX_COMPLETIONS;
    }
  }

  return { completeLastWord };
})();
