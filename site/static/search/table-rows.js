// Find the table rows that a query names, by the rules of asl_ref/search/table_rows.py.
"use strict";

/**
 * A row of a table that the query names.
 * @typedef {object} RowHit
 * @property {SearchTable} table
 * @property {string[]} cells
 * @property {number[]} columns The columns that the query asks for, if it names any.
 */

const aslTableRows = (() => {
  const { isSubset } = aslCollections;

  /**
   * How a query names a row. Its words are given by their numbers.
   * @typedef {object} RowMatch
   * @property {RowHit} hit
   * @property {Set<number>} wordsInName
   * @property {number} wordCount How many of the key words the row, its table's header and its
   *   titles have together.
   * @property {boolean} isInChart
   * @property {boolean} hasWholeName
   */

  /**
   * The rows that a text names best: for "truck in woods", Woods, with its column Truck MP.
   * @param {ExpandedText} expanded
   * @param {AslSearchIndex} index
   * @param {DocumentTest} passesFilters
   */
  function findNamedRows(expanded, index, passesFilters) {
    if (expanded.keyWordNumbers.length > index.settings.limits.row_key_words) return [];
    const matcher = new RowMatcher(expanded, index);
    const matches = rowsWithAnyStem(expanded, index)
      .filter(({ table }) => passesFilters(table.document))
      .flatMap(({ table, cells }) => matcher.match(table, cells) ?? []);
    const best = matches.filter((match) => !matches.some((other) => outranks(other, match)));
    best.sort(
      (one, other) =>
        other.wordCount - one.wordCount ||
        other.wordsInName.size - one.wordsInName.size ||
        compareMerit(other, one),
    );
    return best.map((match) => match.hit);
  }

  /**
   * A question gets a chart's row or a user's, or one whose column it asks for.
   * @param {RowHit} row
   * @param {AslSearchIndex} index
   */
  function answersAQuestion({ table, columns }, index) {
    return isChart(table, index) || Boolean(table.source) || columns.length > 0;
  }

  /**
   * @param {SearchTable} table
   * @param {AslSearchIndex} index
   */
  function isChart(table, index) {
    return index.entries[table.document].kind === "chart";
  }

  /**
   * Positive if the first match is the better. Of equals, the chart that is all about such rows
   * comes before a table of modifiers.
   * @param {RowMatch} one
   * @param {RowMatch} other
   */
  function compareMerit(one, other) {
    return (
      one.wordCount - other.wordCount ||
      Number(one.isInChart) - Number(other.isInChart) ||
      Number(one.hasWholeName) - Number(other.hasWholeName)
    );
  }

  /**
   * For "road" the row Road outranks Sunken road. For "sunken road" it is the reverse.
   * @param {RowMatch} one
   * @param {RowMatch} other
   */
  function outranks(one, other) {
    if (!isSubset(other.wordsInName, one.wordsInName)) return false;
    return one.wordsInName.size > other.wordsInName.size || compareMerit(one, other) > 0;
  }

  /**
   * The rows that have one of a text's stems in a name, in the library's order.
   * @param {ExpandedText} expanded
   * @param {AslSearchIndex} index
   */
  function rowsWithAnyStem(expanded, { rowsByStem, tables }) {
    const stems = new Set(expanded.alternatives.flatMap((alternative) => alternative.stems));
    const addresses = [...stems].flatMap((stem) => rowsByStem.get(stem) ?? []);
    const distinct = new Map(addresses.map(([table, row]) => [`${table} ${row}`, { table, row }]));
    return [...distinct.values()]
      .sort((one, other) => one.table - other.table || one.row - other.row)
      .map(({ table, row }) => ({ table: tables[table], cells: tables[table].rows[row] }));
  }

  /** Compares rows with the key words of one text. */
  class RowMatcher {
    /**
     * @param {ExpandedText} expanded
     * @param {AslSearchIndex} index
     */
    constructor(expanded, index) {
      this.expanded = expanded;
      this.index = index;
      // The rows of a table share its header and its titles.
      this.alternativesIn = aslCollections.cached(Infinity, this.findAlternativesIn.bind(this));
    }

    /**
     * How the text names a row, or null if it does not.
     * @param {SearchTable} table
     * @param {string[]} cells
     * @returns {RowMatch | null}
     */
    match(table, cells) {
      const keyWordCount = this.expanded.keyWordNumbers.length;
      const wordsInName = this.wordsIn([cells[0]]);
      if (!wordsInName.size || this.isPartOfATerm(wordsInName)) return null;
      // "fire" is a terrain, but in "MG fire" it is the word of the column "TEM vs direct fire".
      if (wordsInName.size < keyWordCount && isSubset(wordsInName, this.wordsIn(table.header))) {
        return null;
      }
      const isInChart = isChart(table, this.index);
      const hasWholeName = this.hasWholeName(cells[0]);
      const wordCount = this.wordsIn([table.title, table.caption, ...table.header, ...cells]).size;
      const hit = { table, cells, columns: this.columnsAskedFor(table, wordsInName) };
      const match = { hit, wordsInName, wordCount, isInChart, hasWholeName };
      return this.isGoodEnough(match) ? match : null;
    }

    /** @param {RowMatch} match */
    isGoodEnough({ hit, wordCount, isInChart, hasWholeName }) {
      const keyWordCount = this.expanded.keyWordNumbers.length;
      if (hasWholeName && (isInChart || hit.table.source)) return wordCount >= keyWordCount / 2;
      // The names of modifiers are everyday words of the game, which many a question has.
      const onlyBySlang = this.alternativesIn(hit.cells[0]).every(({ isSlang }) => isSlang);
      return wordCount === keyWordCount && !onlyBySlang;
    }

    /** @param {string} text */
    findAlternativesIn(text) {
      const words = this.index.tokenizer.cachedWords(text);
      const stems = new Set(words.map((word) => word.stem));
      return this.expanded.alternatives.filter(
        (alternative) =>
          stems.has(alternative.stems[0]) &&
          AslThesaurus.termPositions(alternative.parts, words).length,
      );
    }

    /**
     * The key words that an alternative stands for.
     * @param {TermAlternative} alternative
     */
    wordsOf({ start, end }) {
      return this.expanded.keyWordNumbers.filter((number) => start <= number && number < end);
    }

    /**
     * The key words that some texts have, in any form.
     * @param {string[]} texts
     */
    wordsIn(texts) {
      const alternatives = texts.flatMap((text) => this.alternativesIn(text));
      return new Set(alternatives.flatMap((alternative) => this.wordsOf(alternative)));
    }

    /**
     * Whether the words belong to a longer term: "wall advantage" is not about a wall's row.
     * @param {Set<number>} wordsInName
     */
    isPartOfATerm(wordsInName) {
      return this.expanded.alternatives.some((alternative) => {
        if (alternative.isSlang || alternative.end - alternative.start === 1) return false;
        const wordsOfTerm = this.wordsOf(alternative);
        return wordsOfTerm.length > wordsInName.size && isSubset(wordsInName, new Set(wordsOfTerm));
      });
    }

    /** @param {string} firstCell */
    hasWholeName(firstCell) {
      const stems = new Set(
        this.alternativesIn(firstCell).flatMap((alternative) => alternative.stems),
      );
      return this.index.tokenizer.namesIn(firstCell).some((name) => isSubset(name, stems));
    }

    /**
     * The columns whose headings have the most of the other key words.
     * @param {SearchTable} table
     * @param {Set<number>} wordsInName
     */
    columnsAskedFor(table, wordsInName) {
      const counts = table.header.map(
        (heading) => [...this.wordsIn([heading])].filter((word) => !wordsInName.has(word)).length,
      );
      const most = Math.max(...counts);
      return [...counts.keys()].filter((column) => most > 0 && counts[column] === most);
    }
  }

  return { findNamedRows, answersAQuestion };
})();
