// A box that filters the rows of a long chart, or the terms of the glossary.
"use strict";

(() => {
  const { element, findAll } = aslSite;
  // A chart with fewer rows gets no box.
  const FEWEST_ROWS = 8;
  const PLURAL_ENDINGS = [
    { plural: /(...)s$/, singular: "$1" },
    { plural: /(...)es$/, singular: "$1" },
    { plural: /(..)ies$/, singular: "$1y" },
    { plural: /(..)ves$/, singular: "$1f" },
  ];

  /**
   * A text in lower case and without accents.
   * @param {string} text
   */
  function simplify(text) {
    return text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  }

  /**
   * A word, and what its singular may be: "gullies" gives "gullie", "gulli" and "gully" too.
   * @param {string} word
   */
  function withSingulars(word) {
    return [word, ...PLURAL_ENDINGS.map(({ plural, singular }) => word.replace(plural, singular))];
  }

  /**
   * Make a test of whether a text holds every typed word, or its singular.
   * @param {string} typed
   * @returns {(text: string) => boolean}
   */
  function matcherOf(typed) {
    const words = simplify(typed).split(/\s+/).map(withSingulars);
    return (text) => {
      const simplified = simplify(text);
      return words.every((forms) => forms.some((form) => simplified.includes(form)));
    };
  }

  /** @param {Element} row */
  const nameOf = (row) => row.firstElementChild?.textContent ?? "";
  /** @param {Element} row */
  const meaningOf = (row) => row.lastElementChild?.textContent ?? "";
  /** @param {Element} row */
  const textOf = (row) => [...row.children].map((cell) => cell.textContent).join(" ");

  /**
   * The rows whose name matches, or if there are none, those that match anywhere.
   * @param {HTMLElement[]} rows
   * @param {string} typed
   */
  function matchingRows(rows, typed) {
    const matches = matcherOf(typed);
    const byName = rows.filter((row) => matches(nameOf(row)));
    return byName.length ? byName : rows.filter((row) => matches(textOf(row)));
  }

  /**
   * The glossary's rows that match, best first.
   * @param {HTMLElement[]} rows
   * @param {string} typed
   */
  function rankedTerms(rows, typed) {
    const matches = matcherOf(typed);
    const simplified = simplify(typed);
    const forms = withSingulars(simplified);
    const ranked = [
      ...rows.filter((row) => nameOf(row) === typed),
      ...rows.filter((row) => forms.includes(simplify(nameOf(row)))),
      ...rows.filter((row) => simplify(nameOf(row)).startsWith(simplified)),
      ...rows.filter((row) => simplify(meaningOf(row)).startsWith(simplified)),
      ...rows.filter((row) => matches(nameOf(row))),
      ...rows.filter((row) => matches(textOf(row))),
    ];
    return [...new Set(ranked)];
  }

  /**
   * Put a box before a list.
   * @param {Element} list
   * @param {string} label
   * @param {number} total How many rows the list has.
   * @param {(typed: string) => number} showMatches It gives how many rows it left showing.
   */
  function addFilterBox(list, label, total, showMatches) {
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
      const typed = input.value.trim();
      const shown = showMatches(typed);
      count.textContent = typed ? `${shown} of ${total}` : "";
    }
    list.before(element("p", { class: "filter" }, input, count));
    input.oninput = filter;
    // Back must lead to the same rows.
    input.onchange = () => {
      const filters = { ...history.state?.filters, [label]: input.value };
      history.replaceState({ ...history.state, filters }, "");
    };
    input.value = history.state?.filters?.[label] ?? "";
    if (input.value) filter();
  }

  /** @param {HTMLElement} chart */
  function addChartFilter(chart) {
    const rows = findAll("tbody tr", HTMLElement, chart);
    if (rows.length < FEWEST_ROWS) return;
    const firstHeading = chart.querySelector("thead th")?.textContent.toLowerCase() ?? "name";
    addFilterBox(chart, `Filter by ${firstHeading}`, rows.length, (typed) => {
      const shown = new Set(matchingRows(rows, typed));
      for (const row of rows) row.hidden = !shown.has(row);
      return shown.size;
    });
  }

  /** @param {HTMLElement} glossary */
  function addGlossaryFilter(glossary) {
    const rows = findAll("dl > div", HTMLElement, glossary);
    const alphabeticalParts = findAll(".glossary section, .letters", HTMLElement);
    const results = element("dl", { class: "found" });
    glossary.prepend(results);
    addFilterBox(glossary, "Filter the glossary", rows.length, (typed) => {
      const shown = typed ? rankedTerms(rows, typed) : [];
      results.replaceChildren(...shown.map((row) => row.cloneNode(true)));
      for (const part of alphabeticalParts) part.hidden = Boolean(typed);
      return shown.length;
    });
  }

  findAll("main .wordy .scroll", HTMLElement).forEach(addChartFilter);
  findAll(".glossary", HTMLElement).forEach(addGlossaryFilter);
})();
