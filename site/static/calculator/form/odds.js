// Chances as a bar with its legend, and as a table with the rolls that give each outcome.
"use strict";
{
  const { element, engine } = aslSite;
  const { percent } = engine.words;
  const { approximate } = engine.numbers;

  /** The outcomes of several sets of odds, in an order that agrees with each. @returns {string[]} */
  function mergedOutcomes(sets) {
    const order = [];
    for (const odds of sets.toSorted((a, b) => b.length - a.length)) {
      odds.forEach(({ outcome }, place) => {
        const next = odds.slice(place + 1).find((each) => order.includes(each.outcome));
        if (!order.includes(outcome)) order.splice(next ? order.indexOf(next.outcome) : order.length, 0, outcome);
      });
    }
    return order;
  }

  /**
   * A painter for the outcomes of some sets of odds. Those that are `hopedFor` are coloured, from dark
   * to light, and the rest are grey. Without that list, all are coloured.
   * @returns {(made: HTMLElement, outcome: string) => HTMLElement}
   */
  function palette(sets, hopedFor) {
    const outcomes = mergedOutcomes(sets);
    const isGood = (outcome) => hopedFor?.includes(outcome) ?? true;
    return (made, outcome) => {
      const alike = outcomes.filter((each) => isGood(each) === isGood(outcome));
      made.classList.add(isGood(outcome) ? "is-good" : "is-poor");
      made.style.setProperty("--rank", (isGood(outcome) ? alike : alike.toReversed()).indexOf(outcome) / Math.max(alike.length - 1, 1.5));
      return made;
    };
  }

  /** One bar, shared out by chance. The `rolled` outcome stands out. */
  function bar(odds, paint, rolled = null) {
    const parts = odds.map(({ outcome, label, probability }) => {
      const part = element("span", { title: `${label}: ${percent(probability)}`, class: rolled && outcome !== rolled ? "is-missed" : null });
      part.style.flexGrow = 1000 * approximate(probability);
      return paint(part, outcome);
    });
    return element("span", { class: "calc-bar", "aria-hidden": true }, parts);
  }

  /** Each outcome's colour and name, and its chance if it has one. */
  function legend(odds, paint) {
    const item = ({ outcome, label, probability }) =>
      element("li", {}, paint(element("i", {}), outcome), label, " ", probability && element("b", {}, percent(probability)));
    return element("ul", { class: "calc-legend" }, odds.map(item));
  }

  /** The exact chances. `rolled` heads the rolls that give each, if those are listed. */
  function oddsTable(title, rolled, odds) {
    const row = ({ outcome, label, probability, rolls }) => {
      const chance = element("td", {}, element("b", {}, percent(probability)), " ", element("span", {}, `${probability}`));
      return element("tr", { "data-outcome": outcome, "data-chance": `${probability}` }, element("th", { scope: "row" }, label), chance, rolled && element("td", {}, rolls));
    };
    const head = [title, "Chance", rolled].filter(Boolean).map((text) => element("th", { scope: "col" }, text));
    return element("table", { class: "odds" }, element("thead", {}, element("tr", {}, head)), element("tbody", {}, odds.map(row)));
  }

  Object.assign(aslSite.form, { mergedOutcomes, palette, bar, legend, oddsTable });
}
