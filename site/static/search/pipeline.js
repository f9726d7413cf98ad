// Run a query through the steps of search, as asl_ref/search/pipeline.py does. The hits' passages
// come later, from hit-details.js, since their texts must be loaded first.
"use strict";

/**
 * @typedef {object} SearchResult
 * @property {string} typed
 * @property {SearchQuery} query
 * @property {SearchHits} hits
 * @property {RowHit[]} rows The table rows that the query names.
 * @property {CatalogEntry[]} suggestions What the query's unknown ids may have been meant for.
 * @property {string} correction The query without its typos, if these are the hits of that.
 * @property {boolean} loosened Whether its quotes, AND or NOT left nothing, so that these are the
 *   hits of its words alone.
 */

class AslSearcher {
  /** A word of up to three letters with a star is too vague to name a row. */
  static VAGUE_WORD = /\b\w{1,3}\*/;

  /** @param {AslSearchIndex} index */
  constructor(index) {
    this.index = index;
    this.speller = new AslSpeller(index);
    this.retriever = new AslRetriever(index);
  }

  /**
   * Answer a query: for "berzerk charge", the hits of "berserk charge", and that correction.
   * @param {string} typed
   * @returns {Promise<SearchResult>}
   */
  async search(typed) {
    const { index, speller, retriever } = this;
    const expander = new AslExpander(index);
    const typedQuery = aslQuery.parseQuery(typed, index);
    aslTypeahead.completeLastWord(typedQuery, typed, expander, speller);
    const corrections = speller.findCorrections(typedQuery, expander);
    const passesFilters = await aslSearchFilters.filterTest(typedQuery, index);
    let query = AslSpeller.apply(corrections, typedQuery);
    let hits = await aslHits.findHits(query, passesFilters, expander, retriever);
    const looseQuery = hits.documents.length ? null : aslQuery.loosened(typedQuery);
    if (looseQuery) {
      query = AslSpeller.apply(corrections, looseQuery);
      hits = await aslHits.findHits(query, passesFilters, expander, retriever);
    }
    const nearest = hits.unknownIds.flatMap((id) => aslNamedRules.nearestRules(id, index.idFinder));
    const hasPhrases = query.branches.some((branch) => branch.phrases.length);
    const isCorrected = corrections.typos.size > 0 && !hasPhrases;
    return {
      typed,
      query,
      hits,
      rows: query.excluded.length ? [] : this.namedRows(query, hits, passesFilters),
      suggestions: [...new Set(nearest)],
      correction: isCorrected ? AslSpeller.replaceWords(typed, corrections.typos) : "",
      loosened: looseQuery !== null && hits.documents.length > 0,
    };
  }

  /**
   * @param {SearchQuery} query
   * @param {SearchHits} hits
   * @param {DocumentTest} passesFilters
   */
  namedRows(query, hits, passesFilters) {
    const { index } = this;
    return hits.retrievals
      .filter(({ expanded }) => !AslSearcher.VAGUE_WORD.test(expanded.text))
      .flatMap(({ expanded }) => aslTableRows.findNamedRows(expanded, index, passesFilters))
      .filter((row) => !query.isQuestion || aslTableRows.answersAQuestion(row, index))
      .slice(0, index.settings.limits.rows);
  }

  /**
   * The entry to go straight to, if the query is no more than its id, which may be two words.
   * @param {SearchResult} result
   */
  static entryNamedBy({ query, hits }) {
    const [first] = hits.best(1);
    const isBrief =
      !query.isQuestion && hits.retrievals.every(({ keyWords }) => keyWords.length <= 2);
    return isBrief && first !== undefined && hits.isNamed(first) ? hits.index.entries[first] : null;
  }
}
