// Turn a passage into text with marks on the words that match, and links on its citations.
"use strict";

const aslPassageViews = (() => {
  const { element } = aslSite;

  /** @typedef {SearchSpan & {entry: CatalogEntry}} CitationSpan */

  /**
   * The citations that Python found in an entry: from each as it is written to its id.
   * @param {EntryRecord} record
   */
  function citationsOf({ blocks, points = [], links = [], changedBy = [] }) {
    // The reason of a link is shown with the id at its other end.
    const idsByText = new Map([...links, ...changedBy].map(({ id }) => [id, id]));
    const paragraphs = [...blocks, ...points].filter((block) => Array.isArray(block));
    for (const run of paragraphs.flat()) {
      if (typeof run !== "string") idsByText.set(run[0], run[1]);
    }
    return idsByText;
  }

  /**
   * Where a citation stands in a text as a whole: A7.2 does not stand in "A7.21".
   * @param {string} citation
   * @param {string} text
   * @returns {SearchSpan[]}
   */
  function wholeOccurrences(citation, text) {
    const spans = [];
    for (
      let start = text.indexOf(citation);
      start >= 0;
      start = text.indexOf(citation, start + 1)
    ) {
      const end = start + citation.length;
      const continuesBefore = /[\w.]/.test(text[start - 1] ?? "");
      const continuesAfter = /^(\w|\.\d)/.test(text.slice(end, end + 2));
      if (!continuesBefore && !continuesAfter) spans.push({ start, end });
    }
    return spans;
  }

  /**
   * @param {SearchSpan} one
   * @param {SearchSpan} other
   */
  function overlap(one, other) {
    return one.start < other.end && other.start < one.end;
  }

  /**
   * Where a passage of an entry has that entry's citations, in order. Longer ones win.
   * @param {string} text
   * @param {EntryRecord} record
   * @param {Catalog} catalog
   */
  function citationSpans(text, record, catalog) {
    const longestFirst = [...citationsOf(record)].sort(
      ([one], [other]) => other.length - one.length,
    );
    /** @type {CitationSpan[]} */
    const spans = [];
    for (const [citation, id] of longestFirst) {
      const entry = catalog.byId.get(id);
      if (!entry) continue;
      for (const span of wholeOccurrences(citation, text)) {
        if (!spans.some((earlier) => overlap(earlier, span))) spans.push({ ...span, entry });
      }
    }
    return spans.sort((one, other) => one.start - other.start);
  }

  /**
   * A stretch of a text, with a `<mark>` around each highlight in it.
   * @param {string} text
   * @param {SearchSpan[]} highlights
   * @param {SearchSpan} stretch
   * @returns {Child[]}
   */
  function withMarks(text, highlights, stretch) {
    const children = [];
    let done = stretch.start;
    for (const highlight of highlights.filter((span) => overlap(span, stretch))) {
      const start = Math.max(done, highlight.start);
      const end = Math.min(stretch.end, highlight.end);
      children.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
      done = end;
    }
    return [...children, text.slice(done, stretch.end)];
  }

  /**
   * A text of an entry as strings, marks and links: "See <a>A7.9</a> on <mark>cowering</mark>".
   * @param {string} text
   * @param {SearchSpan[]} highlights
   * @param {EntryRecord} record
   * @param {Catalog} catalog
   * @returns {Child[]}
   */
  function markedText(text, highlights, record, catalog) {
    /** @type {Child[]} */
    const children = [];
    let done = 0;
    for (const citation of citationSpans(text, record, catalog)) {
      children.push(...withMarks(text, highlights, { start: done, end: citation.start }));
      children.push(aslCatalog.link(citation.entry, withMarks(text, highlights, citation)));
      done = citation.end;
    }
    return [...children, ...withMarks(text, highlights, { start: done, end: text.length })];
  }

  return { markedText };
})();
