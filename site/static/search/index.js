// The index that asl_ref/search/export.py wrote, opened for queries.
"use strict";
{
  const MOST_DECODED = 600;

  /** Numbers in base 34, lowest digit first. The last digit counts from `]`, the others from `#`. */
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

  /** One term's `documents` with its `frequencies` there, and its `holders`: those where it is more than a hint. */
  class Postings {
    constructor(packed) {
      const [heads, places] = packed.split(" ");
      const values = numbers(heads);
      Object.assign(this, { documents: [], frequencies: [], holders: [], starts: [0], packed: places });
      for (let at = 0, document = 0; at < values.length; at += 3) {
        this.documents.push((document += values[at]));
        this.frequencies.push(values[at + 1]);
        if (values[at + 2]) this.starts.push(this.starts[this.holders.push(document) - 1] + values[at + 2]);
      }
    }

    /** The term's positions in a document, in order. */
    positions(document) {
      const row = aslSite.search.countBelow(this.holders, document);
      if (this.holders[row] !== document) return [];
      this.steps ??= numbers(this.packed);
      const found = [];
      for (let n = this.starts[row], at = 0; n < this.starts[row + 1]; n++) found.push((at += this.steps[n]));
      return found;
    }
  }

  /** How many items of a sorted list are less than a value. */
  aslSite.search.countBelow = (sorted, value) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < value) low = middle + 1;
      else high = middle;
    }
    return low;
  };

  /** Documents are numbered as the catalog's `entries`. */
  aslSite.search.Index = class {
    constructor(stored, settings, catalog) {
      Object.assign(this, { settings, catalog, entries: catalog.entries, tuning: settings.tuning, size: catalog.entries.length });
      this.tokenizer = new aslSite.search.Tokenizer(settings.tokenizer);
      this.numbers = new Map(this.entries.map((entry, number) => [entry.id, number]));
      const data = (this.data = stored.documents ? stored : aslSite.search.fromFirstFormat(stored, this));
      this.documents = data.documents;
      this.isItem = this.entries.map(({ kind }) => settings.kinds.items.includes(kind));
      this.isAid = this.entries.map(({ kind }) => settings.kinds.aids.includes(kind));
      this.caseSensitive = new Set(data.thesaurus.case_sensitive);
      this.equivalents = new Map(Object.entries(data.thesaurus.equivalents));
      this.slang = new Map(Object.entries(data.thesaurus.slang));
      [this.gameTerms, this.specialTerms] = [new Set(data.game_terms), new Set(data.special_terms)];
      this.spellings = data.spellings.split("\n").sort();
      this.packed = new Map();
      data.terms.split("\n").forEach((term, n) => this.packed.set(term, data.postings[n]));
      this.decoded = new Map();
    }

    /** @returns {Postings} */
    postings(term) {
      if (this.decoded.size > MOST_DECODED) this.decoded.clear();
      if (!this.decoded.has(term)) this.decoded.set(term, new Postings(this.packed.get(term) ?? " "));
      return this.decoded.get(term);
    }

    /** How common a term is, roughly, without decoding it. 0 if no entry has it but as a hint. */
    weight(term) {
      const packed = this.packed.get(term) ?? " ";
      return packed.endsWith(" ") ? 0 : packed.length;
    }

    /** The index term that a word of a query looks for. */
    term({ form, stem }) {
      return this.caseSensitive.has(form) ? `=${form}` : stem;
    }

    /** The stems of the words that start with a prefix. */
    completions(prefix) {
      const found = new Set();
      for (let at = aslSite.search.countBelow(this.spellings, prefix); this.spellings[at]?.startsWith(prefix); at++) {
        found.add(this.tokenizer.stems(this.spellings[at]).join(" "));
      }
      return [...found];
    }

    hasFlag(number, name) {
      return Boolean(this.documents.flags[number] & this.settings.flags[name]);
    }

    /** Whether a document is a Q&A item or an erratum that still holds. */
    isRuling(number) {
      return this.isItem[number] && ["qa", "errata"].includes(this.entries[number].kind) && !this.hasFlag(number, "obsolete");
    }
  };
}
