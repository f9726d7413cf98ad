// Cut an entry into the passages that a hit may show, as asl_ref/search/passages.py does.
"use strict";
{
  /** @typedef {{text: string, source: string | undefined, part: string}} Excerpt */

  const plain = (runs) => runs.map((run) => (Array.isArray(run) ? run[0] : run)).join("");

  function* clauses(sentence, least) {
    let start = 0;
    while (sentence.length - start > 2 * least) {
      const window = sentence.slice(start + least, start + 2 * least);
      const stop = /[,;:] /.exec(window) ?? /\S /.exec(window);
      const end = start + least + (stop ? stop.index + 1 : 0);
      yield `${start ? "… " : ""}${sentence.slice(start, end)} …`;
      start = end + Boolean(stop);
    }
    yield `${start ? "… " : ""}${sentence.slice(start)}`;
  }

  /** A paragraph as runs of whole sentences, each of about a passage's length at most. */
  function pieces(paragraph, { patterns, tuning }) {
    const text = paragraph.replace(new RegExp(patterns.calculator_mark, "g"), "").replace(/\s+/g, " ").trim();
    if (text.length <= tuning.passage_length) return text ? [text] : [];
    const found = [];
    for (const sentence of text.split(new RegExp(patterns.sentence_end))) {
      if (found.length && found.at(-1).length + sentence.length < tuning.passage_length) found.push(`${found.pop()} ${sentence}`);
      else found.push(...clauses(sentence, tuning.passage_length));
    }
    return found;
  }

  /**
   * All passages of an entry, the text that shows first.
   * @returns {Excerpt[]}
   */
  function excerpts(record, isItem, settings) {
    const { blocks, source, summary = "", points = [], also = [], links = [], changedBy = [], figures = [], pointsSource } = record;
    const cut = (text, from, part) => pieces(text, settings).map((each) => ({ text: each, source: from, part }));
    const key = new RegExp(settings.patterns.key);
    const rowText = (cells) => cells.map((cell) => (key.test(cell) ? cell.replaceAll("-", " ") : cell)).filter((cell) => cell && cell !== "-").join(" · ");
    const ofTable = (table) => [table.caption, ...table.rows.slice(1).map(rowText)].flatMap((row) => cut(row, isItem ? source : (table.source ?? undefined), "row"));
    const reasons = new Map();
    for (const { id, why, quoted } of [...links, ...changedBy]) if (!quoted && why && !reasons.has(why)) reasons.set(why, id);
    return [
      ...blocks.flatMap((block) => (Array.isArray(block) ? cut(plain(block), source, "text") : ofTable(block))),
      ...figures.flatMap(({ words = "" }) => cut(words, source, "row")),
      ...summary.split("\n\n").flatMap((paragraph) => cut(paragraph, undefined, "summary")),
      ...points.map((runs) => ({ text: plain(runs), source: pointsSource, part: "point" })),
      ...(also.length ? [{ text: also.join("; "), source: pointsSource, part: "also" }] : []),
      ...[...reasons].map(([why, id]) => ({ text: `${why} (${id})`, source: undefined, part: "link" })),
    ];
  }

  Object.assign(aslSite.search, { excerpts, plain });
}
