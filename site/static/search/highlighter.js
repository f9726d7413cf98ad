// Choose the passages that answer a query best, and mark their words. See asl_ref/search/highlighter.py.
"use strict";
{
  const ASIDES = (aslSite.search.ASIDES = ["row", "link"]);

  /** Finds the words of one query in texts. A text is an object that keeps its `words` for the next query. */
  aslSite.search.Highlighter = class {
    constructor(branches, index) {
      Object.assign(this, { index, patterns: branches.map(({ pattern }) => pattern) });
      const keyWords = branches.flatMap((each) => each.keyWords);
      this.rarities = keyWords.map(({ rarity }) => rarity);
      // For the stem that a reading starts with: that reading, and the number of its key word.
      this.starting = new Map();
      for (const { keyWords: own, pattern } of branches) {
        for (const word of own) {
          for (const reading of word.readings) {
            const stem = pattern.stemsOf(reading)[0];
            this.starting.set(stem, [...(this.starting.get(stem) ?? []), [reading, keyWords.indexOf(word)]]);
          }
        }
      }
      this.wordCounts = branches.map((each) => each.keyWords.length);
    }

    /** What a text has of the query: the numbers of its key `words`, and the spans of `loose` words and `phrases`. */
    marks(passage) {
      const { placesIn } = aslSite.search.Pattern;
      const words = (passage.words ??= this.index.tokenizer.words(passage.text));
      const marks = { words: new Set(), loose: [], phrases: [] };
      words.forEach(({ stem, start }, at) => {
        for (const [reading, number] of this.starting.get(stem) ?? []) {
          const run = words.slice(at, at + reading.parts.length);
          if (placesIn(run, reading)[0] !== 0) continue;
          marks.words.add(number);
          marks.loose.push([start, run.at(-1).end]);
        }
      });
      const wordAt = (position) => words.find((word) => word.position === position);
      this.patterns.forEach((pattern, n) => {
        if (!marks.words.size || marks.words.size < this.wordCounts[n]) return;
        const spans = pattern.phraseSpans((reading) => placesIn(words, reading).map((at) => words[at].position));
        marks.phrases.push(...spans.map(([start, end]) => [wordAt(start).start, wordAt(end - 1).end]));
      });
      return marks;
    }

    /** The rarity of a text's key words. Those that the reader has seen already count little. */
    worth({ words }, shown = new Set()) {
      const numbers = [...words].sort((a, b) => a - b);
      return numbers.reduce((sum, n) => sum + this.rarities[n] * (shown.has(n) ? this.index.tuning.shown_word : 1), 0);
    }

    /** So many passages that match, best first, each chosen for what it adds. Or else the first. */
    bestPassages(title, excerpts, count) {
      const [titled, ...marks] = [{ text: title }, ...excerpts].map((each) => this.marks(each));
      const shown = new Set(titled.words);
      const left = new Set([...marks.keys()].filter((n) => marks[n].words.size || (!n && (titled.phrases.length || !marks.some((x) => x.words.size)))));
      const merit = (n) => {
        const opens = !n && titled.phrases.length > 0;
        const worth = this.worth(marks[n], shown) * this.index.settings.passage_weights[excerpts[n].part];
        return { n, rank: opens ? 2 : Math.min(1, marks[n].phrases.length), worth };
      };
      const chosen = [];
      while (left.size && chosen.length < count) {
        const { n } = [...left].map(merit).reduce((best, each) => ((each.rank - best.rank || each.worth - best.worth) > 0 ? each : best));
        left.delete(n);
        for (const word of marks[n].words) shown.add(word);
        chosen.push(this.passage(excerpts[n], marks[n]));
        // A row or a link's reason mostly repeats the rule, unless it has a further word.
        const repeats = (other) => ASIDES.includes(excerpts[other].part) && [...marks[other].words].every((word) => shown.has(word));
        for (const other of [...left].filter(repeats)) left.delete(other);
      }
      return chosen;
    }

    /** An excerpt with its `highlights`. Where the phrase stands, its loose words are not worth marking. */
    passage(excerpt, marks = this.marks(excerpt)) {
      const highlights = [];
      for (const [start, end] of (marks.phrases.length ? marks.phrases : marks.loose).sort((a, b) => a[0] - b[0])) {
        if (start <= highlights.at(-1)?.[1]) highlights.at(-1)[1] = Math.max(end, highlights.at(-1)[1]);
        else highlights.push([start, end]);
      }
      return { ...excerpt, highlights };
    }
  };
}
