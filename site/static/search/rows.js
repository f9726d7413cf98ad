// The table rows that a query names, by the rules of asl_ref/search/rows.py.
"use strict";
{
  const isChart = (index, table) => index.entries[table.document].kind === "chart";
  const within = (some, all) => [...some].every((each) => all.has(each));

  function match(index, pattern, table, cells) {
    const { words } = index;
    const wanted = new Set(pattern.keyWords);
    const span = ({ first, last }) => pattern.keyWords.filter((n) => first <= n && n < last);
    const cut = (text) => ((table.words ??= new Map()).get(text) ?? table.words.set(text, words.cut(text)).get(text));
    const said = (text) => pattern.readings.filter((reading) => aslSite.Words.places(cut(text), reading).length);
    const covered = (...texts) => new Set(texts.flatMap(said).flatMap(span));
    const naming = covered(cells[0]);
    if (!naming.size) return null;
    const isSplit = pattern.readings.some((each) => !each.slang && span(each).length > naming.size && within(naming, new Set(span(each))));
    if (isSplit || (within(naming, covered(...table.header)) && naming.size < wanted.size)) return null;
    const spoken = new Set(said(cells[0]).flatMap(({ term }) => term.replaceAll("=", "").toLowerCase().split(" ")));
    const names = cells[0].split(/[()/;\n]|\bor\b/).map((part) => cut(part).map(({ stem }) => stem).filter((stem) => !words.small.has(stem)));
    const whole = names.some((name) => name.some((stem) => /^\p{L}{2,}$/u.test(stem)) && within(name, spoken));
    const explained = covered(table.title, table.caption, ...table.header, ...cells).size;
    if (explained < wanted.size / (whole && (isChart(index, table) || table.source) ? 2 : 1)) return null;
    const asked = table.header.map((heading) => [...covered(heading)].filter((n) => !naming.has(n)).length);
    const columns = [...asked.keys()].filter((n) => asked[n] && asked[n] === Math.max(...asked));
    return { table, cells, columns, naming, whole, explained };
  }

  function outdoes(one, other) {
    if (!within(other.naming, one.naming)) return false;
    return one.naming.size > other.naming.size || 2 * one.explained + one.whole > 2 * other.explained + other.whole;
  }

  aslSite.namedRows = (index, pattern, admits) => {
    const names = (index.rowNames ??= new Map(index.data.rowNames));
    const parts = pattern.readings.flatMap((each) => each.parts);
    const stems = parts.map((part) => (part[0] === "=" ? index.words.formAndStem(part.slice(1)).stem : part));
    const places = new Map(stems.flatMap((stem) => names.get(stem) ?? []).map((place) => [place.join(), place]));
    const matches = [...places.values()]
      .sort((a, b) => a[0] - b[0] || a[1] - b[1])
      .map(([table, row]) => [index.data.tables[table], row])
      .map(([table, row]) => admits(table.document) && match(index, pattern, table, table.rows[row]))
      .filter(Boolean);
    return matches
      .filter((each) => !matches.some((other) => outdoes(other, each)))
      .sort((a, b) => b.explained - a.explained || b.naming.size - a.naming.size || b.whole - a.whole || isChart(index, b.table) - isChart(index, a.table));
  };
}
