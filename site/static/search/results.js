// Show a search's rows and hits. Each hit's passage follows when its text has been loaded.
"use strict";
{
  const { element, link } = aslSite;
  const [FIRST, USUAL, MORE, FEW, MOST_SUB_RULES] = [5, 10, 20, 40, 5];
  const SETTLING = 300;
  const [PHRASE, NAMED] = [2, 4];
  const ITEMS = { errata: "Erratum", qa: "Q&A", note: "Note", footnote: "Footnote", index: "Index" };
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const colour = (entry) => (/^[A-Z]$/.test(entry.chapter) ? `chapter-${entry.chapter}` : "");

  function rowCard({ table, cells, columns }, { index: { entries }, documents }) {
    const entry = entries[table.document];
    // Only a cell that is nothing but rules is linked: B23 alone could be a hex.
    const linked = (text) => {
      const ids = text.split(", ");
      if (!ids.every((id) => /\d/.test(id) && documents.has(id))) return text;
      return ids.flatMap((id) => [", ", link(entries[documents.get(id)], id)]).slice(1);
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

  async function described(entry, patterns, searcher) {
    const record = await aslSite.record(entry);
    const { origin, parts } = aslSite.passage(entry, record, patterns, searcher.index.words);
    const below = record.subRules.map((id) => searcher.index.entries[searcher.documents.get(id)]);
    const links = below.slice(0, MOST_SUB_RULES).flatMap((each) => [", ", link(each, each.id)]).slice(1);
    const layer = parts.length ? aslSite.layer(entry, origin) : element("span", { class: "layer" }, "No summary");
    const subRules = links.length > 0 && element("span", {}, "Sub-rules: ", links, below[MOST_SUB_RULES] ? ", …" : "");
    return [
      element("p", { class: "passage" }, parts),
      element("p", { class: "about" }, layer, record.page && element("span", {}, `page ${record.page}`), subRules),
    ];
  }

  /** Give an element a child for each key. Those that it has are left alone, which saves their layout. */
  function sync(parent, keys, make) {
    const held = new Map([...parent.children].map((child) => [child.dataset.key, child]));
    for (const [key, child] of held) if (!keys.includes(key)) child.remove();
    keys.forEach((key, n) => {
      const child = held.get(key) ?? make(key, n);
      if (!held.has(key)) child.dataset.key = key;
      if (parent.children[n] !== child) parent.insertBefore(child, parent.children[n] ?? null);
    });
  }

  function hitItem(entry) {
    const kind = entry.label.startsWith(ITEMS[entry.kind]) ? "" : ITEMS[entry.kind];
    const name = [element("b", {}, aslSite.number(entry) || kind), " ", entry.label];
    return element("li", { class: colour(entry) }, element("a", { class: "hit", href: entry.url }, name), element("div"));
  }

  /** The results of one search box. `ask` starts another query. */
  aslSite.Results = class {
    constructor(searcher, ask) {
      Object.assign(this, { searcher, ask, entries: searcher.index.entries });
      this.chips = element("p", { class: "chips" });
      this.notice = element("p", { class: "notice", hidden: "" });
      this.rows = element("div");
      this.list = element("ol", { class: "hits" });
      this.more = element("button", { class: "button", type: "button", hidden: "" }, "More hits");
      this.more.onclick = () => this.extend(this.list.children.length + MORE);
      this.parts = [this.chips, this.notice, this.rows, this.list, this.more];
    }

    /** The answer to a query, whose last filter may be the chapter that a button chose. */
    async find(typed) {
      const [filter = "", letter = ""] = /(?<!NOT) chapter:([a-z])\s*$/i.exec(typed) ?? [];
      const [plain, chosen] = [typed.slice(0, typed.length - filter.length), letter.toUpperCase()];
      const found = await this.searcher.search(plain);
      const hits = chosen ? found.hits.filter(({ document }) => this.entries[document].chapter === chosen) : found.hits;
      const count = `${hits.length} ${hits.length === 1 ? "hit" : "hits"}`;
      const corrected = found.corrections.length ? ` for “${found.corrections.join("” or “")}”` : "";
      const summary = hits.length ? count + corrected : "Nothing was found. Try fewer or other words.";
      const named = hits[0]?.tier === NAMED && this.entries[hits[0].document];
      return { ...found, all: found.hits, hits, plain, chosen, summary, named };
    }

    async show(result) {
      const { rows, nearest, hits } = (this.result = result);
      this.notice.hidden = !nearest.length;
      const suggested = nearest.flatMap((each) => [" or ", link(each, each.id)]).slice(1);
      if (nearest.length) this.notice.replaceChildren("Did you mean ", ...suggested, "?");
      const keys = rows.map(({ table, cells, columns }, n) => [n, table.document, cells, columns].join());
      sync(this.rows, keys, (_, n) => rowCard(rows[n], this.searcher));
      await this.extend(FIRST, 0);
      // The rest is off a phone's screen, and waits until the typing stops.
      await new Promise((resolve) => setTimeout(resolve, SETTLING));
      if (this.result !== result) return;
      const phrases = hits.slice(0, FEW + 1).filter(({ tier }) => tier >= PHRASE).length;
      this.showChapters();
      this.extend(phrases <= FEW ? Math.max(phrases, USUAL) : USUAL);
    }

    showChapters() {
      const { all, chosen } = this.result;
      const found = new Set([chosen]);
      for (const { document } of all) found.add(this.entries[document].chapter);
      const letters = [...found].filter((letter) => /^[A-Z]$/.test(letter)).sort();
      sync(this.chips, ["", ...letters], (letter) => {
        const label = letter ? `Chapter ${letter}` : "All chapters";
        const chip = element("button", { class: `chip chapter-${letter}`, type: "button", "aria-label": label }, letter || "All");
        chip.onclick = () => this.ask(this.result.plain.trimEnd() + (letter && ` chapter:${letter}`));
        return chip;
      });
      for (const chip of this.chips.children) {
        if (chip.ariaPressed !== `${chip.dataset.key === chosen}`) chip.setAttribute("aria-pressed", chip.dataset.key === chosen);
      }
    }

    /** List so many hits, and give those from `start` on their passages. */
    async extend(count, start = this.list.children.length) {
      const { result, list, entries } = this;
      const shown = result.hits.slice(0, count).map(({ document }) => entries[document]);
      sync(list, shown.map(({ id }) => id), (_, n) => hitItem(shown[n]));
      this.more.hidden = count >= result.hits.length;
      list.setAttribute("aria-busy", true);
      // The titles are painted first, and a further key cancels the rest.
      await new Promise(requestAnimationFrame).then(pause);
      if (this.result === result) await Promise.allSettled(shown.slice(start).map(aslSite.record));
      for (let n = start; n < shown.length; n++) {
        const patterns = result.hits[n].tier === NAMED ? [] : result.patterns;
        const parts = this.result === result && (await described(shown[n], patterns, this.searcher).catch(() => []));
        if (this.result !== result) return;
        const [old, made] = [list.children[n].lastChild, element("div", {}, parts)];
        if (!old.isEqualNode(made)) old.replaceWith(made);
        if (n % FIRST === 0 && n > start) await pause();
      }
      if (this.result === result) list.removeAttribute("aria-busy");
    }
  };
}
