// What a preview shows: the text of an entry or of a range of rules, or an abbreviation's meaning.
"use strict";

/**
 * data/abbreviations.js has a pair of each book's name and this.
 * @typedef {object} BookAbbreviations
 * @property {string} pattern Splitting a text by it puts the abbreviations at the odd places.
 * @property {Record<string, string>} meanings
 */

/**
 * data/glossary.js. A term with several meanings has a row for each.
 * @typedef {[term: string, expansion: string, rule: string | null][]} GlossaryFile
 */

const aslCards = (() => {
  /**
   * What a card shows of one entry.
   * @typedef {object} EntryParts
   * @property {HTMLElement} heading
   * @property {HTMLElement | null} notice How many errata, rulings and notes stand beside it.
   * @property {HTMLElement[]} text
   * @property {Child[]} origin Whose words the text is, and its page.
   */

  const { element, loadData, loadScript } = aslSite;
  const { entryOf, link, loadRecord, originBadge, printedId } = aslCatalog;
  const MOST_IN_A_RANGE = 20;
  // A cell of at most this many characters, such as odds of 3-2, stays on one line.
  const SHORT_CELL = 8;
  const ITEM_NAMES = { errata: "errata", qa: "Q&A", note: "notes" };
  // A range as it is written, such as "7.35-.352". The group is its end.
  const WRITTEN_RANGE = /^[a-z]?[.\s]?[\d.\s]+[a-z]?\s*[-‐-—]+\s*([a-z]?\.?\d[\d.]*[a-z]?)$/i;

  /**
   * Make a function that marks a book's abbreviations within an element.
   * @param {string} book
   * @returns {Promise<(node: ChildNode) => void>}
   */
  async function abbreviationMarker(book) {
    const file = /** @type {[string, BookAbbreviations][]} */ (await loadData("abbreviations"));
    const abbreviations = new Map(file).get(book);
    if (!abbreviations) throw new Error(`This site has no book ${book}.`);
    const { meanings } = abbreviations;
    const pattern = new RegExp(abbreviations.pattern, "u");
    /** @type {Set<string>} */
    const termsSeen = new Set();

    /** @param {string} term */
    function abbreviation(term) {
      // The keyboard stops at each one once.
      const tabindex = termsSeen.has(term) ? null : 0;
      termsSeen.add(term);
      return element("abbr", { title: meanings[term], tabindex }, term);
    }

    /** @param {Text} node */
    function markText(node) {
      const pieces = node.data.split(pattern);
      node.replaceWith(...pieces.map((piece, index) => (index % 2 ? abbreviation(piece) : piece)));
    }

    return function mark(node) {
      if (node instanceof Text) markText(node);
      if (node instanceof Element && !node.matches("a, abbr")) [...node.childNodes].forEach(mark);
    };
  }

  /**
   * A paragraph's words, with each citation as a link that previews.
   * @param {TextRun[]} runs
   * @param {Catalog} catalog
   */
  function linkedRuns(runs, catalog) {
    return runs.map((run) => {
      if (typeof run === "string") return run;
      const [text, id] = run;
      // The home page leads to any id, or says that there is none.
      return link(catalog.byId.get(id) ?? { id, url: `${aslSite.root}index.html#${id}` }, text);
    });
  }

  /**
   * @param {string[]} cells
   * @param {"th" | "td"} tag
   */
  function tableRow(cells, tag) {
    const elements = cells.map((text) => {
      return element(tag, { class: text.length <= SHORT_CELL ? "short" : null }, text);
    });
    return element("tr", {}, elements);
  }

  /**
   * A paragraph or a table. An old pack may hold other blocks, which show only on their own page.
   * @param {TextRun[] | RecordTable} block
   * @param {Catalog} catalog
   * @returns {HTMLElement[]}
   */
  function blockElements(block, catalog) {
    if (Array.isArray(block)) return [element("p", {}, linkedRuns(block, catalog))];
    if (!block.rows) return [];
    const [header, ...rows] = block.rows;
    const bodyRows = rows.map((cells) => tableRow(cells, "td"));
    const head = element("thead", {}, tableRow(header, "th"));
    const table = element("table", {}, head, element("tbody", {}, bodyRows));
    const caption = element("figcaption", {}, block.caption);
    const scroller = element("div", { class: "scroll", tabindex: 0 }, table);
    return [element("figure", { class: "table" }, caption, scroller)];
  }

  /**
   * What stands under a record's text: a doubt of the import, or else the key points of a summary.
   * @param {EntryRecord} record
   * @param {Catalog} catalog
   * @returns {HTMLElement[]}
   */
  function underText({ doubt, source, points = [] }, catalog) {
    if (doubt) return [element("p", { class: "notice" }, doubt)];
    if (source || !points.length) return [];
    const items = points.map((runs) => {
      const isException = aslCatalog.isException(aslCatalog.plainText(runs));
      return element("li", { class: isException ? "except" : null }, linkedRuns(runs, catalog));
    });
    return [element("ul", { class: "point-list", "aria-label": "Key points" }, items)];
  }

  /**
   * A rule is not read without its errata, so the preview counts what stands beside it.
   * @param {EntryRecord} record
   * @param {Catalog} catalog
   */
  function attachedNotice(record, catalog) {
    const items = record.attached.map((id) => entryOf(catalog, id));
    const counts = [];
    for (const [kind, name] of Object.entries(ITEM_NAMES)) {
      const count = items.filter((item) => item.kind === kind).length;
      if (count) counts.push(`${name} (${count})`);
    }
    return counts.length ? element("p", { class: "notice" }, `With ${counts.join(", ")}.`) : null;
  }

  /**
   * The rules after the first that a citation covers: for "7.35-.352", A7.351 and A7.352.
   * @param {CatalogEntry} first
   * @param {string} written
   * @param {Catalog} catalog
   */
  function restOfRange(first, written, catalog) {
    const end = WRITTEN_RANGE.exec(written)?.[1];
    if (!end) return [];
    // "A7.21-22" ends at A7.22.
    const dot = first.id.includes(".") && /^\d+$/.test(end) ? "." : "";
    const covered = new AslIdFinder(catalog).range(`${first.id}-${dot}${end}`);
    return covered.filter((entry) => entry !== first);
  }

  /**
   * @param {CatalogEntry} entry
   * @param {Catalog} catalog
   * @param {(node: ChildNode) => void} markAbbreviations
   * @returns {Promise<EntryParts>}
   */
  async function entryParts(entry, catalog, markAbbreviations) {
    const record = await loadRecord(entry);
    const text = record.blocks.flatMap((block) => blockElements(block, catalog));
    text.push(...underText(record, catalog));
    for (const block of text) markAbbreviations(block);
    const number = element("b", {}, printedId(entry));
    return {
      heading: element("a", { href: entry.url }, number, " ", entry.label),
      notice: attachedNotice(record, catalog),
      text: text.length ? text : [element("p", {}, "No summary.")],
      origin: [
        text.length > 0 && originBadge(entry, record.source),
        record.page && element("span", {}, `page ${record.page}`),
      ],
    };
  }

  /**
   * The parts of a card for a range, in which each rule is a section.
   * @param {CatalogEntry[]} entries The whole range.
   * @param {EntryParts[]} shown The parts of as many of them as are shown.
   * @returns {EntryParts}
   */
  function rangeParts(entries, shown) {
    const first = entries[0];
    const last = entries[entries.length - 1];
    const sections = shown.map(({ heading, notice, text, origin }) => {
      const title = element("p", { class: "card-rule" }, heading);
      return element("section", {}, title, element("p", { class: "about" }, origin), notice, text);
    });
    const notShown = entries.length - shown.length;
    if (notShown) sections.push(element("p", {}, `And ${notShown} more, up to ${last.id}.`));
    const ids = element("b", {}, `${first.id}–${last.id}`);
    const heading = element("a", { href: first.url }, ids, ` ${entries.length} rules`);
    return { heading, notice: null, text: sections, origin: [] };
  }

  /**
   * The card of a citation.
   * @param {string} id
   * @param {string} written The citation's own words, which may give a range.
   */
  async function ruleCard(id, written) {
    const [catalog] = await Promise.all([aslCatalog.load(), loadScript("static/ids.js")]);
    const first = catalog.byId.get(id);
    if (!first) return [element("p", {}, `There is no ${id} on this site.`)];
    const markAbbreviations = await abbreviationMarker(first.book);
    const entries = [first, ...restOfRange(first, written, catalog)];
    const shown = await Promise.all(
      entries
        .slice(0, MOST_IN_A_RANGE)
        .map((entry) => entryParts(entry, catalog, markAbbreviations)),
    );
    const parts = entries.length > 1 ? rangeParts(entries, shown) : shown[0];
    const go = element("a", { href: first.url, class: "go" }, `Go to ${printedId(first) || "it"}`);
    return [
      element("p", { class: "card-title" }, parts.heading),
      element("div", { class: "card-text", tabindex: 0 }, parts.notice, parts.text),
      element("p", { class: "card-foot" }, parts.origin, go),
    ];
  }

  /**
   * The first sentence that uses a term, in our summary of the rule that defines it.
   * @param {string} term
   * @param {CatalogEntry} entry
   */
  async function definingSentence(term, entry) {
    const { blocks, source, summary = "" } = await loadRecord(entry);
    const paragraphs = blocks.filter((block) => Array.isArray(block));
    const text = source ? summary : paragraphs.map(aslCatalog.plainText).join(" ");
    const sentences = text.replace(/\.\s+(?=[A-Z])/g, ".\n").split("\n");
    const sentence = sentences.find((words) => words.split(/[^\w#]+/).includes(term));
    return sentence && element("p", { class: "card-gist" }, `${sentence} `, originBadge(entry));
  }

  /**
   * The card of an abbreviation.
   * @param {string} term
   * @param {string} meaning What the page says of it.
   */
  async function termCard(term, meaning) {
    const [file, catalog] = await Promise.all([loadData("glossary"), aslCatalog.load()]);
    const glossary = /** @type {GlossaryFile} */ (file);
    const rows = glossary.filter(([name, words]) => name === term && meaning.includes(words));
    if (!rows.length) rows.push([term, meaning, null]);
    const senses = rows.map(async ([, expansion, rule]) => {
      const entry = catalog.byId.get(rule ?? "");
      const words = [element("b", {}, term), ` ${expansion} `, entry && link(entry, rule)];
      const sentence = entry && (await definingSentence(term, entry));
      return [element("p", { class: "card-term" }, words), sentence];
    });
    return [element("div", { class: "card-text" }, ...(await Promise.all(senses)))];
  }

  /**
   * The content of the preview of a citation or an abbreviation.
   * @param {HTMLElement} source
   * @returns {Promise<HTMLElement[]>}
   */
  function cardOf({ dataset, textContent }) {
    if (dataset.rule) return ruleCard(dataset.rule, textContent);
    return termCard(textContent, dataset.meaning ?? "");
  }

  return { cardOf };
})();
