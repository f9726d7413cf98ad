// Show a calculator's answer: the odds as bars, the cited steps, and the cells that it read.
"use strict";
{
  const { element, engine } = aslSite;

  function bars(title, heading, odds) {
    const row = ({ outcome, label, probability, rolls }) => {
      const fraction = `${probability}`;
      const bar = element("span", { class: "share" });
      bar.style.width = `${100 * engine.numbers.approximate(probability)}%`;
      const chance = [element("b", {}, engine.words.percent(probability)), ` ${fraction}`, bar];
      return element(
        "tr",
        { "data-outcome": outcome, "data-chance": fraction },
        element("th", { scope: "row" }, label),
        element("td", {}, chance),
        heading && element("td", {}, rolls),
      );
    };
    const head = [title, "Chance", heading].filter(Boolean).map((text) => element("th", { scope: "col" }, text));
    return element("table", { class: "odds" }, element("thead", {}, element("tr", {}, head)), element("tbody", {}, odds.map(row)));
  }

  /** Light the row and the column of each cell, and bring it into view in a wide table. */
  function light(cells) {
    const lit = [];
    for (const { table: key, row, column } of cells) {
      const figure = [...document.querySelectorAll("[data-table]")].find((each) => each.dataset.table === key);
      const rows = [...(figure?.querySelectorAll("tr") ?? [])];
      const line = row === null ? [] : [...(rows[row + 1]?.children ?? [])];
      const stripe = column === null || rows[0]?.children.length < 3 ? [] : rows.map((each) => each.children[column]);
      for (const cell of [...line, ...stripe]) cell.classList.add("lit");
      line[column]?.classList.add("read");
      if (stripe[0]) figure.querySelector(".scroll").scrollLeft = stripe[0].offsetLeft - figure.clientWidth / 2;
      lit.push(...line, ...stripe);
    }
    return lit;
  }

  /** The elements of a calculator. */
  aslSite.calculator = (program, { byId }) => {
    const { form, read } = aslSite.calculatorForm(program);
    const output = element("div", { class: "answer", role: "status" });
    const cite = (id) => byId.has(id) && aslSite.link(byId.get(id), aslSite.number(byId.get(id)) || "chart");
    let lit = [];

    function answered({ steps, odds, needed, outcome, label, chances, cells, results, rolled }) {
      lit = light(cells);
      return [
        element("p", { class: "outcome", "data-outcome": outcome, "data-column": results.get("column") }, label ?? needed),
        !label && odds.length > 0 && bars("Outcome", rolled, odds),
        ...chances.map((each) => bars(each.title, "", each.odds)),
        element("ol", { class: "working" }, steps.map(({ text, rule }) => element("li", {}, cite(rule), " ", element("span", {}, text)))),
      ].filter(Boolean);
    }

    form.oninput = () => {
      for (const cell of lit) cell.classList.remove("lit", "read");
      try {
        output.replaceChildren(...answered(engine.calculate(program, ...read())));
      } catch (refusal) {
        if (!(refusal instanceof engine.Refusal)) throw refusal;
        const titled = (name) => engine.titleOf(program, name);
        const reason = refusal.missing ? `To begin, fill in ${titled(refusal.missing)}` : refusal.spelled(titled);
        output.replaceChildren(element("p", { class: "notice" }, `${reason}. `, cite(refusal.rule)));
      }
    };
    form.onsubmit = (event) => event.preventDefault();
    form.oninput();
    return [form, output];
  };
}
