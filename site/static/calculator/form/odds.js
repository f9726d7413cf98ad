// Chances as a bar with its legend, and as a table with the rolls that give each outcome.
"use strict";

/**
 * Gives an element the colour of an outcome.
 * @typedef {(part: HTMLElement, outcome: string) => HTMLElement} CalcPainter
 */

const aslCalcOddsView = (() => {
  const { element } = aslSite;
  const { percent } = aslCalcWords;

  /**
   * The outcomes of several sets of odds, in an order that agrees with each.
   * @param {CalcOdds[][]} sets
   */
  function mergedOutcomes(sets) {
    /** @type {string[]} */
    const order = [];
    for (const set of sets.toSorted((a, b) => b.length - a.length)) {
      for (const [place, { outcome }] of set.entries()) {
        if (order.includes(outcome)) continue;
        const next = set.slice(place + 1).find((later) => order.includes(later.outcome));
        order.splice(next ? order.indexOf(next.outcome) : order.length, 0, outcome);
      }
    }
    return order;
  }

  /**
   * A painter for the outcomes of some sets of odds. Those that are `hopedFor` are coloured, from
   * dark to light, and the rest are grey. Without that list, all are coloured.
   * @param {CalcOdds[][]} sets
   * @param {string[]} [hopedFor]
   * @returns {CalcPainter}
   */
  function painter(sets, hopedFor) {
    const outcomes = mergedOutcomes(sets);
    /** @param {string} outcome */
    const isGood = (outcome) => hopedFor?.includes(outcome) ?? true;
    const good = outcomes.filter(isGood);
    const poor = outcomes.filter((outcome) => !isGood(outcome)).reverse();
    return (part, outcome) => {
      const alike = isGood(outcome) ? good : poor;
      part.classList.add(isGood(outcome) ? "is-good" : "is-poor");
      part.style.setProperty(
        "--rank",
        `${alike.indexOf(outcome) / Math.max(alike.length - 1, 1.5)}`,
      );
      return part;
    };
  }

  /**
   * One bar, shared out by chance.
   * @param {CalcOdds[]} odds
   * @param {CalcPainter} paint
   * @param {string | null} rolled The outcome that stands out.
   */
  function bar(odds, paint, rolled = null) {
    const parts = odds.map(({ outcome, label, probability }) => {
      const part = element("span", {
        title: `${label}: ${percent(probability)}`,
        class: rolled && outcome !== rolled ? "is-missed" : null,
      });
      part.style.flexGrow = `${1000 * aslCalcNumbers.approximate(probability)}`;
      return paint(part, outcome);
    });
    return element("span", { class: "calc-bar", "aria-hidden": true }, parts);
  }

  /**
   * Each outcome's colour and name, and its chance if it has one.
   * @param {{outcome: string, label?: string, probability?: Exact}[]} odds
   * @param {CalcPainter} paint
   */
  function legend(odds, paint) {
    const items = odds.map(({ outcome, label, probability }) => {
      const chance = probability ? element("b", {}, percent(probability)) : null;
      return element("li", {}, paint(element("i"), outcome), label, " ", chance);
    });
    return element("ul", { class: "calc-legend" }, items);
  }

  /**
   * The exact chances.
   * @param {string} title
   * @param {string} rolled The heading over the rolls, if those are listed.
   * @param {CalcOdds[]} odds
   */
  function oddsTable(title, rolled, odds) {
    const rows = odds.map(({ outcome, label, probability, rolls }) =>
      element(
        "tr",
        { "data-outcome": outcome, "data-chance": `${probability}` },
        element("th", { scope: "row" }, label),
        element(
          "td",
          {},
          element("b", {}, percent(probability)),
          " ",
          element("span", {}, `${probability}`),
        ),
        rolled && element("td", {}, rolls),
      ),
    );
    const headings = [title, "Chance", rolled]
      .filter(Boolean)
      .map((text) => element("th", { scope: "col" }, text));
    return element(
      "table",
      { class: "odds" },
      element("thead", {}, element("tr", {}, headings)),
      element("tbody", {}, rows),
    );
  }

  return { mergedOutcomes, painter, bar, legend, oddsTable };
})();
