// Answer a query: its operators and filters, the rule that it names, and its hits in order.
"use strict";
{
  const [ALL, CITES, NAMED] = [1, 3, 4];
  const MOST_ROWS = 4;
  const PART = /(chapter|section|kind|book): ?([^\s"]+)|"([^"]*)"|([^\s"]+)/gi;
  const FILTERS = {
    chapter: (entry) => entry.chapter,
    section: (entry) => entry.id.split(/[. ]/)[0],
    kind: (entry) => entry.kind,
    book: (entry) => entry.book,
  };

  function parse(typed) {
    const parts = [...typed.replace(/[“”„]/g, '"').replaceAll('"?"', " ? ").matchAll(PART)];
    const query = { branches: [{ text: "", phrases: [] }], excluded: [], filters: [] };
    const operators = parts.some(([whole]) => !["OR", "AND", "NOT"].includes(whole));
    let negated = false;
    for (const [whole, filter, values, phrase, chunk] of parts) {
      const [branch, operator] = [query.branches.at(-1), operators && whole];
      if (operator === "OR") query.branches.push({ text: "", phrases: [] });
      else if (operator === "AND") branch.strict = true;
      else if (filter) query.filters.push([filter.toLowerCase(), values.toLowerCase().split(","), negated]);
      else if (negated && operator !== "NOT") query.excluded.push(phrase ?? chunk);
      else if (operator !== "NOT") {
        branch.text = `${branch.text} ${phrase ?? chunk}`.trim();
        if (phrase?.trim()) branch.phrases.push(phrase);
      }
      negated = operator === "NOT";
    }
    return query;
  }

  /** Each document's best hit, best first. Plain numbers sort many times faster than objects. */
  function inOrder(found, size) {
    const [best, keys] = [new Array(size), new Float64Array(found.length)];
    const worth = ({ tier, points }) => tier * 1e8 + Math.round(Math.min(points, 999) * 1e5);
    found.forEach((hit, n) => {
      if (!best[hit.document] || worth(hit) > worth(best[hit.document])) best[hit.document] = hit;
      keys[n] = (5e8 - worth(hit)) * size + hit.document;
    });
    const hits = [];
    for (const key of keys.sort()) {
      const document = key % size;
      if (best[document]) hits.push(best[document]);
      best[document] = null;
    }
    return hits;
  }

  aslSite.Searcher = class {
    constructor(data, catalog) {
      this.index = new aslSite.Index(data, catalog.entries);
      this.ids = new aslSite.Ids(catalog);
      this.documents = new Map(catalog.entries.map((entry, n) => [entry.id, n]));
    }

    /** The entries that a text is the id of, and then those that cite them. */
    async named(text) {
      const covered = /^\d+(\.\d+)+[a-z]?$/i.test(text) ? this.ids.sameNumber(text) : this.ids.range(text);
      const named = covered.length ? covered : [this.ids.find(text)].filter(Boolean);
      const records = await Promise.all(named.map(aslSite.record));
      const hit = (tier) => (id) => ({ document: this.documents.get(id), tier, points: 0, match: tier });
      const citing = records.flatMap((record) => [...record.citedBy, ...record.attached]);
      return [...named.map(({ id }) => id).map(hit(NAMED)), ...citing.map(hit(CITES))];
    }

    /** `hits` are in order. `patterns` are what to mark in them. */
    async search(typed) {
      const { index } = this;
      const { branches, excluded, filters } = parse(typed);
      const barred = excluded.map((text) => index.read(text)).filter(({ words }) => words.length);
      const admitted = (document) =>
        filters.every(([name, values, negated]) => values.includes(FILTERS[name](index.entries[document])?.toLowerCase()) !== negated) &&
        !barred.some((pattern) => index.holds(pattern, document));
      const admits = filters.length || barred.length ? admitted : () => true;
      const result = { patterns: [], rows: [], corrections: [], nearest: [] };
      let found = [];
      for (const { text, phrases, strict } of branches.filter((each) => each.text)) {
        const mended = phrases.length ? { text } : aslSite.mend(index, text, typed.endsWith(text));
        const [pattern, required] = [index.read(mended.text), phrases.map((phrase) => index.read(phrase))];
        const named = await this.named(text);
        const whole = strict || /^[a-z]?\d*\.\d+[a-z]?( ex\d*)?$/i.test(text);
        const keeps = ({ document, match }) => (match || !whole) && required.every((each) => index.holds(each, document));
        const ranked = index.rank(pattern);
        found = found.concat(named, whole || required.length ? ranked.filter(keeps) : ranked);
        result.patterns.push(pattern);
        const vague = /\b\w{1,3}\*/.test(mended.text);
        if (!phrases.length && !barred.length && !vague) result.rows.push(...aslSite.namedRows(index, pattern, admits));
        if (mended.corrected) result.corrections.push(mended.text.replace(/\*$/, ""));
        if (!named.length && /^[a-z]\d*\.\d/i.test(text)) result.nearest.push(...this.ids.nearest(text));
      }
      if (!result.patterns.length && (filters.length || barred.length)) {
        found = index.entries.map((_, document) => ({ document, tier: ALL, points: 0, match: ALL }));
      }
      result.rows.splice(MOST_ROWS);
      result.hits = inOrder(found, index.entries.length).filter(({ document }) => admits(document));
      return result;
    }
  };
}
