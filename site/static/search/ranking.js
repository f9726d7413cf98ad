// Put the hits of one branch in order: by their tier, and within it by a weighted sum of features.
// See asl_ref/search/ranking.py.
"use strict";

/** The hits of one branch of a query. */
class AslRanking {
  /** How much of a query a document has. A higher tier outranks any score. */
  static Tier = { SOME: 0, ALL: 1, PHRASE: 2, REPEATS: 3, CITES: 4, NAMED: 5 };

  /**
   * @param {Retrieval} retrieval
   * @param {number[]} hits The retrieved documents that passed the query's operators and filters.
   * @param {AslSearchIndex} index
   * @param {boolean} isQuestion
   */
  constructor(retrieval, hits, index, isQuestion) {
    this.retrieval = retrieval;
    this.hits = hits;
    this.index = index;
    /** For every document, 1 if it is a hit. */
    this.isHit = new Uint8Array(index.entryCount);
    for (const document of hits) this.isHit[document] = 1;
    /** The tier of every document. */
    this.tiers = new Uint8Array(index.entryCount);
    /** @type {Map<number, number>} The weighted sum of each candidate's features. */
    this.weightedSums = new Map();
    this.assignTiers(isQuestion);
    this.measureCandidates();
  }

  /**
   * A hit's tier, plus a fraction for its place in it. A candidate's is over a half.
   * @param {number} document
   */
  score(document) {
    const weightedSum = this.weightedSums.get(document);
    const bm25 = this.retrieval.scores[document];
    const fraction =
      weightedSum === undefined
        ? (0.5 * bm25) / (bm25 + 10)
        : 0.5 + 0.49 / (1 + Math.exp(-weightedSum / 20));
    // Rounding keeps the last bits, in which Python and the page may differ, from deciding.
    return this.tiers[document] + Math.trunc(fraction * 1e9) / 1e9;
  }

  /**
   * The phrase comes first. For a few key words or rare ones, having all of them comes next.
   * @param {boolean} isQuestion
   */
  assignTiers(isQuestion) {
    const { retrieval, isHit, tiers } = this;
    const { isItem, isPlayAid, tuning } = this.index;
    const { Tier } = AslRanking;
    const allWordsCount = !isQuestion && this.wordsAreFewOrRare();
    const withAllWords = allWordsCount
      ? retrieval.withAllWords.filter((document) => isHit[document] && !isItem[document])
      : [];
    for (const rule of withAllWords) {
      if (!isPlayAid[rule]) tiers[rule] = Tier.ALL;
    }
    const withPhrase = retrieval.withPhrase.filter((document) => isHit[document]);
    for (const document of withPhrase) {
      if (!isItem[document]) tiers[document] = Tier.PHRASE;
    }
    // For one word of slang, the rules on what it means say more than a ruling that mentions it.
    const { words, alternatives } = retrieval.expanded;
    const isSlang = words.length === 1 && alternatives.some((alternative) => alternative.isSlang);
    if (isSlang && withAllWords.length) return;
    const items = withPhrase.filter((document) => isItem[document]);
    for (const item of this.bestByBm25(items, tuning.items_in_phrase_tier))
      tiers[item] = Tier.PHRASE;
  }

  wordsAreFewOrRare() {
    const { keyWords } = this.retrieval;
    const { tuning, entryCount } = this.index;
    const maxDocuments = tuning.rare_word_share * entryCount;
    const areRare = keyWords.every((word) => word.documents.length <= maxDocuments);
    return areRare || keyWords.length <= tuning.few_words;
  }

  /** Choose the best hits by BM25 and those that rulings vote for, and measure their features. */
  measureCandidates() {
    const { retrieval, index, hits, isHit, tiers } = this;
    const { isItem, isRuling, tuning } = index;
    const matchingRulings = retrieval.withAnyWord.filter((document) => isRuling[document]);
    const voters = this.bestByBm25(matchingRulings, tuning.item_candidates);
    const votedFor = voters
      .flatMap((ruling) => index.columns.links[ruling])
      .filter((document) => isHit[document] && !isItem[document])
      .sort((one, other) => one - other);
    const ruleHits = hits.filter((document) => !isItem[document]);
    const itemHits = hits.filter((document) => isItem[document]);
    const rules = this.bestByBm25(ruleHits, tuning.rule_candidates, tiers);
    const items = this.bestByBm25(itemHits, tuning.item_candidates, tiers);
    const candidates = [...new Set([...rules, ...votedFor, ...items])];
    const extractor = new AslFeatureExtractor(retrieval, candidates, voters, index);
    const repeating = items.find(
      (item) => isRuling[item] && this.repeatsQuery(item, extractor.proximity),
    );
    if (repeating !== undefined) tiers[repeating] = AslRanking.Tier.REPEATS;
    for (const document of candidates) {
      this.weightedSums.set(document, this.weightedSum(extractor.featureGroups(document)));
    }
  }

  /** @param {RankingFeatures[]} featureGroups */
  weightedSum(featureGroups) {
    const { weights } = this.index.settings;
    let sum = 0;
    for (const features of featureGroups) {
      for (const name in features) sum += weights[name] * Number(features[name]);
    }
    return sum;
  }

  /**
   * The best few of some documents, by their tier and then BM25. Equals keep their order.
   * @param {number[]} documents
   * @param {number} count
   * @param {Uint8Array} [tiers]
   */
  bestByBm25(documents, count, tiers) {
    const { scores } = this.retrieval;
    /** @type {(one: number, other: number) => boolean} */
    const outranks = (one, other) => {
      if (tiers && tiers[one] !== tiers[other]) return tiers[one] > tiers[other];
      return scores[one] > scores[other];
    };
    // Most documents fail at once against the last of the best, which is quicker than sorting all.
    /** @type {number[]} */
    const best = [];
    for (const document of documents) {
      let place = best.length;
      while (place > 0 && outranks(document, best[place - 1])) {
        if (place < count) best[place] = best[place - 1];
        place--;
      }
      if (place < count) best[place] = document;
    }
    return best;
  }

  /**
   * @param {number} ruling
   * @param {AslProximity} proximity
   */
  repeatsQuery(ruling, proximity) {
    const { tuning } = this.index;
    return (
      this.retrieval.keyWords.length >= tuning.repeat_min_words &&
      AslRetriever.coverage(this.retrieval, ruling) >= tuning.repeat_min_coverage &&
      proximity.shareOfPairs(ruling) >= tuning.repeat_min_pairs
    );
  }
}
