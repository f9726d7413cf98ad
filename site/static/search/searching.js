// Answer a query: read it, find its hits in order, and give each its passages. See asl_ref/search/searching.py.
"use strict";
{
  const { search } = aslSite;
  // A word that is still being typed gets only its commonest endings.
  const MOST_COMPLETIONS = 8;
  const excerptsOf = new WeakMap();

  /** The answer to one query: its `ranked` hits, `rows`, `nearest` entries, and the `correction` that was searched for. */
  class Answer {
    constructor(index, parts) {
      Object.assign(this, { index, ...parts, branches: parts.ranked.rankings.map(({ found }) => found) });
    }

    /** All hits, best first, each with the number of its `document`. */
    get hits() {
      return this.ranked.best(Infinity).map((document) => ({ document }));
    }

    isNamed(number) {
      return this.ranked.worth(number) >= search.Tier.NAMED;
    }

    /** The entry to go straight to, if the query is no more than its id. */
    onlyNamed() {
      const [first] = this.ranked.best(1);
      const isBrief = !this.query.isQuestion && this.branches.every(({ keyWords }) => keyWords.length <= 2);
      return isBrief && first !== undefined && this.isNamed(first) && this.index.entries[first];
    }

    /** Resolves to a hit's `record`, `passages`, `rulings` and `errata`. `place` counts from 0. */
    async describe(number, place) {
      const { index } = this;
      const highlighter = (this.highlighter ??= new search.Highlighter(this.branches, index));
      const entry = index.entries[number];
      const record = await aslSite.record(entry);
      const matching = (this.rulings ??= search.matchingRulings(this.branches, index));
      const own = entry.kind === "qa" ? [entry.id] : matching.filter((id) => record.attached.includes(id)).slice(0, index.tuning.rulings_per_hit);
      const isErratum = (id) => index.catalog.byId.get(id).kind === "errata" && index.isRuling(index.numbers.get(id));
      const read = (ids) => Promise.all(ids.map((id) => search.rulingOf(index.catalog.byId.get(id), highlighter)));
      const [rulings, errata] = await Promise.all([read(own), read(record.attached.filter(isErratum))]);
      return { record, rulings, errata, passages: entry.kind === "qa" ? [] : this.passages(number, record, place) };
    }

    best(entry, options, count) {
      const bestOf = (some) => this.highlighter.bestPassages(entry.label, some, count);
      // Rows and reasons are much to read, so a question's later hits try without them first.
      const chosen = this.query.isQuestion && count === 1 ? bestOf(options.filter(({ part }) => !search.ASIDES.includes(part))) : [];
      return chosen[0]?.highlights.length ? chosen : bestOf(options);
    }

    passages(number, record, place) {
      const { index } = this;
      const entry = index.entries[number];
      if (!excerptsOf.has(entry)) excerptsOf.set(entry, search.excerpts(record, index.isItem[number], index.settings));
      const options = excerptsOf.get(entry);
      if (!options.length) return [];
      const isFirst = place < index.tuning.detailed_hits;
      const more = this.query.isQuestion && isFirst ? index.tuning.more_passages : 0;
      const chosen = this.best(entry, options, 1 + more);
      if (this.isNamed(number)) {
        const others = chosen.filter(({ text, highlights }) => text !== options[0].text && highlights.length);
        return [{ ...options[0], highlights: [] }, ...others.slice(0, more)];
      }
      const lacksProse = options[0].part === "text" && !chosen.some(({ part }) => part === "text" || part === "summary");
      return isFirst && lacksProse ? [...chosen, this.highlighter.passage(options[0])] : chosen;
    }
  }

  search.Searcher = class {
    constructor(data, settings, catalog) {
      this.index = new search.Index(data, settings, catalog);
      this.ids = new aslSite.Ids(catalog);
    }

    /** Let the last word of a query be one that is still being typed. */
    finish(query, typed) {
      const last = query.branches.at(-1);
      if (!last || last.phrases.length || !typed.endsWith(last.text)) return;
      const text = search.finished(last.text, this.index);
      if (text !== last.text) Object.assign(last, { text, mostCompletions: MOST_COMPLETIONS });
    }

    /** @returns {Promise<Answer>} */
    async search(typed) {
      const { index, ids } = this;
      let query = search.readQuery(typed, index);
      this.finish(query, typed);
      const { all, slips } = search.mending(query, index);
      const mended = (each) => (each.phrases.length ? each : { ...each, text: search.replaced(each.text, all) });
      const admits = await search.admits(query, index, ids);
      const find = () => search.findHits({ ...query, branches: query.branches.map(mended) }, admits, index, ids);
      let hits = await find();
      const loose = !hits.documents.length && search.loosened(query);
      if (loose) (query = loose), (hits = await find());
      const isVague = ({ text }) => /\b\w{1,3}\*/.test(text);
      const patterns = query.excluded.length ? [] : hits.rankings.map(({ found }) => found.pattern).filter((each) => !isVague(each));
      const isWanted = (row) => !query.isQuestion || search.answersQuestion(row, index);
      return new Answer(index, {
        typed,
        query,
        ranked: hits,
        rows: patterns.flatMap((pattern) => search.namedRows(pattern, admits, index)).filter(isWanted).slice(0, index.settings.limits.rows),
        nearest: [...new Set(hits.unknownIds.flatMap((id) => search.nearestRules(id, ids)))],
        correction: slips.size && !query.branches.some(({ phrases }) => phrases.length) ? search.replaced(typed, slips) : "",
        loosened: Boolean(loose && hits.documents.length),
      });
    }
  };
}
