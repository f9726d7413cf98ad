// The elements of a hit and of a table's row.
"use strict";
{
  const { element, link } = aslSite;
  const MOST_SUB_RULES = 5;
  const ITEMS = { errata: "Erratum", qa: "Q&A", note: "Note", footnote: "Footnote", index: "Index" };
  const OPENINGS = { also: "Also covers: ", link: "Linked: " };
  const colour = (entry) => (/^[A-Z]$/.test(entry.chapter) ? `chapter-${entry.chapter}` : "");

  /** A row of a table that the query names. */
  function rowCard({ table, cells, columns }, { entries, catalog: { byId } }) {
    const entry = entries[table.document];
    // Only a cell that is nothing but rules is linked: B23 alone could be a hex.
    const linked = (text) => {
      const ids = text.split(", ");
      if (!ids.every((id) => /\d/.test(id) && byId.has(id))) return text;
      return ids.flatMap((id) => [", ", link(byId.get(id), id)]).slice(1);
    };
    const cell = (text, n) =>
      element(
        "div",
        { class: `${columns.includes(n) ? "asked" : ""} ${text.length > 36 ? "long" : ""}` },
        element("dt", {}, table.header[n]),
        element("dd", {}, linked(text)),
      );
    const place = element("a", { href: entry.url }, entry.kind === "chart" ? entry.label : `${table.caption} (${entry.id})`);
    return element(
      "div",
      { class: `row ${colour(entry)}` },
      element("p", {}, element("b", {}, cells[0]), place, table.source && aslSite.layer(entry, table.source)),
      element("dl", {}, cells.map((text, n) => n > 0 && text && cell(text, n))),
    );
  }

  /** A hit's heading, and an empty place for what `hitDetails` gives. */
  function hitItem(entry) {
    const kind = entry.label.startsWith(ITEMS[entry.kind]) ? "" : ITEMS[entry.kind];
    const name = [element("b", {}, aslSite.number(entry) || kind), " ", entry.label];
    return element("li", { class: colour(entry) }, element("a", { class: "hit", href: entry.url }, name), element("div", { class: "found" }));
  }

  /** Where a text has the citations that Python found in its record: [start, end, entry]. */
  function citationsIn(text, { blocks, points = [], links = [], changedBy = [] }, byId) {
    const runs = [...blocks, ...points].filter(Array.isArray).flat().filter(Array.isArray);
    const targets = new Map([...[...links, ...changedBy].map(({ id }) => [id, id]), ...runs]);
    const found = [];
    for (const [written, id] of [...targets].sort((a, b) => b[0].length - a[0].length)) {
      for (let at = text.indexOf(written); at >= 0 && byId.has(id); at = text.indexOf(written, at + 1)) {
        const end = at + written.length;
        const isWhole = !/[\w.]/.test(text[at - 1] ?? "") && !/^(\w|\.\d)/.test(text.slice(end, end + 2));
        if (isWhole && !found.some(([from, to]) => from < end && at < to)) found.push([at, end, byId.get(id)]);
      }
    }
    return found.sort((a, b) => a[0] - b[0]);
  }

  /** A passage as texts, marks and links. */
  function marked({ text, highlights }, record, byId) {
    function between(from, to) {
      const parts = [];
      for (const [start, end] of highlights.filter(([start, end]) => start < to && end > from)) {
        parts.push(text.slice(from, Math.max(from, start)), element("mark", {}, text.slice(Math.max(from, start), (from = Math.min(to, end)))));
      }
      return [...parts, text.slice(from, to)];
    }
    let at = 0;
    const parts = citationsIn(text, record, byId).flatMap(([start, end, entry]) => [...between(at, start), link(entry, between(start, (at = end)))]);
    return [...parts, ...between(at, text.length)];
  }

  function passageView(passage, usualSource, record, byId) {
    const { part, source, text } = passage;
    const isException = part === "point" && aslSite.isException(text);
    const whose = source !== usualSource && element("small", {}, source ? ` (from ${source})` : " (model-written)");
    const opening = OPENINGS[part] && element("small", {}, OPENINGS[part]);
    return element("p", { class: `passage of-${part} ${isException ? "excepting" : ""}` }, opening, marked(passage, record, byId), whose);
  }

  function rulingView({ entry, record, question, answer }, { highlighter, index }) {
    const words = (text) => marked(highlighter.passage({ text }), record, index.catalog.byId);
    const source = element("a", { href: entry.url }, aslSite.layer(entry, record.source));
    return element(
      "div",
      { class: `item ${entry.kind}` },
      element("p", { class: "about" }, element("b", {}, ITEMS[entry.kind]), source),
      question && element("p", {}, words(question)),
      element("p", {}, question && element("b", {}, "A. "), words(answer)),
    );
  }

  /** What stands under a hit's heading, given what `Answer.describe` found. */
  function hitDetails(entry, { record, passages, rulings, errata }, answer) {
    const { byId } = answer.index.catalog;
    const source = passages.length ? passages[0].source : record.source;
    // The rule's own words are read first, and then what a key point adds to them.
    const inOrder = [...passages].sort((a, b) => (a.part !== "text") - (b.part !== "text"));
    const below = record.subRules.slice(0, MOST_SUB_RULES).flatMap((id) => [", ", link(byId.get(id), id)]).slice(1);
    const about = [
      passages.length ? aslSite.layer(entry, source) : element("span", { class: "layer" }, "No summary"),
      record.page && element("span", {}, `page ${record.page}`),
      below.length > 0 && element("span", {}, "Sub-rules: ", below, record.subRules[MOST_SUB_RULES] ? ", …" : ""),
    ];
    return [
      ...inOrder.map((passage) => passageView(passage, source, record, byId)),
      entry.kind !== "qa" && element("p", { class: "about" }, about),
      ...[...errata, ...rulings].map((ruling) => rulingView(ruling, answer)),
    ];
  }

  Object.assign(aslSite.search, { rowCard, hitItem, hitDetails });
}
