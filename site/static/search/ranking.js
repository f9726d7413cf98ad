// Put retrieved documents in order: by their tier, and then by a weighted sum of features. See asl_ref/search/ranking.py.
"use strict";
{
  const Tier = { SOME: 0, ALL: 1, PHRASE: 2, REPEATS: 3, CITES: 4, NAMED: 5 };

  /** So many of some documents, by their tier and their BM25 score. Equals go by the book's order. */
  function best(documents, count, { scores }, tiers) {
    const merit = (number) => (tiers?.[number] ?? 0) * 1e4 + scores[number];
    const least = new Float64Array(documents.map(merit)).sort().at(-count) ?? 0;
    const good = documents.filter((number) => merit(number) >= least);
    return good.sort((a, b) => (tiers ? tiers[b] - tiers[a] : 0) || scores[b] - scores[a] || a - b).slice(0, count);
  }

  /** The tier of each document. */
  function tiersOf(found, isHit, index, isQuestion) {
    const [{ tuning, isItem, isAid, size }, words] = [index, found.keyWords];
    const tiers = new Uint8Array(size);
    const rare = words.every(({ holders }) => holders.length <= tuning.rare * size);
    const strict = !isQuestion && (rare || words.length <= tuning.strict_words);
    for (const number of strict ? found.holdingAll : []) if (isHit[number] && !isItem[number] && !isAid[number]) tiers[number] = Tier.ALL;
    const phrases = found.holdingPhrase.filter((number) => isHit[number]);
    for (const number of phrases) if (!isItem[number]) tiers[number] = Tier.PHRASE;
    const isSlang = found.pattern.words.length === 1 && found.pattern.readings.some(({ slang }) => slang);
    const hasRules = strict && found.holdingAll.some((number) => isHit[number] && !isItem[number]);
    const lifted = isSlang && hasRules ? [] : phrases.filter((number) => isItem[number]);
    for (const number of best(lifted, tuning.item_phrases, found)) tiers[number] = Tier.PHRASE;
    return tiers;
  }

  function repeats(number, found, measurer, index) {
    const { repeated_words, repeated_coverage, repeated_pairs } = index.tuning;
    return (
      index.isRuling(number) &&
      found.keyWords.length >= repeated_words &&
      aslSite.search.coverage(number, found) >= repeated_coverage &&
      measurer.shareOfPairs(number) >= repeated_pairs
    );
  }

  /** The `hits` of one branch of a query, with their `tiers`, and the `features` of the candidates. */
  class Ranking {
    constructor(found, hits, index, isQuestion) {
      const { tuning, isItem } = index;
      Object.assign(this, { found, hits, isHit: new Uint8Array(index.size), weights: index.settings.weights, features: new Map() });
      for (const number of hits) this.isHit[number] = 1;
      const tiers = (this.tiers = tiersOf(found, this.isHit, index, isQuestion));
      const similar = best(found.holdingSome.filter((number) => index.isRuling(number)), tuning.item_candidates, found);
      const voted = similar.flatMap((ruling) => index.documents.links[ruling]).filter((number) => this.isHit[number] && !isItem[number]).sort((a, b) => a - b);
      const rules = best(hits.filter((number) => !isItem[number]), tuning.candidates, found, tiers);
      const items = best(hits.filter((number) => isItem[number]), tuning.item_candidates, found, tiers);
      const candidates = [...new Set([...rules, ...voted, ...items])];
      const measurer = new aslSite.search.Measurer(found, candidates, similar, index);
      const ruling = items.find((number) => repeats(number, found, measurer, index));
      if (ruling !== undefined) tiers[ruling] = Tier.REPEATS;
      for (const number of candidates) this.features.set(number, measurer.features(number));
    }

    /** A hit's tier, and a fraction for its place in it. A candidate's is over a half. */
    worth(number) {
      const features = this.features.get(number);
      let score = features ? 0 : this.found.scores[number];
      for (const name in features) score += this.weights[name] * features[name];
      const fraction = features ? 0.5 + 0.49 / (1 + Math.exp(-score / 20)) : (0.5 * score) / (score + 10);
      return this.tiers[number] + Math.trunc(fraction * 1e9) / 1e9;
    }
  }

  Object.assign(aslSite.search, { Tier, Ranking });
}
