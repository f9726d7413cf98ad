// The passage of an entry that answers a query best, with the words that match marked.
"use strict";
{
  const LENGTH = 240;
  const { places, phrases } = aslSite.Words;

  /** The text of each layer of an entry, the one that shows first. */
  function layers({ blocks, source, summary }) {
    const texts = new Map([[source, []]]);
    if (summary) texts.set(undefined, [summary]);
    for (const block of blocks) {
      const isProse = Array.isArray(block);
      const origin = isProse ? source : (block.source ?? undefined);
      const text = isProse
        ? block.map((run) => (Array.isArray(run) ? run[0] : run)).join("")
        : [block.caption, ...block.rows.map((row) => row.join(" | "))].join("\n");
      texts.set(origin, [...(texts.get(origin) ?? []), text]);
    }
    return [...texts].map(([origin, parts]) => ({ origin, text: parts.join("\n\n") }));
  }

  function marksIn(found, patterns) {
    const marks = patterns.flatMap((pattern, number) => {
      const mark = (first, last, covers, worth) => ({ start: first.start, end: last.end, covers, worth });
      const whole = phrases(pattern, (reading) => places(found, reading).map((at) => found[at].position));
      const wordAt = whole.length && new Map(found.map((word) => [word.position, word]));
      // Where the phrase stands, its loose words are not worth marking.
      if (whole.length) return whole.map(([start, end]) => mark(wordAt.get(start), wordAt.get(end - 1), [number], 100));
      return pattern.readings.flatMap((reading) => {
        const covers = pattern.keyWords.filter((n) => reading.first <= n && n < reading.last).map((n) => `${number} ${n}`);
        const at = covers.length ? places(found, reading) : [];
        return at.map((n) => mark(found[n], found[n + reading.parts.length - 1], covers, 0));
      });
    });
    return marks.sort((a, b) => a.start - b.start || b.end - a.end);
  }

  function bestWindow(layer, patterns, words) {
    const marks = marksIn((layer.words ??= words.cut(layer.text)), patterns);
    let best = { ...layer, marks, worth: 0, anchor: 0 };
    marks.forEach((mark, n) => {
      const near = marks.slice(n, n + 12).filter(({ end }) => end <= mark.start + LENGTH - 60);
      const worth = mark.worth + new Set(near.flatMap(({ covers }) => covers)).size;
      if (worth > best.worth) best = { ...best, worth, anchor: mark.start };
    });
    return best;
  }

  const cache = new WeakMap();

  /** The `origin` of the passage, and its `parts`: texts and <mark> elements. */
  aslSite.passage = (entry, record, patterns, words) => {
    if (!cache.has(entry)) cache.set(entry, layers(record));
    const windows = cache.get(entry).map((layer) => bestWindow(layer, patterns, words));
    const { text, origin, marks, anchor } = windows.reduce((best, each) => (each.worth > best.worth ? each : best));
    const lead = text.slice(Math.max(0, anchor - 90), anchor);
    const sentence = /^[^]*(?:[.!?]["”')\]]?\s+(?=[A-Z]|$)|\n)/.exec(lead)?.[0].length;
    let at = anchor - lead.length + (sentence ?? (anchor > 90 ? lead.indexOf(" ", 40) + 1 : 0));
    const end = at + LENGTH >= text.length ? text.length : Math.max(text.lastIndexOf(" ", at + LENGTH), at + LENGTH - 40);
    const parts = at && !sentence ? ["… "] : [];
    for (const mark of marks) {
      if (mark.start < at || mark.end > end) continue;
      parts.push(text.slice(at, mark.start), aslSite.element("mark", {}, text.slice(mark.start, (at = mark.end))));
    }
    return { origin, parts: text ? [...parts, text.slice(at, end), end < text.length ? " …" : ""] : [] };
  };
}
