// The index, and the formula of asl_ref/search/ranking.py over it.
"use strict";
{
  const [SOME, ALL, PHRASE] = [0, 1, 2];
  const MOST_COMPLETIONS = 8;

  /** The numbers that asl_ref/search/export.py wrote. */
  function numbers(text) {
    const found = new Uint32Array(text.length);
    let [count, value, scale] = [0, 0, 1];
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 93) {
        value += (code - 35) * scale;
        scale *= 34;
      } else {
        found[count++] = value + (code - 93) * scale;
        value = 0;
        scale = 1;
      }
    }
    return found.subarray(0, count);
  }

  class Postings {
    constructor(packed, size) {
      const [heads, places] = packed.split(" ");
      this.heads = numbers(heads);
      this.packed = places;
      // For each document, one more than the place of its first position; 0 if it has none.
      this.starts = new Uint32Array(this.heads.length && size);
      this.counts = new Uint32Array(this.starts.length);
      for (let at = 0, document = 0, start = 1; at < this.heads.length; at += 3) {
        this.heads[at] = document += this.heads[at];
        this.counts[document] = this.heads[at + 2];
        this.starts[document] = start;
        start += this.heads[at + 2];
      }
    }

    positions(document) {
      if (!this.counts[document]) return [];
      this.gaps ??= numbers(this.packed);
      const found = [];
      for (let n = 0, at = 0; n < this.counts[document]; n++) found.push((at += this.gaps[this.starts[document] - 1 + n]));
      return found;
    }
  }

  aslSite.Index = class {
    constructor(data, entries) {
      Object.assign(this, { data, entries, weights: data.weights, words: new aslSite.Words(data) });
      this.terms = new Map();
      data.terms.split("\n").forEach((term, n) => this.terms.set(term, data.postings[n]));
      this.spellings = [...this.words.stems.keys()];
      this.decoded = new Map();
    }

    postings(term) {
      if (this.decoded.size > 400) this.decoded.clear();
      if (!this.decoded.has(term)) this.decoded.set(term, new Postings(this.terms.get(term) ?? " ", this.entries.length));
      return this.decoded.get(term);
    }

    /** How common a term is, roughly; 0 if no entry has it but as a hint. */
    size(term) {
      const packed = this.terms.get(term) ?? " ";
      return packed.endsWith(" ") ? 0 : packed.length;
    }

    /** The commonest stems of the words that start so. */
    completions(typed) {
      const prefix = typed.toLowerCase();
      // The spellings are in order.
      const { spellings } = this;
      let at = 0;
      for (let step = 1 << 20; step; step >>= 1) if (spellings[at + step - 1] < prefix) at += step;
      const sizes = new Map();
      for (; spellings[at]?.startsWith(prefix); at++) {
        const stem = this.words.stem(spellings[at]);
        if (!sizes.has(stem)) sizes.set(stem, this.size(stem));
      }
      return [...sizes].sort((a, b) => b[1] - a[1]).slice(0, MOST_COMPLETIONS).map(([stem]) => stem);
    }

    read(text) {
      return this.words.read(text, (typed) => this.completions(typed));
    }

    holds(pattern, document) {
      if (pattern.words.length === 1) {
        return pattern.readings.some(({ term, slang }) => !slang && this.postings(term).counts[document]);
      }
      return aslSite.Words.phrases(pattern, ({ term }) => this.postings(term).positions(document)).length > 0;
    }

    /** One word's frequency in each document, over all its readings, and which documents hold it. */
    matches(pattern, word) {
      const factors = new Map();
      for (const { first, last, term, slang } of pattern.readings) {
        if (first <= word && word < last) factors.set(term, Math.max(slang ? this.weights.slang : 1, factors.get(term) ?? 0));
      }
      const [frequencies, holding] = [new Float32Array(this.entries.length), new Uint8Array(this.entries.length)];
      let holders = 0;
      for (const [term, factor] of factors) {
        const { heads } = this.postings(term);
        for (let at = 0; at < heads.length; at += 3) {
          frequencies[heads[at]] += (factor * heads[at + 1]) / this.weights.parts;
          if (heads[at + 2] && !holding[heads[at]]++) holders++;
        }
      }
      return { frequencies, holding, holders };
    }

    /** A hit for each document that holds any key word: { document, tier, points, match }. */
    rank(pattern) {
      const { weights, entries, data } = this;
      const matches = pattern.keyWords.map((word) => this.matches(pattern, word));
      const [points, held] = [new Float32Array(entries.length), new Uint16Array(entries.length)];
      for (const { frequencies, holding, holders } of matches) {
        const most = Math.log(1 + (entries.length - holders + 0.5) / (holders + 0.5)) * (weights.saturation + 1);
        for (let n = 0; n < entries.length; n++) {
          if (frequencies[n]) points[n] += (most * frequencies[n]) / (frequencies[n] + weights.saturation);
          if (holding[n]) held[n]++;
        }
      }
      const { heads } = this.postings(`^${pattern.keyWords.map((word) => pattern.words[word].stem).join(" ")}`);
      for (let at = 0; at < heads.length; at += 3) points[heads[at]] *= weights.whole_title;
      const [hits, rulings] = [[], []];
      for (let document = 0; document < entries.length; document++) {
        if (!held[document]) continue;
        const hit = { document, tier: SOME, points: points[document] * data.priors[document], match: SOME };
        hits.push(hit);
        if (held[document] < matches.length) continue;
        const { kind } = entries[document];
        const attached = data.kinds.attached.includes(kind);
        if (this.holds(pattern, document)) {
          hit.tier = hit.match = PHRASE;
          if (attached) rulings.push(hit);
        } else {
          const strict = matches.length <= weights.strict_words && !data.kinds.aids.includes(kind);
          const firm = matches.every(({ frequencies }) => frequencies[document] >= weights.firm);
          hit.match = ALL;
          hit.tier = !attached && (strict || firm) ? ALL : SOME;
        }
      }
      for (const hit of rulings.sort((a, b) => b.points - a.points).slice(weights.attached_phrases)) hit.tier = SOME;
      return hits;
    }
  };
}
