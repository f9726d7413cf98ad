// Find where an expanded text stands as a phrase, as asl_ref/search/phrases.py does.
"use strict";

/**
 * A stretch of a text from `start` up to, but without, `end`: in positions, or in characters.
 * @typedef {{start: number, end: number}} SearchSpan
 */

const aslPhrases = (() => {
  /**
   * For each count of the phrase's words that was matched: from where a match ends to its start.
   * @typedef {(Map<number, number> | undefined)[]} PartialMatches
   */

  /**
   * The positions at which the phrase stands in one text.
   * @param {ExpandedText} expanded
   * @param {(alternative: TermAlternative) => number[]} positionsOf Those of a term in that text.
   * @returns {SearchSpan[]}
   */
  function phraseSpans(expanded, positionsOf) {
    /** @type {PartialMatches} */
    const matches = [];
    for (const alternative of expanded.alternatives) {
      const isReached = alternative.start === 0 || matches[alternative.start] !== undefined;
      if (alternative.isSlang || !isReached) continue;
      const maySkipSentenceEnd = followsSentenceEnd(expanded, alternative.start);
      extendMatches(matches, alternative, positionsOf(alternative), maySkipSentenceEnd);
    }
    const whole = matches[expanded.words.length] ?? [];
    return [...whole].map(([end, start]) => ({ start, end }));
  }

  /**
   * Add the matches that an alternative starts or continues.
   * @param {PartialMatches} matches
   * @param {TermAlternative} alternative
   * @param {number[]} positions Where its term stands.
   * @param {boolean} maySkipSentenceEnd
   */
  function extendMatches(matches, alternative, positions, maySkipSentenceEnd) {
    const earlier = matches[alternative.start];
    for (const position of positions) {
      const start = earlier ? startOfMatch(earlier, position, maySkipSentenceEnd) : position;
      if (start === undefined) continue;
      const longer = matches[alternative.end] ?? new Map();
      longer.set(position + alternative.parts.length, start);
      matches[alternative.end] = longer;
    }
  }

  /**
   * @param {ExpandedText} expanded
   * @param {number} wordNumber
   */
  function followsSentenceEnd({ words }, wordNumber) {
    return wordNumber > 0 && words[wordNumber].position > words[wordNumber - 1].position + 1;
  }

  /**
   * The start of the earlier match that a word at a position continues, if there is one. A sentence
   * may end inside the phrase only where one ends in the query.
   * @param {Map<number, number>} earlier
   * @param {number} position
   * @param {boolean} maySkipSentenceEnd
   */
  function startOfMatch(earlier, position, maySkipSentenceEnd) {
    return earlier.get(position) ?? (maySkipSentenceEnd ? earlier.get(position - 1) : undefined);
  }

  /**
   * Those of some documents that have the phrase.
   * @param {ExpandedText} expanded
   * @param {AslSearchIndex} index
   * @param {number[]} among
   */
  function documentsWithPhrase(expanded, index, among) {
    if (!expanded.words.length) return [];
    const documents = documentsWithEveryWord(expanded, index, among);
    if (expanded.words.length === 1) return documents;
    return documents.filter(
      (document) =>
        phraseSpans(expanded, ({ term }) => index.postings(term).positions(document)).length > 0,
    );
  }

  /**
   * The documents that have an alternative for each word. Only these can have the phrase.
   * @param {ExpandedText} expanded
   * @param {AslSearchIndex} index
   * @param {number[]} among
   */
  function documentsWithEveryWord(expanded, index, among) {
    let documents = among;
    for (const alternatives of expanded.alternativesOfWord) {
      if (!documents.length) break;
      const hasWord = new Uint8Array(index.entryCount);
      for (const { term } of alternatives.filter((alternative) => !alternative.isSlang)) {
        for (const document of index.postings(term).documents) hasWord[document] = 1;
      }
      documents = documents.filter((document) => hasWord[document]);
    }
    return documents;
  }

  return { phraseSpans, documentsWithPhrase };
})();
