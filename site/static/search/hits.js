// Find the hits of a whole query: retrieve each branch, apply the operators, and rank the rest.
// See asl_ref/search/hits.py.
"use strict";

/** @typedef {InstanceType<typeof aslHits.Hits>} SearchHits */

const aslHits = (() => {
  const { Tier } = AslRanking;
  const { documentsWithPhrase } = aslPhrases;

  /** The documents that answer a query. */
  class Hits {
    /**
     * @param {AslSearchIndex} index
     * @param {AslRanking[]} rankings One for each branch.
     * @param {Map<number, number>} fixedScores Those of the hits that no word found: the query has
     *   their id, or nothing but filters.
     * @param {string[]} unknownIds The ids in the query that the library lacks.
     */
    constructor(index, rankings, fixedScores, unknownIds) {
      this.index = index;
      this.rankings = rankings;
      this.retrievals = rankings.map((ranking) => ranking.retrieval);
      this.fixedScores = fixedScores;
      this.unknownIds = unknownIds;
      const isOneList = rankings.length === 1 && !fixedScores.size;
      /** All hits. */
      this.documents = isOneList
        ? rankings[0].hits
        : [...new Set([...fixedScores.keys(), ...rankings.flatMap((ranking) => ranking.hits)])];
    }

    /**
     * A hit's tier plus a fraction, in the branch that it answers best.
     * @param {number} document
     */
    score(document) {
      let best = this.fixedScores.get(document) ?? 0;
      for (const ranking of this.rankings) {
        if (ranking.isHit[document]) best = Math.max(best, ranking.score(document));
      }
      return best;
    }

    /**
     * Whether the query has a hit's id.
     * @param {number} document
     */
    isNamed(document) {
      return this.score(document) >= Tier.NAMED;
    }

    /**
     * So many hits, best first. Equals keep the library's order.
     * @param {number} count
     */
    best(count) {
      const measured = this.rankings.flatMap((ranking) => [...ranking.weightedSums.keys()]);
      let documents = [...new Set([...this.fixedScores.keys(), ...measured])];
      // Candidates are the best of their tiers, so the other hits count only further down.
      if (count > Math.min(documents.length, this.index.tuning.rule_candidates)) {
        documents = this.documents;
      }
      const scored = documents.map((document) => ({ document, score: this.score(document) }));
      scored.sort((one, other) => other.score - one.score || one.document - other.document);
      return scored.slice(0, count).map(({ document }) => document);
    }

    /** How many hits to show at first: ten, or all that have the phrase if those are few. */
    defaultLimit() {
      const { limits } = this.index.settings;
      const withPhrase = this.documents.filter((document) => this.score(document) >= Tier.PHRASE);
      if (withPhrase.length > limits.few_hits) return limits.default_hits;
      return Math.max(limits.default_hits, withPhrase.length);
    }
  }

  /**
   * Every hit of a query. For "A7.9", the best is that rule, and the rest are what cites it.
   * @param {SearchQuery} query
   * @param {DocumentTest} passesFilters
   * @param {AslExpander} expander
   * @param {AslRetriever} retriever
   */
  async function findHits(query, passesFilters, expander, retriever) {
    const { index } = expander;
    /** @param {number[]} documents */
    function allowed(documents) {
      const passing = query.filters.length ? documents.filter(passesFilters) : documents;
      const excluded = new Set(
        query.excluded.flatMap((text) =>
          documentsWithPhrase(expander.expand(text), index, passing),
        ),
      );
      return excluded.size ? passing.filter((document) => !excluded.has(document)) : passing;
    }

    /** @type {Map<number, number>} */
    const fixedScores = new Map();
    if (!query.branches.length && (query.filters.length || query.excluded.length)) {
      for (const document of index.entries.keys()) fixedScores.set(document, Tier.ALL);
    }
    const book = query.filters.find(({ name, negated }) => name === "book" && !negated)?.values[0];
    const rankings = [];
    const unknownIds = [];
    for (const branch of query.branches) {
      const named = aslNamedRules.findNamedRules(branch.text, book, index);
      const retrieval = retriever.retrieve(expander.expand(branch.text, branch.maxCompletions));
      const matching = allowed(matchingDocuments(branch, retrieval, named, expander));
      rankings.push(new AslRanking(retrieval, matching, index, query.isQuestion));
      unknownIds.push(...named.unknownIds);
      await scoreNamedRules(named, index, fixedScores);
    }
    const allowedDocuments = new Set(allowed([...fixedScores.keys()]));
    const allowedScores = [...fixedScores].filter(([document]) => allowedDocuments.has(document));
    return new Hits(index, rankings, new Map(allowedScores), unknownIds);
  }

  /**
   * The documents that have what a branch demands.
   * @param {QueryBranch} branch
   * @param {Retrieval} retrieval
   * @param {NamedRules} named
   * @param {AslExpander} expander
   */
  function matchingDocuments(branch, retrieval, named, expander) {
    // An id is one thing, even where it is two words: "D7.22 EX" is not about every example.
    const isId = named.areWholeText && /\d/.test(branch.text);
    let documents = branch.needsAllWords || isId ? retrieval.withAllWords : retrieval.withAnyWord;
    for (const phrase of branch.phrases) {
      documents = documentsWithPhrase(expander.expand(phrase), expander.index, documents);
    }
    return documents;
  }

  /**
   * Score the rules named, in the order typed. If that is all the query says, then what cites them.
   * @param {NamedRules} named
   * @param {AslSearchIndex} index
   * @param {Map<number, number>} scores It gets the scores.
   */
  async function scoreNamedRules(named, index, scores) {
    const citedIds = named.areWholeText ? [...named.ids, ...named.unknownIds] : [];
    const citing = await Promise.all(
      citedIds.map((id) => aslSearchFilters.citingDocuments(id, index)),
    );
    for (const document of citing.flat()) aslCollections.keepHighest(scores, document, Tier.CITES);
    for (const [place, id] of named.ids.entries()) {
      aslCollections.keepHighest(scores, index.documentOf(id), Tier.NAMED + 0.5 / (place + 1));
    }
  }

  return { Hits, findHits };
})();
