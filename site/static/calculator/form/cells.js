// Light the cells that an answer read, in the tables of the same page.
"use strict";
{
  /** Light a cell's row and column, and bring it into view in a wide table. @returns {HTMLElement[]} */
  function lightCell({ table: key, row, column }) {
    const figure = [...document.querySelectorAll("[data-table]")].find((each) => each.dataset.table === key);
    const rows = [...(figure?.querySelectorAll("tr") ?? [])];
    const line = row === null ? [] : [...(rows[row + 1]?.children ?? [])];
    const stripe = column === null || rows[0]?.children.length < 3 ? [] : rows.map((each) => each.children[column]).filter(Boolean);
    for (const cell of [...line, ...stripe]) cell.classList.add("lit");
    line[column]?.classList.add("read");
    if (stripe[0]) figure.querySelector(".scroll").scrollLeft = stripe[0].offsetLeft - figure.clientWidth / 2;
    return [...line, ...stripe];
  }

  /** A function that lights an answer's `cells`, and puts out those that it lit before. */
  aslSite.form.cellLighter = () => {
    let lit = [];
    return (cells) => {
      for (const cell of lit) cell.classList.remove("lit", "read");
      lit = cells.flatMap(lightCell);
    };
  };
}
