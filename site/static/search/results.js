// Show a search's rows and hits. Each hit's passage follows when its text has been loaded.
"use strict";
{
  const { element, link } = aslSite;
  const [FIRST, MORE, MOST_SUB_RULES] = [8, 20, 5];
  const ITEMS = { errata: "Erratum", qa: "Q&A", note: "Note", footnote: "Footnote", index: "Index" };
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const colour = (entry) => (/^[A-Z]$/.test(entry.chapter) ? `chapter-${entry.chapter}` : "");

  function rowCard({ table, cells, columns }, entry) {
    const cell = (text, n) =>
      element(
        "div",
        { class: `${columns.includes(n) ? "asked" : ""} ${text.length > 36 ? "long" : ""}` },
        element("dt", {}, table.header[n]),
        element("dd", {}, text),
      );
    const place = element("a", { href: entry.url }, entry.kind === "chart" ? entry.label : `${table.caption} (${entry.id})`);
    return element(
      "div",
      { class: `row ${colour(entry)}` },
      element("p", {}, element("b", {}, cells[0]), place, table.source && aslSite.layer(entry, table.source)),
      element("dl", {}, cells.map((text, n) => n > 0 && text && cell(text, n))),
    );
  }

  async function describe(place, entry, patterns, searcher) {
    const record = await aslSite.record(entry);
    const { origin, parts } = aslSite.passage(entry, record, patterns, searcher.index.words);
    const below = record.subRules.map((id) => searcher.index.entries[searcher.documents.get(id)]);
    const links = below.slice(0, MOST_SUB_RULES).flatMap((each) => [", ", link(each, each.id)]).slice(1);
    const layer = parts.length ? aslSite.layer(entry, origin) : element("span", { class: "layer" }, "No summary");
    const subRules = links.length > 0 && element("span", {}, "Sub-rules: ", links, below[MOST_SUB_RULES] ? ", …" : "");
    return () =>
      place.replaceChildren(
        element("p", { class: "passage" }, parts),
        element("p", { class: "about" }, layer, record.page && element("span", {}, `page ${record.page}`), subRules),
      );
  }

  function list(hits, patterns, searcher) {
    const [items, more] = [element("ol", { class: "hits" }), element("button", { class: "button", type: "button" }, "More hits")];
    async function extend(count) {
      const added = hits.slice(items.children.length, items.children.length + count).map(({ document, tier }) => {
        const [entry, place] = [searcher.index.entries[document], element("div")];
        const name = [element("b", {}, aslSite.number(entry) || (entry.label.startsWith(ITEMS[entry.kind]) ? "" : ITEMS[entry.kind])), " ", entry.label];
        items.append(element("li", { class: colour(entry), "data-id": entry.id }, element("a", { class: "hit", href: entry.url }, name), place));
        return [place, entry, tier === 4 ? [] : patterns];
      });
      more.hidden = items.children.length >= hits.length;
      items.setAttribute("aria-busy", true);
      // The titles are painted first, and a further key cancels the rest.
      await new Promise(requestAnimationFrame).then(pause);
      if (!items.isConnected) return;
      await Promise.allSettled(added.map(([, entry]) => aslSite.record(entry)));
      const updates = [];
      for (const each of added) {
        if (!items.isConnected) return;
        updates.push(await describe(...each, searcher).catch(() => () => {}));
        if (updates.length % 3 === 0) await pause();
      }
      for (const update of updates) update();
      items.removeAttribute("aria-busy");
    }
    more.onclick = () => extend(MORE);
    // A phrase that few entries hold is wanted in all of them, but only once the typing stops.
    const phrases = hits.slice(0, 41).filter(({ tier }) => tier >= 2).length;
    extend(FIRST).then(() => items.isConnected && phrases > FIRST && phrases <= 40 && extend(phrases - FIRST));
    return [items, more];
  }

  /** A button for each chapter that has hits. */
  function chips(hits, entries, chosen, choose) {
    const letters = new Set(chosen ? [chosen] : []);
    for (const { document } of hits) if (/^[A-Z]$/.test(entries[document].chapter)) letters.add(entries[document].chapter);
    const chip = (letter) => {
      const attributes = { class: `chip chapter-${letter}`, type: "button", "aria-pressed": letter === chosen };
      const button = element("button", { ...attributes, "aria-label": letter ? `Chapter ${letter}` : "All chapters" }, letter || "All");
      button.onclick = () => choose(letter);
      return button;
    };
    return (letters.size > 1 || chosen) && element("p", { class: "chips" }, ["", ...[...letters].sort()].map(chip));
  }

  /** The `parts` to show for a query, and its `summary` in words. `ask` starts another query. */
  aslSite.results = async (searcher, typed, ask) => {
    const [filter = "", letter = ""] = /(?<!NOT) chapter:([a-z])\s*$/i.exec(typed) ?? [];
    const [plain, chosen, { entries }] = [typed.slice(0, typed.length - filter.length), letter.toUpperCase(), searcher.index];
    const { hits: all, rows, patterns, corrections, nearest } = await searcher.search(plain);
    const hits = chosen ? all.filter(({ document }) => entries[document].chapter === chosen) : all;
    const count = `${hits.length.toLocaleString("en")} ${hits.length === 1 ? "hit" : "hits"}`;
    const corrected = corrections.length ? ` for “${corrections.join("” or “")}”` : "";
    const suggested = nearest.flatMap((each) => [" or ", link(each, each.id)]).slice(1);
    return {
      summary: hits.length ? count + corrected : "Nothing was found. Try fewer or other words.",
      named: hits[0]?.tier === 4 && entries[hits[0].document],
      parts: () => [
        chips(all, entries, chosen, (each) => ask(plain.trimEnd() + (each && ` chapter:${each}`))),
        suggested.length > 0 && element("p", { class: "notice" }, "Did you mean ", suggested, "?"),
        ...rows.map((row) => rowCard(row, entries[row.table.document])),
        ...list(hits, patterns, searcher),
      ],
    };
  };
}
