// What a preview shows: the text of an entry or of a range of rules, or what an abbreviation stands for.
"use strict";
{
  const { element, link } = aslSite;
  const MOST_IN_A_RANGE = 20;
  // A cell of at most this many characters, such as odds of 3-2, stays on one line.
  const SHORT_CELL = 8;

  /** Resolves to a function that marks a book's abbreviations within an element, and gives it back. */
  async function abbreviator(book) {
    const { pattern, meanings } = new Map(await aslSite.data("abbreviations")).get(book);
    const [terms, seen] = [new RegExp(pattern, "u"), new Set()];
    function abbreviation(term) {
      // The keyboard stops at each one once.
      const tabindex = seen.has(term) ? null : 0;
      seen.add(term);
      return element("abbr", { title: meanings[term], tabindex }, term);
    }
    return function mark(node) {
      if (node instanceof Text) node.replaceWith(...node.data.split(terms).map((piece, n) => (n % 2 ? abbreviation(piece) : piece)));
      else if (!node.matches("a, abbr")) [...node.childNodes].forEach(mark);
      return node;
    };
  }

  /** A paragraph or a table of a record. Other blocks are left to the entry's own page. */
  function block(content, byId) {
    if (Array.isArray(content)) {
      return element("p", {}, content.map((run) => (typeof run === "string" ? run : link(byId.get(run[1]), run[0]))));
    }
    if (!content.rows) return null;
    const [header, ...rows] = content.rows;
    const cell = (text, tag) => element(tag, { class: text.length <= SHORT_CELL ? "short" : null }, text);
    const row = (cells, tag) => element("tr", {}, cells.map((text) => cell(text, tag)));
    const table = element(
      "table",
      {},
      element("thead", {}, row(header, "th")),
      element("tbody", {}, rows.map((cells) => row(cells, "td"))),
    );
    const scroll = element("div", { class: "scroll", tabindex: 0 }, table);
    return element("figure", { class: "table" }, element("figcaption", {}, content.caption), scroll);
  }

  /** A rule is not read without its errata, so the preview counts what stands beside it. */
  function beside(record, byId) {
    const kinds = record.attached.map((id) => byId.get(id).kind);
    const counted = Object.entries({ errata: "errata", qa: "Q&A", note: "notes" })
      .map(([kind, name]) => [name, kinds.filter((each) => each === kind).length])
      .filter(([, count]) => count)
      .map(([name, count]) => `${name} (${count})`);
    return counted.length ? element("p", { class: "notice" }, `With ${counted.join(", ")}.`) : null;
  }

  /**
   * The rules after the first that a citation covers.
   * @example restOfRange(entry, "7.35-.352", catalog) // the entries A7.351 and A7.352
   */
  function restOfRange(first, written, catalog) {
    const last = /^[a-z]?[.\s]?[\d.\s]+[a-z]?\s*[-‐-—]+\s*([a-z]?\.?\d[\d.]*[a-z]?)$/i.exec(written)?.[1];
    if (!last) return [];
    // "A7.21-22" ends at A7.22.
    const dot = first.id.includes(".") && /^\d+$/.test(last) ? "." : "";
    return new aslSite.Ids(catalog).range(`${first.id}-${dot}${last}`).filter((each) => each !== first);
  }

  /** An entry's heading, its notice of errata, its text, and where that text is from. */
  async function entryParts(entry, byId, markTerms) {
    const record = await aslSite.record(entry);
    const blocks = [...record.blocks.map((each) => block(each, byId)), ...aslSite.underText(record)].filter(Boolean).map(markTerms);
    return {
      heading: element("a", { href: entry.url }, element("b", {}, aslSite.number(entry)), " ", entry.label),
      notice: beside(record, byId),
      text: blocks.length ? blocks : [element("p", {}, "No summary.")],
      source: [blocks.length ? aslSite.layer(entry, record.source) : null, record.page && element("span", {}, `page ${record.page}`)],
    };
  }

  /** The card of a citation: its id, and its words as they are written. */
  async function ruleCard(id, written) {
    const [catalog] = await Promise.all([aslSite.catalog(), aslSite.script("static/ids.js")]);
    const entry = catalog.byId.get(id);
    if (!entry) return [element("p", {}, `There is no ${id} on this site.`)];
    const [markTerms, rest] = [await abbreviator(entry.book), restOfRange(entry, written, catalog)];
    const shown = [entry, ...rest].slice(0, MOST_IN_A_RANGE);
    const parts = await Promise.all(shown.map((each) => entryParts(each, catalog.byId, markTerms)));
    const go = element("a", { href: entry.url, class: "go" }, `Go to ${aslSite.number(entry) || "it"}`);
    const card = (title, notice, text, source) => [
      element("p", { class: "card-title" }, title),
      element("div", { class: "card-text", tabindex: 0 }, notice, text),
      element("p", { class: "card-foot" }, source, go),
    ];
    if (!rest.length) return card(parts[0].heading, parts[0].notice, parts[0].text, parts[0].source);
    const sections = parts.map(({ heading, notice, text, source }) =>
      element("section", {}, element("p", { class: "card-rule" }, heading), element("p", { class: "about" }, source), notice, text),
    );
    const left = rest.length + 1 - shown.length;
    if (left) sections.push(element("p", {}, `And ${left} more, up to ${rest.at(-1).id}.`));
    const title = element("a", { href: entry.url }, element("b", {}, `${id}–${rest.at(-1).id}`), ` ${rest.length + 1} rules`);
    return card(title, null, sections, null);
  }

  /** The first sentence that uses a term in the summary of the rule that defines it. */
  async function definingSentence(term, entry) {
    const { blocks, source, summary } = await aslSite.record(entry);
    const plain = (runs) => runs.map((run) => (typeof run === "string" ? run : run[0])).join("");
    const text = source ? (summary ?? "") : blocks.filter(Array.isArray).map(plain).join(" ");
    const sentence = text.replace(/\.\s+(?=[A-Z])/g, ".\n").split("\n").find((each) => each.split(/[^\w#]+/).includes(term));
    return sentence && element("p", { class: "card-gist" }, `${sentence} `, aslSite.layer(entry));
  }

  /** The card of an abbreviation. `meaning` is what the page says of it. */
  async function termCard(term, meaning) {
    const [glossary, { byId }] = await Promise.all([aslSite.data("glossary"), aslSite.catalog()]);
    const rows = glossary.filter((row) => row[0] === term && meaning.includes(row[1]));
    const senses = (rows.length ? rows : [[term, meaning]]).map(async ([, expansion, rule]) => {
      const entry = byId.get(rule);
      const line = element("p", { class: "card-term" }, element("b", {}, term), ` ${expansion} `, entry && link(entry, rule));
      return [line, entry && (await definingSentence(term, entry))];
    });
    return [element("div", { class: "card-text" }, (await Promise.all(senses)).flat())];
  }

  /**
   * The content of the preview of a citation or an abbreviation.
   * @param {HTMLElement} source
   * @returns {Promise<Node[]>}
   */
  aslSite.card = (source) =>
    source.dataset.rule
      ? ruleCard(source.dataset.rule, source.textContent)
      : termCard(source.textContent, source.dataset.meaning);
}
