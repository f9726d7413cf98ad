// The words of a query, with every other way to say each run of them, as in asl_ref/search/pattern.py.
"use strict";
{
  const LONGEST_TERM = 6;

  /**
   * An index term that stands for the query's words `first` up to, but without, `last`.
   * @typedef {{first: number, last: number, term: string, slang: boolean, parts: string[]}} Reading
   */

  /** What one run of words looks for. A word that ends in * has at most `mostCompletions` endings. */
  aslSite.search.Pattern = class {
    constructor(text, index, mostCompletions = Infinity) {
      Object.assign(this, { text, index, mostCompletions, words: index.tokenizer.words(text) });
      this.terms = this.words.map((word) => index.term(word));
      const readings = new Map();
      this.words.forEach((_, first) => {
        for (const [last, term, slang = false] of this.read(first)) {
          readings.set(`${first} ${last} ${term} ${slang}`, { first, last, term, slang, parts: term.split(" ") });
        }
      });
      /** @type {Reading[]} */
      this.readings = [...readings.values()];
      this.readingsOf = this.words.map(() => []);
      for (const reading of this.readings) for (let n = reading.first; n < reading.last; n++) this.readingsOf[n].push(reading);
      const all = [...this.words.keys()];
      const meaningful = all.filter((n) => !index.tokenizer.small.has(this.terms[n]));
      this.keyWords = meaningful.length ? meaningful : all;
    }

    /** The [last, term, slang] of each reading that starts at a word. */
    *read(first) {
      const { index, words, text } = this;
      const word = words[first];
      yield [first + 1, this.terms[first]];
      if (text[word.end] === "*") for (const term of this.completions(word)) yield [first + 1, term];
      for (let last = first + 1; last <= Math.min(first + LONGEST_TERM, words.length); last++) {
        const keys = this.keysOf(first, last);
        for (const key of keys) for (const term of index.equivalents.get(key) ?? []) yield [last, term];
        for (const key of keys) for (const term of index.slang.get(key) ?? []) yield [last, term, true];
      }
      const pair = words.slice(first, first + 2);
      const joined = pair.map((each) => each.form).join("").toLowerCase();
      if (pair[1] && /^\p{L}+$/u.test(joined) && !pair.some((each) => index.tokenizer.small.has(each.stem))) {
        yield [first + 2, index.tokenizer.stems(joined).join(" "), true];
      }
      for (const term of this.numberTerms(word.form)) yield [first + 1, term, true];
    }

    completions({ start, end }) {
      const { index, mostCompletions } = this;
      const all = index.completions(this.text.slice(start, end).toLowerCase());
      return all.length > mostCompletions ? all.sort((a, b) => index.weight(b) - index.weight(a)).slice(0, mostCompletions) : all;
    }

    /** The thesaurus's keys for a run of words. In company, case does not matter. */
    keysOf(first, last) {
      const own = this.terms.slice(first, last).join(" ");
      if (last - first === 1) return [own];
      const run = this.words.slice(first, last);
      const upper = run.map(({ form, stem }) => this.index.term({ form: form.toUpperCase(), stem }));
      return [own, run.map(({ stem }) => stem).join(" "), upper.join(" ")];
    }

    numberTerms(typed) {
      const number = /^[1-9]{3}$/.test(typed) ? [...typed].join("-") : typed;
      if (!/^\d+(?:-\d+)+$/.test(number)) return [];
      const byShape = this.index.slang.get(number.replace(/\d+/g, "0")) ?? [];
      return this.words.length === 1 ? [number, ...byShape] : [number];
    }

    /** The stem of each word of a reading. */
    stemsOf({ parts }) {
      return parts.map((part) => (part[0] === "=" ? this.index.tokenizer.stems(part.slice(1))[0] : part));
    }

    /** The [start, end] positions of the whole phrase, given each reading's positions in one text. */
    phraseSpans(positionsOf) {
      const { words } = this;
      const reached = [];
      for (const reading of this.readings) {
        const { first, last, slang, parts } = reading;
        if (slang || (first && !reached[first])) continue;
        // A sentence may end inside the phrase only where the query has one end.
        const slack = first && words[first].position - words[first - 1].position - 1;
        for (const at of positionsOf(reading)) {
          const start = first ? (reached[first].get(at) ?? (slack ? reached[first].get(at - 1) : undefined)) : at;
          if (start !== undefined) (reached[last] ??= new Map()).set(at + parts.length, start);
        }
      }
      return [...(reached[words.length] ?? [])].map(([end, start]) => [start, end]);
    }

    /** Those of some documents that hold the whole phrase. */
    holding(documents) {
      const { index } = this;
      if (this.words.length !== 1) {
        return documents.filter((number) => this.phraseSpans(({ term }) => index.postings(term).positions(number)).length);
      }
      const holds = new Uint8Array(index.size);
      for (const { term, slang } of this.readings) for (const number of slang ? [] : index.postings(term).holders) holds[number] = 1;
      return documents.filter((number) => holds[number]);
    }

    /** The places among a text's words at which a reading starts. */
    static placesIn(words, { parts }) {
      const is = (word, part) => (part[0] === "=" ? word.form === part.slice(1) : word.stem === part);
      const places = [];
      for (let at = 0; at < words.length; at++) {
        if (!is(words[at], parts[0])) continue;
        if (parts.every((part, n) => words[at + n]?.position === words[at].position + n && is(words[at + n], part))) places.push(at);
      }
      return places;
    }
  };
}
