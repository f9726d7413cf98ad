// What a preview shows: an entry's text, or what an abbreviation stands for.
"use strict";
{
  const { element, link } = aslSite;

  function block(content, byId) {
    if (Array.isArray(content)) {
      const run = (each) => (typeof each === "string" ? each : link(byId.get(each[1]), each[0]));
      return element("p", {}, content.map(run));
    }
    const [header, ...rows] = content.rows;
    const row = (cells, tag) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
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

  async function ruleCard(id) {
    const { byId } = await aslSite.catalog();
    const entry = byId.get(id);
    if (!entry) return [element("p", {}, `There is no ${id} on this site.`)];
    const record = await aslSite.record(entry);
    const number = aslSite.number(entry);
    const heading = element("a", { href: entry.url }, element("b", {}, number), " ", entry.label);
    const blocks = record.blocks.map((each) => block(each, byId));
    return [
      element("p", { class: "card-title" }, heading),
      beside(record, byId),
      element("div", { class: "card-text", tabindex: 0 }, blocks.length ? blocks : "No summary."),
      element(
        "p",
        { class: "card-foot" },
        blocks.length ? aslSite.layer(entry, record.source) : null,
        record.page && element("span", {}, `page ${record.page}`),
        element("a", { href: entry.url, class: "go" }, `Go to ${number || "it"}`),
      ),
    ];
  }

  async function termCard(term, meaning) {
    const [glossary, { byId }] = await Promise.all([aslSite.data("glossary"), aslSite.catalog()]);
    const rows = glossary.filter((row) => row[0] === term && meaning.includes(row[1]));
    return (rows.length ? rows : [[term, meaning]]).map(([, expansion, rule]) =>
      element(
        "p",
        { class: "card-term" },
        element("b", {}, term),
        ` ${expansion} `,
        byId.has(rule) && link(byId.get(rule), rule),
      ),
    );
  }

  aslSite.card = (source) =>
    source.dataset.rule
      ? ruleCard(source.dataset.rule)
      : termCard(source.textContent, source.dataset.meaning);
}
