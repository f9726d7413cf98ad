// From a query to its hits in order, as in asl_ref/search/ordering.py.
"use strict";
{
  const { Pattern, Ranking, Tier, retrieve } = aslSite.search;

  /** The documents that answer a query. `chosen` has the worth of those that it names, or that only its filters chose. */
  class Hits {
    constructor(rankings, chosen, unknownIds, index) {
      Object.assign(this, { rankings, chosen, unknownIds, index });
      const only = rankings.length === 1 && !chosen.size;
      this.documents = only ? rankings[0].hits : [...new Set([...chosen.keys(), ...rankings.flatMap(({ hits }) => hits)])];
    }

    worth(number) {
      return this.rankings.reduce((most, each) => (each.isHit[number] ? Math.max(most, each.worth(number)) : most), this.chosen.get(number) ?? 0);
    }

    /** So many hits, best first. Equals stand in the book's order. */
    best(count) {
      const ranked = [...new Set([...this.chosen.keys(), ...this.rankings.flatMap(({ features }) => [...features.keys()])])];
      const deep = count > Math.min(ranked.length, this.index.tuning.candidates);
      const worths = (deep ? this.documents : ranked).map((number) => [this.worth(number), number]);
      return worths.sort((a, b) => b[0] - a[0] || a[1] - b[1]).slice(0, count).map(([, number]) => number);
    }

    /** With no limit given there are ten hits, or all that hold the phrase if they are few. */
    usualCount() {
      const { usual_hits, few_hits } = this.index.settings.limits;
      const isLifted = (number) => this.chosen.get(number) >= Tier.PHRASE || this.rankings.some(({ tiers }) => tiers[number] >= Tier.PHRASE);
      const phrases = this.documents.filter(isLifted).length;
      return Math.max(usual_hits, phrases <= few_hits ? phrases : 0);
    }
  }

  function matching(branch, found, named, index) {
    const isId = named.alone && /\d/.test(branch.text);
    const holding = branch.strict || isId ? found.holdingAll : found.holdingSome;
    return branch.phrases.reduce((documents, phrase) => new Pattern(phrase, index).holding(documents), holding);
  }

  /** The rules named, in the order typed. If that is all the query says, then what cites them. */
  async function namedWorths({ entries, unknown, alone }, index) {
    const asked = alone ? [...entries.map(({ id }) => id), ...unknown] : [];
    const citing = await Promise.all(asked.map((id) => aslSite.search.citing(id, index)));
    const named = entries.map(({ id }, n) => [index.numbers.get(id), Tier.NAMED + 0.5 / (n + 1)]);
    return [...citing.flat().map((number) => [number, Tier.CITES]), ...named];
  }

  /** Resolves to every hit of a query. `admits` is the test of its filters. */
  aslSite.search.findHits = async (query, admits, index, ids) => {
    const barring = query.excluded.map((text) => new Pattern(text, index)).filter(({ words }) => words.length);
    function admitted(documents) {
      const passing = query.filters.length ? documents.filter(admits) : documents;
      const barred = new Set(barring.flatMap((pattern) => pattern.holding(passing)));
      return barred.size ? passing.filter((number) => !barred.has(number)) : passing;
    }
    const onlyFilters = !query.branches.length && (query.filters.length || query.excluded.length);
    const chosen = new Map(onlyFilters ? index.entries.map((_, number) => [number, Tier.ALL]) : []);
    const book = query.filters.find(({ name, negated }) => name === "book" && !negated)?.values[0];
    const [rankings, unknownIds] = [[], []];
    for (const branch of query.branches) {
      const named = aslSite.search.namedRules(branch.text, book, index, ids);
      const found = retrieve(new Pattern(branch.text, index, branch.mostCompletions), index);
      rankings.push(new Ranking(found, admitted(matching(branch, found, named, index)), index, query.isQuestion));
      unknownIds.push(...named.unknown);
      for (const [number, worth] of await namedWorths(named, index)) chosen.set(number, Math.max(worth, chosen.get(number) ?? 0));
    }
    return new Hits(rankings, new Map(admitted([...chosen.keys()]).map((number) => [number, chosen.get(number)])), unknownIds, index);
  };
}
