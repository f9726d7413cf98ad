// Light the cells that an answer read, in the tables of the same page.
"use strict";

const aslCalcCells = (() => {
  const { findAll } = aslSite;

  /**
   * Light a cell's row and column, and bring it into view in a wide table. It gives what it lit.
   * @param {CalcCellRead} read
   */
  function lightCell({ table, row, column }) {
    const figure = findAll("[data-table]", HTMLElement).find(
      ({ dataset }) => dataset.table === table,
    );
    if (!figure) return [];
    const rows = findAll("tr", HTMLTableRowElement, figure);
    const rowCells = row === null ? [] : [...(rows[row + 1]?.cells ?? [])];
    // In a table with one column of results, lighting that would say nothing.
    const hasColumns = column !== null && rows[0]?.cells.length > 2;
    const columnCells = hasColumns ? rows.flatMap(({ cells }) => cells[column] ?? []) : [];
    const lit = [...rowCells, ...columnCells];
    for (const cell of lit) cell.classList.add("lit");
    if (column !== null) rowCells[column]?.classList.add("read");
    const scroller = figure.querySelector(".scroll");
    if (scroller && columnCells.length)
      scroller.scrollLeft = columnCells[0].offsetLeft - figure.clientWidth / 2;
    return lit;
  }

  /** A function that lights an answer's cells, and puts out those that it lit before. */
  function cellLighter() {
    /** @type {HTMLElement[]} */
    let lit = [];
    return (/** @type {CalcCellRead[]} */ cells) => {
      for (const cell of lit) cell.classList.remove("lit", "read");
      lit = cells.flatMap(lightCell);
    };
  }

  return { cellLighter };
})();
