// Cut an entry into the excerpts that a hit may show, as asl_ref/search/passages.py does.
"use strict";

/**
 * A piece of an entry.
 * @typedef {object} Excerpt
 * @property {string} text
 * @property {string} [source] The user's source that it is from. Else it is model-written.
 * @property {string} part "text", a key "point", the "summary" under an import, a table's "row",
 *   the topics that the rule "also" covers, or the reason of a "link".
 */

const aslPassages = (() => {
  /** The parts that mostly repeat what the rule says. */
  const SECONDARY_PARTS = ["row", "link"];

  /**
   * All excerpts of an entry. The first is the opening of the text that its page shows.
   * @param {EntryRecord} record
   * @param {boolean} isItem
   * @param {SearchSettings} settings
   * @returns {Excerpt[]}
   */
  function excerptsOf(record, isItem, settings) {
    /** @type {Excerpt[]} */
    const excerpts = [];
    /** @type {(paragraphs: string[], source: string | undefined, part: string) => void} */
    const cut = (paragraphs, source, part) => {
      const pieces = paragraphs.flatMap((paragraph) => splitParagraph(paragraph, settings));
      excerpts.push(...pieces.map((text) => ({ text, source, part })));
    };
    for (const block of record.blocks) {
      if (Array.isArray(block)) {
        cut([aslCatalog.plainText(block)], record.source, "text");
      } else {
        const source = isItem ? record.source : block.source;
        cut(tableLines(block, settings), source ?? undefined, "row");
      }
    }
    const { figures = [], summary = "", points = [], also = [], pointsSource } = record;
    const wordsOfFigures = figures.map((figure) => figure.words ?? "");
    cut(wordsOfFigures, record.source, "row");
    cut(summary.split("\n\n"), undefined, "summary");
    for (const point of points) {
      excerpts.push({ text: aslCatalog.plainText(point), source: pointsSource, part: "point" });
    }
    if (also.length) excerpts.push({ text: also.join("; "), source: pointsSource, part: "also" });
    return [...excerpts, ...linkExcerpts(record)];
  }

  /**
   * A table's caption, and each row as one line: "stone building · +3".
   * @param {RecordTable} table
   * @param {SearchSettings} settings
   */
  function tableLines(table, settings) {
    const rowKey = new RegExp(settings.patterns.row_key);
    const rows = table.rows.slice(1).map((cells) => {
      const readable = cells.map((cell) => (rowKey.test(cell) ? cell.replaceAll("-", " ") : cell));
      return readable.filter((cell) => cell && cell !== "-").join(" · ");
    });
    return [table.caption, ...rows];
  }

  /**
   * Each reason once, with the id of the rule at the link's other end.
   * @param {EntryRecord} record
   * @returns {Excerpt[]}
   */
  function linkExcerpts({ links = [], changedBy = [] }) {
    /** @type {Map<string, string>} */
    const idsByReason = new Map();
    for (const { id, why, quoted } of [...links, ...changedBy]) {
      if (why && !quoted && !idsByReason.has(why)) idsByReason.set(why, id);
    }
    return [...idsByReason].map(([why, id]) => ({ text: `${why} (${id})`, part: "link" }));
  }

  /**
   * A paragraph as runs of whole sentences, each of about a passage's length at most.
   * @param {string} paragraph
   * @param {SearchSettings} settings
   */
  function splitParagraph(paragraph, { patterns, tuning }) {
    const withoutMarks = paragraph.replace(new RegExp(patterns.calculator_mark, "g"), "");
    const text = withoutMarks.replace(/\s+/g, " ").trim();
    if (text.length <= tuning.passage_length) return text ? [text] : [];
    /** @type {string[]} */
    const pieces = [];
    for (const sentence of text.split(new RegExp(patterns.between_sentences))) {
      const last = pieces.length - 1;
      if (last >= 0 && pieces[last].length + sentence.length < tuning.passage_length) {
        pieces[last] += ` ${sentence}`;
      } else {
        pieces.push(...splitLongSentence(sentence, tuning.passage_length));
      }
    }
    return pieces;
  }

  /**
   * A sentence of over twice a passage's length is cut after a clause, or else after a word.
   * @param {string} sentence
   * @param {number} length
   */
  function splitLongSentence(sentence, length) {
    const pieces = [];
    let rest = sentence;
    let ellipsis = "";
    while (rest.length > 2 * length) {
      const stretch = rest.slice(length, 2 * length);
      const gap = /[,;:] /.exec(stretch) ?? /\S /.exec(stretch);
      const end = gap ? length + gap.index + 1 : length;
      pieces.push(`${ellipsis}${rest.slice(0, end)} …`);
      rest = rest.slice(gap ? end + 1 : end);
      ellipsis = "… ";
    }
    return [...pieces, ellipsis + rest];
  }

  return { SECONDARY_PARTS, excerptsOf };
})();
