// The filters of a query, as in asl_ref/search/filters.py.
"use strict";
{
  function checked(what, value, choices) {
    if (choices.includes(value)) return value;
    throw new Error(`There is no ${what} “${value}”. Use ${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}.`);
  }

  /** The documents that cite an id, and the rulings and notes that are attached to it. */
  async function citing(typed, index) {
    const entry = index.catalog.byId.get(typed);
    // The site keeps no record of a rule that it lacks, but its index has the citations.
    if (!entry) return index.postings(index.tokenizer.stems(typed).join(" ")).holders;
    const { citedBy, attached } = await aslSite.record(entry);
    return [...citedBy, ...attached].map((id) => index.numbers.get(id));
  }

  /** For each filter, a function from its values to the test of a document's number. */
  const TESTS = {
    book(values, { entries, catalog }) {
      const books = values.map((value) => checked("book", value.toLowerCase(), [...catalog.books.keys()]));
      return (number) => books.includes(entries[number].book);
    },
    kind(values, { entries, settings }) {
      const kinds = values.map((value) => checked("kind", value.toLowerCase().replace(/s$/, ""), settings.kinds.all));
      return (number) => kinds.includes(entries[number].kind);
    },
    chapter(values, { entries }) {
      const letters = [...new Set(entries.map(({ chapter }) => chapter))].filter(Boolean).sort();
      const chapters = values.map((value) => checked("chapter", value.toUpperCase(), letters));
      return (number) => chapters.includes(entries[number].chapter);
    },
    section(values, index, ids) {
      const heads = values.map((value) => {
        if (!ids.find(value)) throw new Error(`There is no ${value} on this site. Name a section or a rule, as in section:A11.`);
        return index.numbers.get(ids.find(value).id);
      });
      const isUnder = (number) => number >= 0 && (heads.includes(number) || isUnder(index.documents.parents[number]));
      return (number) => heads.includes(number) || (!index.isItem[number] && isUnder(number));
    },
    async cites(values, index, ids) {
      const targets = values.flatMap((value) => (ids.range(value).length ? ids.range(value) : [ids.find(value) ?? { id: value }]));
      const found = new Set((await Promise.all(targets.map(({ id }) => citing(id, index)))).flat());
      return (number) => found.has(number);
    },
  };

  /** Resolves to the test of all of a query's filters. Several values of one filter are alternatives. */
  async function admits({ filters }, index, ids) {
    const given = filters.filter(({ values }) => values.length);
    const tests = await Promise.all(given.map(({ name, values }) => TESTS[name](values, index, ids)));
    return (number) => tests.every((test, n) => test(number) !== given[n].negated);
  }

  Object.assign(aslSite.search, { admits, citing });
}
