// Find the documents that hold a pattern's words, each with its BM25 score. See asl_ref/search/retrieval.py.
"use strict";
{
  const MOST_KEPT = 150;
  const kept = new WeakMap();

  /** Over all terms of a word: its `documents`, and by document its `scores`, `frequencies` and `holds`. */
  function addedUp(weights, factor, index) {
    const [frequencies, scores, holds] = [new Float64Array(index.size), new Float64Array(index.size), new Uint8Array(index.size)];
    const [documents, holders, postings] = [[], [], []];
    for (const [term, weight] of weights) {
      const own = index.postings(term);
      if (own.holders.length) postings.push(own);
      for (let n = 0; n < own.documents.length; n++) {
        if (!frequencies[own.documents[n]]) documents.push(own.documents[n]);
        frequencies[own.documents[n]] += weight * own.frequencies[n];
      }
      for (const number of own.holders) if (!holds[number]) holds[(holders[holders.length] = number)] = 1;
    }
    const rarity = Math.log(1 + (index.size - holders.length + 0.5) / (holders.length + 0.5)) * factor;
    const saturation = index.tuning.saturation * index.tuning.parts;
    for (const number of documents) scores[number] = (rarity * frequencies[number]) / (frequencies[number] + saturation);
    return { documents, holders, postings, frequencies, scores, holds, rarity };
  }

  /** A word of the query that carries meaning. While a question is typed, most of its words stay the same. */
  function keyWord(pattern, places, index) {
    const readings = places.flatMap((number) => pattern.readingsOf[number]);
    const weights = new Map();
    for (const { term, slang } of readings) {
      if (index.packed.has(term)) weights.set(term, Math.max(slang ? index.tuning.slang : 1, weights.get(term) ?? 0));
    }
    const factor = readings.some(({ first, last, term }) => last - first > 1 && index.weight(term)) ? index.tuning.word_of_term : 1;
    const [known, key] = [kept.get(index) ?? kept.set(index, new Map()).get(index), [factor, ...weights].join()];
    if (known.size > MOST_KEPT) known.clear();
    if (!known.has(key)) known.set(key, addedUp(weights, factor, index));
    return { places, readings, ...known.get(key) };
  }

  /** The `scores` of all documents, and those that hold some key words, all of them, and the phrase. */
  aslSite.search.retrieve = (pattern, index) => {
    const places = new Map();
    for (const n of pattern.keyWords) places.set(pattern.terms[n], [...(places.get(pattern.terms[n]) ?? []), n]);
    const typed = [...places.values()].map((each) => keyWord(pattern, each, index));
    const keyWords = typed.filter(({ holders }) => holders.length);
    const [scores, held] = [new Float64Array(index.size), new Uint16Array(index.size)];
    for (const { documents, holders, scores: own } of keyWords) {
      for (let n = 0; n < documents.length; n++) scores[documents[n]] += own[documents[n]];
      for (let n = 0; n < holders.length; n++) held[holders[n]]++;
    }
    const [holdingSome, holdingAll] = [[], []];
    for (let number = 0; number < index.size; number++) {
      if (held[number]) holdingSome.push(number);
      if (held[number] && held[number] === typed.length) holdingAll.push(number);
    }
    const rarity = keyWords.reduce((sum, word) => sum + word.rarity, 0);
    return { pattern, keyWords, scores, rarity, holdingSome, holdingAll, holdingPhrase: pattern.holding(holdingAll) };
  };

  /** The share of a query that a document holds, by the rarity of the words. */
  aslSite.search.coverage = (number, { keyWords, rarity }) =>
    keyWords.reduce((sum, word) => sum + word.holds[number] * word.rarity, 0) / rarity;
}
