// The table rows that a query names, by the rules of asl_ref/search/rows.py.
"use strict";
{
  const isChart = (index, table) => index.entries[table.document].kind === "chart";
  const within = (some, all) => [...some].every((each) => all.has(each));

  /** How a pattern names a row, or null if it does not. */
  function match(pattern, table, cells, index) {
    const { tokenizer } = index;
    const wanted = pattern.keyWords.length;
    const span = ({ first, last }) => pattern.keyWords.filter((n) => first <= n && n < last);
    const wordsOf = (text) => (table.words ??= new Map()).get(text) ?? table.words.set(text, tokenizer.words(text)).get(text);
    const said = (text) => pattern.readings.filter((reading) => aslSite.search.Pattern.placesIn(wordsOf(text), reading).length);
    const covered = (...texts) => new Set(texts.flatMap(said).flatMap(span));
    const naming = covered(cells[0]);
    if (!naming.size) return null;
    const isSplit = pattern.readings.some((each) => !each.slang && span(each).length > naming.size && within(naming, new Set(span(each))));
    if (isSplit || (within(naming, covered(...table.header)) && naming.size < wanted)) return null;
    const spoken = new Set(said(cells[0]).flatMap((reading) => pattern.stemsOf(reading)));
    const whole = tokenizer.names(cells[0]).some((name) => within(name, spoken));
    const explained = covered(table.title, table.caption, ...table.header, ...cells).size;
    const sought = whole && (isChart(index, table) || table.source);
    if (explained < wanted / (sought ? 2 : 1) || !(sought || said(cells[0]).some(({ slang }) => !slang))) return null;
    const asked = table.header.map((heading) => [...covered(heading)].filter((n) => !naming.has(n)).length);
    const columns = [...asked.keys()].filter((n) => asked[n] && asked[n] === Math.max(...asked));
    return { table, cells, columns, naming, explained, merit: 4 * explained + 2 * isChart(index, table) + whole };
  }

  function outdoes(one, other) {
    if (!within(other.naming, one.naming)) return false;
    return one.naming.size > other.naming.size || one.merit > other.merit;
  }

  /** A question gets a chart's or a user's row, or one whose column it asks for. */
  aslSite.search.answersQuestion = ({ table, columns }, index) => isChart(index, table) || Boolean(table.source) || columns.length > 0;

  /** The rows that a pattern names best, each with its `table`, `cells` and the `columns` asked for. */
  aslSite.search.namedRows = (pattern, admits, index) => {
    if (pattern.keyWords.length > index.settings.limits.row_key_words) return [];
    const names = (index.rowNames ??= new Map(index.data.rowNames));
    const stems = pattern.readings.flatMap((reading) => pattern.stemsOf(reading));
    const places = new Map(stems.flatMap((stem) => names.get(stem) ?? []).map((place) => [place.join(), place]));
    const matches = [...places.values()]
      .sort((a, b) => a[0] - b[0] || a[1] - b[1])
      .map(([table, row]) => [index.data.tables[table], row])
      .map(([table, row]) => admits(table.document) && match(pattern, table, table.rows[row], index))
      .filter(Boolean);
    return matches
      .filter((each) => !matches.some((other) => outdoes(other, each)))
      .sort((a, b) => b.explained - a.explained || b.naming.size - a.naming.size || b.merit - a.merit);
  };
}
