// The list of all entries, and the text of each, loaded when first needed.
// asl_ref/publish/records.py writes the files. Packs hold them too, so their layouts must not change.
"use strict";

/**
 * data/catalog.js. Its rows are lists, which makes it less than half as large.
 * @typedef {object} CatalogFile
 * @property {[name: string, title: string][]} books
 * @property {[path: string, book: string, hasRecords: boolean][]} pages
 * @property {[id: string, label: string, kind: string, chapter: string | null, page: number,
 *   anchor?: string][]} entries `page` is a place in `pages`. A missing anchor is the id itself.
 */

/**
 * @typedef {object} CatalogEntry
 * @property {string} id
 * @property {string} label Its title, or words that stand for one.
 * @property {string} kind Such as "rule", "section", "chart" or "qa".
 * @property {string | null} chapter
 * @property {string} book
 * @property {string} url Its whole address.
 * @property {string | null} recordsFile The data file of its page's records, if that has any.
 */

/**
 * @typedef {object} Catalog
 * @property {CatalogEntry[]} entries In the books' order.
 * @property {Map<string, CatalogEntry>} byId
 * @property {Map<string, string>} books Each book's title, by its name.
 */

/**
 * A piece of a paragraph: plain words, or a citation as it is written with the id that it cites.
 * @typedef {string | [text: string, id: string]} TextRun
 */

/**
 * @typedef {object} RecordTable
 * @property {string} caption
 * @property {string[][]} rows The first is the header.
 * @property {string | null} source
 */

/**
 * One end of a link between two rules.
 * @typedef {object} RuleLink
 * @property {string} id The rule at the other end.
 * @property {string} [relation] "exception", "changes", "uses" or "see".
 * @property {string} [why]
 * @property {boolean} [implied] The book prints no citation there.
 * @property {boolean} [quoted] The reason is in the book's own words.
 * @property {string} [source] The user's source that gave the reason. Else it is model-written.
 */

/**
 * An entry's text and its relatives. The file leaves out every empty field.
 * @typedef {object} EntryRecord
 * @property {(TextRun[] | RecordTable)[]} blocks Its paragraphs and tables.
 * @property {string} [source] The user's source that the text is from. Else it is our summary.
 * @property {string} [summary] Our summary, where imported text has taken its place.
 * @property {TextRun[][]} [points] Its key points.
 * @property {string} [pointsSource] The user's source that the key points are from.
 * @property {string[]} [also] Other words by which search finds it.
 * @property {{picture: string, words: string, width: number, height: number}[]} [figures]
 * @property {string} [doubt] Why the import may have got it wrong.
 * @property {string} [page] Its page in the user's book.
 * @property {string[]} cites
 * @property {string[]} citedBy
 * @property {string[]} subRules
 * @property {RuleLink[]} [links] The reasons for `cites`.
 * @property {RuleLink[]} [backlinks] The reasons for `citedBy`.
 * @property {RuleLink[]} [changedBy]
 * @property {{term: string, usedIn: string[]}[]} [terms] The terms that it defines.
 * @property {string[]} attached The ids of the rulings, errata and notes beside it.
 * @property {number} [rulings] How many of those are rulings that still hold.
 * @property {number} [errata] How many of those are errata that still hold.
 */

/**
 * data/texts/PAGE.js: the records of one page's entries.
 * @typedef {[id: string, record: Partial<EntryRecord>][]} RecordsFile
 */

const aslCatalog = (() => {
  const { element, loadData, memoize, root } = aslSite;
  // A key such as "rout-checklist", or an item such as "perry-sez/412".
  const UNNUMBERED_ID = /^([a-z0-9-]+:)?[a-z0-9-]*[a-z-][a-z0-9-]*$|\//;

  /** @returns {Promise<Catalog>} */
  async function readCatalog() {
    const file = /** @type {CatalogFile} */ (await loadData("catalog"));
    const entries = file.entries.map(([id, label, kind, chapter, page, anchor = id]) => {
      const [path, book, hasRecords] = file.pages[page];
      const url = root + path + (anchor ? `#${anchor}` : "");
      const recordsFile = hasRecords ? `texts/${path.replace(/\.html$/, "")}` : null;
      return { id, label, kind, chapter, book, url, recordsFile };
    });
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    return { entries, byId, books: new Map(file.books) };
  }

  /** @param {string} name */
  async function readRecordsFile(name) {
    return new Map(/** @type {RecordsFile} */ (await loadData(name)));
  }

  /** The catalog. It is read only once. */
  const load = memoize(readCatalog);
  const loadRecordsFile = memoize(readRecordsFile);

  /**
   * An entry's text and relatives.
   * @param {CatalogEntry} entry
   * @returns {Promise<EntryRecord>}
   */
  async function loadRecord(entry) {
    const records = entry.recordsFile ? await loadRecordsFile(entry.recordsFile) : null;
    const emptyLists = { blocks: [], cites: [], citedBy: [], subRules: [], attached: [] };
    return { ...emptyLists, ...records?.get(entry.id) };
  }

  /**
   * The entry with an id that the site's own data named.
   * @param {Catalog} catalog
   * @param {string | undefined} id
   */
  function entryOf(catalog, id) {
    const entry = catalog.byId.get(id ?? "");
    if (!entry) throw new Error(`There is no ${id} on this site.`);
    return entry;
  }

  /**
   * The id to print before a label: "A7.9" for that rule, and "" for "rout-checklist".
   * @param {{id: string}} entry
   */
  function printedId({ id }) {
    return UNNUMBERED_ID.test(id) ? "" : id;
  }

  /**
   * A link to an entry, which shows a preview of it.
   * @param {{id: string, url: string}} entry
   * @param {Child | Child[]} text
   */
  function link(entry, text) {
    return element("a", { href: entry.url, "data-rule": entry.id }, text);
  }

  /**
   * The badge that says whose words a text is: ours, or those of one of the user's sources.
   * @param {{kind: string}} entry
   * @param {string} [source]
   */
  function originBadge(entry, source) {
    if (source) return element("span", { class: "layer imported" }, `From ${source}`);
    const words = entry.kind === "checklist" ? "Memory aid" : "Summary";
    return element("span", { class: "layer summary" }, words);
  }

  /**
   * A paragraph without its links: `["See ", ["7.9", "A7.9"]]` is "See 7.9".
   * @param {TextRun[]} runs
   */
  function plainText(runs) {
    return runs.map((run) => (typeof run === "string" ? run : run[0])).join("");
  }

  /**
   * Whether a key point is an exception to its rule.
   * @param {string} point
   */
  function isException(point) {
    return point.startsWith("Except:");
  }

  return { load, loadRecord, entryOf, printedId, link, originBadge, plainText, isException };
})();
