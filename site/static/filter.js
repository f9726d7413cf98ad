// A box that filters the rows of a long chart, or the terms of the glossary.
"use strict";
{
  const { element } = aslSite;
  const FEWEST_ROWS = 8;
  const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");

  /** Rows are chosen by their name if any matches there, and else by all that they say. */
  function matching(rows, typed) {
    const words = fold(typed).split(/\s+/).map((word) => word.replace(/(...)s$/, "$1"));
    const holding = (text) => rows.filter((row) => words.every((word) => text(row).includes(word)));
    const named = holding((row) => fold(row.firstElementChild.textContent));
    const cells = (row) => [...row.children].map((cell) => cell.textContent).join(" ");
    return named.length ? named : holding((row) => fold(cells(row)));
  }

  function addFilter(before, rows, label, choose = matching) {
    const input = element("input", {
      type: "search",
      "aria-label": label,
      placeholder: label,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
    });
    const count = element("span", { role: "status" });
    input.oninput = () => {
      const shown = new Set(choose(rows, input.value));
      for (const row of rows) row.hidden = !shown.has(row);
      count.textContent = input.value.trim() ? `${shown.size} of ${rows.length}` : "";
    };
    before.before(element("p", { class: "filter" }, input, count));
  }

  for (const chart of document.querySelectorAll("main .wordy .scroll")) {
    const rows = [...chart.querySelectorAll("tbody tr")];
    const name = chart.querySelector("thead th")?.textContent.toLowerCase() ?? "name";
    if (rows.length >= FEWEST_ROWS) addFilter(chart, rows, `Filter by ${name}`);
  }

  const glossary = document.querySelector(".glossary");
  if (glossary) {
    const anywhere = (rows, typed) => rows.filter((row) => fold(row.textContent).includes(fold(typed).trim()));
    addFilter(glossary, [...glossary.querySelectorAll("dl > div")], "Filter the glossary", anywhere);
  }
}
