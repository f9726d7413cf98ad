// The elements of a hit and of a table's row.
"use strict";

const aslHitViews = (() => {
  const { element } = aslSite;
  const { originBadge } = aslCatalog;
  const { markedText } = aslPassageViews;
  const MAX_SUB_RULES = 5;
  // A cell of more characters gets a line of its own.
  const MAX_SHORT_CELL = 36;
  /** @type {Record<string, string | undefined>} */
  const ITEM_LABELS = {
    errata: "Erratum",
    qa: "Q&A",
    note: "Note",
    footnote: "Footnote",
    index: "Index",
  };
  /** @type {Record<string, string | undefined>} */
  const PASSAGE_LABELS = { also: "Also covers: ", link: "Linked: " };

  /**
   * The class that gives an element its chapter's colour.
   * @param {CatalogEntry} entry
   */
  function chapterClass({ chapter }) {
    return /^[A-Z]$/.test(chapter ?? "") ? `chapter-${chapter}` : "";
  }

  /**
   * A link for each of some entries, by its id, with a separator between them.
   * @param {CatalogEntry[]} entries
   * @param {string} separator
   * @returns {Child[]}
   */
  function idLinks(entries, separator) {
    return entries.flatMap((entry) => [separator, aslCatalog.link(entry, entry.id)]).slice(1);
  }

  /**
   * Only a cell that is nothing but rules is linked: B23 among words could be a hex.
   * @param {string} text
   * @param {Catalog} catalog
   */
  function cellContent(text, catalog) {
    const ids = text.split(", ");
    if (!ids.every((id) => /\d/.test(id) && catalog.byId.has(id))) return text;
    const entries = ids.map((id) => aslCatalog.entryOf(catalog, id));
    return idLinks(entries, ", ");
  }

  /**
   * The card of a table's row that the query names.
   * @param {RowHit} row
   * @param {Catalog} catalog
   */
  function rowCard({ table, cells, columns }, catalog) {
    const entry = catalog.entries[table.document];
    const cellViews = cells.map((text, column) => {
      if (column === 0 || !text) return null;
      const askedClass = columns.includes(column) ? "asked" : "";
      const lengthClass = text.length > MAX_SHORT_CELL ? "long" : "";
      return element(
        "div",
        { class: `${askedClass} ${lengthClass}` },
        element("dt", {}, table.header[column]),
        element("dd", {}, cellContent(text, catalog)),
      );
    });
    const tableName = entry.kind === "chart" ? entry.label : `${table.caption} (${entry.id})`;
    const heading = element(
      "p",
      {},
      element("b", {}, cells[0]),
      element("a", { href: entry.url }, tableName),
      table.source && originBadge(entry, table.source),
    );
    return element(
      "div",
      { class: `row ${chapterClass(entry)}` },
      heading,
      element("dl", {}, cellViews),
    );
  }

  /**
   * A hit's heading, and an empty place for its `detailsView`.
   * @param {CatalogEntry} entry
   */
  function hitItem(entry) {
    const itemLabel = ITEM_LABELS[entry.kind] ?? "";
    const kind = entry.label.startsWith(itemLabel) ? "" : itemLabel;
    const id = element("b", {}, aslCatalog.printedId(entry) || kind);
    return element(
      "li",
      { class: chapterClass(entry) },
      element("a", { class: "hit", href: entry.url }, id, " ", entry.label),
      element("div", { class: "found" }),
    );
  }

  /**
   * @param {MarkedPassage} passage
   * @param {string | undefined} sourceOfHit A passage from another source says whose it is.
   * @param {EntryRecord} record
   * @param {Catalog} catalog
   */
  function passageView({ part, source, text, highlights }, sourceOfHit, record, catalog) {
    const isException = part === "point" && aslCatalog.isException(text);
    const label = PASSAGE_LABELS[part];
    const author = source ? ` (from ${source})` : " (model-written)";
    return element(
      "p",
      { class: `passage of-${part} ${isException ? "excepting" : ""}` },
      label && element("small", {}, label),
      markedText(text, highlights, record, catalog),
      source !== sourceOfHit && element("small", {}, author),
    );
  }

  /**
   * @param {ShownRuling} ruling
   * @param {AslHighlighter} highlighter
   */
  function rulingView({ entry, record, question, answer }, highlighter) {
    /** @param {string} text */
    const marked = (text) =>
      markedText(text, highlighter.highlights(text), record, highlighter.index.catalog);
    const source = element("a", { href: entry.url }, originBadge(entry, record.source));
    return element(
      "div",
      { class: `item ${entry.kind}` },
      element("p", { class: "about" }, element("b", {}, ITEM_LABELS[entry.kind]), source),
      question && element("p", {}, marked(question)),
      element("p", {}, question && element("b", {}, aslRulings.ANSWER_MARKER), marked(answer)),
    );
  }

  /**
   * The line that says whose words a hit shows, its page, and its sub-rules.
   * @param {HitDetails} details
   * @param {Catalog} catalog
   */
  function aboutLine({ entry, record, passages }, catalog) {
    const badge = passages.length
      ? originBadge(entry, passages[0].source)
      : element("span", { class: "layer" }, "No summary");
    const subRules = record.subRules
      .slice(0, MAX_SUB_RULES)
      .map((id) => aslCatalog.entryOf(catalog, id));
    const hasMore = record.subRules.length > MAX_SUB_RULES;
    return element(
      "p",
      { class: "about" },
      badge,
      record.page && element("span", {}, `page ${record.page}`),
      subRules.length > 0 &&
        element("span", {}, "Sub-rules: ", idLinks(subRules, ", "), hasMore && ", …"),
    );
  }

  /**
   * What stands under a hit's heading.
   * @param {HitDetails} details
   * @param {AslHighlighter} highlighter
   */
  function detailsView(details, highlighter) {
    const { entry, record, passages, rulings, errata } = details;
    const { catalog } = highlighter.index;
    // The rule's own words are read first, and then what a key point adds to them.
    const inReadingOrder = [
      ...passages.filter(({ part }) => part === "text"),
      ...passages.filter(({ part }) => part !== "text"),
    ];
    return element(
      "div",
      { class: "found" },
      inReadingOrder.map((passage) => passageView(passage, passages[0].source, record, catalog)),
      entry.kind !== "qa" && aboutLine(details, catalog),
      [...errata, ...rulings].map((ruling) => rulingView(ruling, highlighter)),
    );
  }

  return { idLinks, rowCard, hitItem, detailsView };
})();
