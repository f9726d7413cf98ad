// Test documents against the filters of a query, as asl_ref/search/filters.py does.
"use strict";

/** @typedef {(document: number) => boolean} DocumentTest */

const aslSearchFilters = (() => {
  /**
   * Makes the test of one filter, given its values.
   * @typedef {(values: string[], index: AslSearchIndex) => DocumentTest | Promise<DocumentTest>}
   *   TestMaker
   */

  /**
   * A function that tells whether a document passes all of a query's filters. Several values of one
   * filter are alternatives. It fails if a value names nothing.
   * @param {SearchQuery} query
   * @param {AslSearchIndex} index
   * @returns {Promise<DocumentTest>}
   */
  async function filterTest(query, index) {
    const filters = query.filters.filter(({ values }) => values.length);
    const tests = await Promise.all(filters.map(({ name, values }) => TESTS[name](values, index)));
    return (document) => tests.every((test, place) => test(document) !== filters[place].negated);
  }

  /**
   * The documents that cite an id, and the rulings and notes that are attached to it.
   * @param {string} id
   * @param {AslSearchIndex} index
   */
  async function citingDocuments(id, index) {
    const entry = index.catalog.byId.get(id);
    // The site keeps no record of a rule that it lacks, but its index has the citations.
    if (!entry) return index.postings(index.tokenizer.stems(id).join(" ")).documents;
    const { citedBy, attached } = await aslCatalog.loadRecord(entry);
    return [...citedBy, ...attached].flatMap((citingId) => index.documentsById.get(citingId) ?? []);
  }

  /**
   * @param {string} filterName
   * @param {string} value
   * @param {string[]} choices
   */
  function checkedChoice(filterName, value, choices) {
    if (choices.includes(value)) return value;
    const listed = `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
    throw new Error(`There is no ${filterName} “${value}”. Use ${listed}.`);
  }

  /** @type {TestMaker} */
  function bookTest(values, { entries, catalog }) {
    const allBooks = [...catalog.books.keys()];
    const books = values.map((value) => checkedChoice("book", value.toLowerCase(), allBooks));
    return (document) => books.includes(entries[document].book);
  }

  /** @type {TestMaker} */
  function kindTest(values, { entries, settings }) {
    const singulars = values.map((value) => value.toLowerCase().replace(/s$/, ""));
    const kinds = singulars.map((kind) => checkedChoice("kind", kind, settings.kinds.all));
    return (document) => kinds.includes(entries[document].kind);
  }

  /** @type {TestMaker} */
  function chapterTest(values, { entries }) {
    const letters = [...new Set(entries.flatMap(({ chapter }) => chapter || []))].sort();
    const chapters = values.map((value) => checkedChoice("chapter", value.toUpperCase(), letters));
    return (document) => chapters.includes(entries[document].chapter ?? "");
  }

  /** @type {TestMaker} */
  function sectionTest(values, index) {
    const sections = values.map((value) => {
      const section = index.idFinder.find(value);
      if (section) return index.documentOf(section.id);
      throw new Error(
        `There is no ${value} on this site. Name a section or a rule, as in section:A11.`,
      );
    });
    return (document) => {
      // An item stands beside its rule, and not under it.
      if (index.isItem[document]) return sections.includes(document);
      let ancestor = document;
      while (ancestor !== aslIndexFiles.NO_DOCUMENT && !sections.includes(ancestor)) {
        ancestor = index.columns.parents[ancestor];
      }
      return ancestor !== aslIndexFiles.NO_DOCUMENT;
    };
  }

  /**
   * @param {string[]} values
   * @param {AslSearchIndex} index
   * @returns {Promise<DocumentTest>}
   */
  async function citesTest(values, index) {
    const ids = values.flatMap((value) => {
      const inRange = index.idFinder.range(value).map((entry) => entry.id);
      return inRange.length ? inRange : [index.idFinder.find(value)?.id ?? value];
    });
    const citing = await Promise.all(ids.map((id) => citingDocuments(id, index)));
    const documents = new Set(citing.flat());
    return (document) => documents.has(document);
  }

  /** @type {Record<string, TestMaker>} */
  const TESTS = {
    book: bookTest,
    kind: kindTest,
    chapter: chapterTest,
    section: sectionTest,
    cites: citesTest,
  };

  return { filterTest, citingDocuments };
})();
