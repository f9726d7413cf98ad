// Choose the Q&A that match a query, as asl_ref/search/rulings.py does.
"use strict";

/**
 * A question with its answer. An item may have several. An erratum is all answer.
 * @typedef {{question: string, answer: string}} RulingExchange
 * @typedef {RulingExchange & {entry: CatalogEntry, record: EntryRecord}} ShownRuling
 */

const aslRulings = (() => {
  const ANSWER_MARKER = "A. ";

  /**
   * The ids of the Q&A items that match well enough to be shown, best first.
   * @param {Retrieval[]} retrievals
   * @param {AslSearchIndex} index
   */
  function matchingRulings(retrievals, { entries, isRuling, tuning }) {
    /** @type {Map<number, number>} */
    const bestScores = new Map();
    for (const retrieval of retrievals) {
      const { scores } = retrieval;
      const items = retrieval.withAnyWord.filter(
        (item) => isRuling[item] && entries[item].kind === "qa",
      );
      const bestScore = items.reduce((best, item) => Math.max(best, scores[item]), 0);
      for (const item of items) {
        const matchesWell =
          scores[item] >= tuning.ruling_min_score * bestScore &&
          AslRetriever.coverage(retrieval, item) >= tuning.ruling_min_coverage;
        if (matchesWell) aslCollections.keepHighest(bestScores, item, scores[item]);
      }
    }
    const scored = [...bestScores].map(([item, score]) => ({ item, score }));
    scored.sort((one, other) => other.score - one.score || one.item - other.item);
    return scored.map(({ item }) => entries[item].id);
  }

  /**
   * The questions of an item, each with the answer that follows it. There is always one.
   * @param {EntryRecord} record
   * @returns {RulingExchange[]}
   */
  function exchangesOf(record) {
    const exchanges = [];
    let unanswered = [];
    for (const block of record.blocks) {
      if (!Array.isArray(block)) continue;
      if (block[0] === ANSWER_MARKER) {
        exchanges.push({
          question: unanswered.join(" "),
          answer: aslCatalog.plainText(block.slice(1)),
        });
        unanswered = [];
      } else {
        unanswered.push(aslCatalog.plainText(block));
      }
    }
    if (unanswered.length || !exchanges.length) {
      exchanges.push({ question: "", answer: unanswered.join(" ") });
    }
    return exchanges;
  }

  /**
   * The question of an item that matches the query best, with its answer.
   * @param {CatalogEntry} entry
   * @param {AslHighlighter} highlighter
   * @returns {Promise<ShownRuling>}
   */
  async function bestExchange(entry, highlighter) {
    const record = await aslCatalog.loadRecord(entry);
    const exchanges = exchangesOf(record);
    const relevances = exchanges.map(({ question, answer }) =>
      highlighter.relevance(highlighter.matches(`${question} ${answer}`)),
    );
    const best = exchanges[relevances.indexOf(Math.max(...relevances))];
    return { entry, record, ...best };
  }

  return { ANSWER_MARKER, matchingRulings, bestExchange };
})();
