// A box that filters the rows of a long chart, or the terms of the glossary.
"use strict";
{
  const { element } = aslSite;
  const FEWEST_ROWS = 8;
  const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");

  /**
   * A word as it is typed, and what its singular may be.
   * @example singulars("gullies") // ["gullies", "gullie", "gulli", "gully"]
   */
  function singulars(word) {
    const endings = [[/(...)s$/, "$1"], [/(...)es$/, "$1"], [/(..)ies$/, "$1y"], [/(..)ves$/, "$1f"]];
    return [word, ...endings.map(([plural, singular]) => word.replace(plural, singular))];
  }

  /** A test of whether a text holds every typed word, or its singular. */
  function holdsAll(typed) {
    const words = fold(typed).split(/\s+/).map(singulars);
    return (text) => words.every((forms) => forms.some((form) => fold(text).includes(form)));
  }

  const nameOf = (row) => row.firstElementChild.textContent;
  const textOf = (row) => [...row.children].map((cell) => cell.textContent).join(" ");

  /** Rows are chosen by their name if any matches there, and else by all that they say. */
  function matchingRows(rows, typed) {
    const matches = holdsAll(typed);
    const named = rows.filter((row) => matches(nameOf(row)));
    return named.length ? named : rows.filter((row) => matches(textOf(row)));
  }

  /** The glossary's rows that match, best first: the very term, then those that start so, then meanings. */
  function rankedTerms(rows, typed) {
    const [matches, forms] = [holdsAll(typed), singulars(fold(typed))];
    const tests = [
      (row) => nameOf(row) === typed,
      (row) => forms.includes(fold(nameOf(row))),
      (row) => fold(nameOf(row)).startsWith(forms[0]),
      (row) => fold(row.lastElementChild.textContent).startsWith(forms[0]),
      (row) => matches(nameOf(row)),
      (row) => matches(textOf(row)),
    ];
    return [...new Set(tests.flatMap((test) => rows.filter(test)))];
  }

  /**
   * Put a box before an element.
   * @param {(typed: string) => number} show Shows what matches, and gives how many of `total` those are.
   */
  function addFilter(before, label, total, show) {
    const input = element("input", {
      type: "search",
      "aria-label": label,
      placeholder: label,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
    });
    const count = element("span", { role: "status" });
    function filter() {
      const shown = show(input.value.trim());
      count.textContent = input.value.trim() ? `${shown} of ${total}` : "";
    }
    before.before(element("p", { class: "filter" }, input, count));
    // Back must lead to the same rows.
    input.value = history.state?.filters?.[label] ?? "";
    input.oninput = filter;
    input.onchange = () => history.replaceState({ ...history.state, filters: { ...history.state?.filters, [label]: input.value } }, "");
    if (input.value) filter();
  }

  for (const chart of document.querySelectorAll("main .wordy .scroll")) {
    const rows = [...chart.querySelectorAll("tbody tr")];
    const name = chart.querySelector("thead th")?.textContent.toLowerCase() ?? "name";
    if (rows.length < FEWEST_ROWS) continue;
    addFilter(chart, `Filter by ${name}`, rows.length, (typed) => {
      const shown = new Set(matchingRows(rows, typed));
      for (const row of rows) row.hidden = !shown.has(row);
      return shown.size;
    });
  }

  const glossary = document.querySelector(".glossary");
  if (glossary) {
    const rows = [...glossary.querySelectorAll("dl > div")];
    const [byLetter, found] = [document.querySelectorAll(".glossary section, .letters"), element("dl", { class: "found" })];
    glossary.prepend(found);
    addFilter(glossary, "Filter the glossary", rows.length, (typed) => {
      found.replaceChildren(...(typed ? rankedTerms(rows, typed) : []).map((row) => row.cloneNode(true)));
      for (const each of byLetter) each.hidden = Boolean(typed);
      return found.childElementCount;
    });
  }
}
